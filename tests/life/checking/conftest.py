import pytest

from tests.life.checking.programs import drawing


@pytest.fixture
def check(run, file):
    """Check `text` as the output from a start, which is a grid or the name of a pattern."""

    def check(first, text, *options):
        first = first if isinstance(first, str) else file(drawing(first))
        return run("life", first, "--check", file(text, "out"), *options)

    return check
