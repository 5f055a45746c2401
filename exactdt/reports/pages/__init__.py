"""What each kind of result says: the module named after its command has a function `page`."""

from importlib import import_module

from exactdt.jobs.result import Result
from exactdt.reports.document import Document


def page_of(result: Result, *, full: bool = False) -> Document:
    """The result for a reader; with `full`, also what only a report in a file has room for."""
    document: Document = import_module(f"exactdt.reports.pages.{result.command}").page(result, full=full)
    return document
