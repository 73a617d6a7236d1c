from sheetgen.disk.output import distinct, portable


def test_portable_names():
    assert [portable(stem) for stem in ("CON", "a:b?", "nul.x", "..")] == [
        "CON-file",
        "a-b",
        "nul-file.x",
        "unnamed",
    ]
    assert distinct(["Dave", "dave", "dave-2"]) == ["Dave", "dave-3", "dave-2"]
