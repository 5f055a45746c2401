import os
import shutil
import subprocess

import pytest


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        pytest.skip(f"{names[0]} is not installed")
    return found


@pytest.fixture
def pdf_text():
    pdftotext = program("pdftotext")
    return lambda path: subprocess.run(
        [pdftotext, "-raw", path, "-"], capture_output=True, check=True
    ).stdout.decode()


@pytest.fixture
def pdflatex():
    """Compiles a file, and gives the log."""
    compiler = program("pdflatex")

    def compile_file(path):
        flags = ["-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"]
        run = subprocess.run([compiler, *flags, path.name], cwd=path.parent, capture_output=True, timeout=120)
        log = path.with_suffix(".log").read_text(errors="replace")
        assert run.returncode == 0, log[-2000:]
        return log

    return compile_file


@pytest.fixture
def chromium(tmp_path):
    """Opens a local file, and fails if the page logs anything to the console."""
    browser = program("chromium", "chromium-browser", "google-chrome")
    flags = [
        *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
        *("--disable-background-networking", "--disable-component-update", "--enable-logging=stderr"),
        f"--user-data-dir={tmp_path / 'profile'}",
        *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
    ]

    def open_file(path, *options):
        run = subprocess.run([browser, *flags, *options, path.as_uri()], capture_output=True, timeout=120)
        assert run.returncode == 0, run.stderr
        assert b"CONSOLE" not in run.stderr
        return run.stdout.decode()

    return open_file
