import subprocess
import sys

import pytest

from exactdt.errors import InputError
from exactdt.reports import markdown
from exactdt.reports.document import Document
from exactdt.reports.writing import require_report_path, write_report
from exactdt.version import VERSION


@pytest.mark.parametrize(
    ("name", "mark"), [("r.html", "<h1>"), ("r.HTM", "<h1>"), ("r.md", "# Yes."), ("r.tex", "\\begin")]
)
def test_a_report_has_the_command_and_the_version(tmp_path, name, mark):
    write_report(Document("Yes."), tmp_path / name, command="exactdt certify x1")
    text = (tmp_path / name).read_text(encoding="utf-8")
    assert all(part in text for part in (mark, "exactdt certify x1", f"exactdt {VERSION}"))


@pytest.mark.parametrize(
    ("name", "cause"),
    [("r.pdf", "must end in"), ("r", "must end in"), ("no/r.md", "folder"), ("d.md", "regular file")],
)
def test_a_report_that_cannot_be_written_is_refused_and_leaves_nothing(tmp_path, name, cause):
    (tmp_path / "d.md").mkdir()
    with pytest.raises(InputError, match=cause):
        require_report_path(tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == ["d.md"]


def test_an_old_report_outlives_the_check_and_an_interrupted_write(tmp_path, monkeypatch):
    def interrupt(document):
        raise KeyboardInterrupt

    (path := tmp_path / "r.md").write_text("old")
    require_report_path(path)
    monkeypatch.setattr(markdown, "render", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_report(Document("Yes."), path)
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


def test_the_terminal_loads_no_other_medium():
    script = "import sys, exactdt.reports.terminal, exactdt.reports.writing; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"jinja2", "pygraphviz", "exactdt.reports.pictures.drawing"} & set(loaded)
