import sys

from sheetgen.render.weasy.patches.deferring import deferring


def test_a_module_is_loaded_by_its_first_call(tmp_path, monkeypatch):
    (tmp_path / "slow_to_load.py").write_text("def double(n): return 2 * n")
    monkeypatch.syspath_prepend(tmp_path)
    with deferring("slow_to_load"):
        from slow_to_load import double
    assert "slow_to_load" not in sys.modules
    assert double(n=4) == 8
    del sys.modules["slow_to_load"]


def test_a_module_that_is_loaded_stays():
    with deferring("sys"):
        import sys as again
    assert again is sys is sys.modules["sys"]
