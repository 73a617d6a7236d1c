import pytest


@pytest.fixture(scope="module", autouse=True)
def in_one_process():
    """These books are too small to be worth starting workers for."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("sheetgen.render.workers._can_share", lambda: False)
        yield
