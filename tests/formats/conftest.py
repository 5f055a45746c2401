import pytest

from exactdt import parse


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """`read(text, "f.pla", output=0)` parses the text as a file of that name."""
    folder = tmp_path_factory.mktemp("inputs")

    def call(content, name, **options):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return parse(folder / name, **options)

    return call
