"""A result as a notebook shows it."""

from exactdt.jobs.result import Result
from exactdt.reports.html import render_fragment
from exactdt.reports.pages import page_of


def result_html(result: Result) -> str:
    return render_fragment(page_of(result, full=True))
