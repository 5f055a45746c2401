import base64
import re
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from reports.specimens import NAMES, everything, naming

from exactdt.reports import html, markdown
from exactdt.reports.document import Document, Plot, Series


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


def through_markdown(document):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown.render(document))


def assert_appears_as_typed(render, name):
    page, plain = Page(render(naming(name))), Page(render(naming("NAME")))
    assert page.tags == plain.tags
    assert page.text == plain.text.replace("NAME", name)


@pytest.mark.parametrize("render", [html.render, through_markdown])
@pytest.mark.parametrize("name", [*NAMES, "变量", "1. a", "- a", "# a #", "{{ 1 }}", "```", "</style>"])
def test_names_appear_as_typed(render, name):
    assert_appears_as_typed(render, name)


@pytest.mark.parametrize("render", [html.render, through_markdown])
@given(st.text("a1_*`\\|<>&;#![]()~$-+=.:\"'/", min_size=1, max_size=8))
def test_any_punctuation_appears_as_typed(render, name):
    assert_appears_as_typed(render, name)


@pytest.mark.parametrize("render", [html.render, markdown.render])
def test_control_characters_are_spelled_out(render):
    source = render(naming("a\x1b\u202e\ud800"))
    assert source.replace("\n", "").isprintable()
    assert r"a\x1b\u202e\ud800" in source


def test_the_page_refers_to_nothing_outside_itself_and_carries_its_attachment():
    source = html.render(everything())
    page = Page(source)
    assert "script" not in page.tags
    assert "url(" not in source
    icon, attachment = (value for key, value in page.attributes if key in ("href", "src"))
    assert icon == "data:,"
    assert (
        base64.b64decode(attachment.removeprefix("data:application/octet-stream;base64,")).decode()
        == '{"été": 1}'
    )
    assert ("download", "certificate.json") in page.attributes


def test_a_fragment_styles_nothing_but_itself():
    (sheet,) = re.findall(r"<style>(.*?)</style>", html.render_fragment(everything()), re.DOTALL)
    sheet = re.sub(r"/\*.*?\*/|@media[^{]*\{|\((?:[^()]|\([^()]*\))*\)", "", sheet)
    selectors = [part.strip() for group in re.findall(r"([^{}]+)\{", sheet) for part in group.split(",")]
    assert len(selectors) > 30
    assert all(selector.startswith(".exactdt") for selector in selectors)


def test_markdown_gives_a_plot_as_a_table_that_marks_rounding():
    plot = Plot("Errors", "h", "error", (Series("a", ((1, 0.25), (2, 1 / 3))), Series("b", ((2, 1e7),))))
    assert markdown.render(Document("Yes.", (plot,))).splitlines()[4:] == [
        "| h | error: a | error: b |",
        "| --: | --: | --: |",
        "| 1 | 0.25 |  |",
        "| 2 | ≈ 0.333333 | 10000000 |",
    ]


def test_what_is_folded_is_printed(tmp_path, chromium, pdf_text):
    page, printed = tmp_path / "report.html", tmp_path / "report.pdf"
    page.write_text(html.render(everything()), encoding="utf-8")
    chromium(page, f"--print-to-pdf={printed}")
    text = pdf_text(printed)
    assert "x59&~x60" in text  # in a folded section
    assert text.count("x1&x2 | ~x3") == 3  # in rows that open
    assert str(7**14) in "".join(text.split())  # in the last column of a wide table


def test_on_a_phone_nothing_overflows_and_a_row_opens(tmp_path, chromium):
    probe = """<iframe style="width: 375px" srcdoc="%s" onload="
        const page = this.contentDocument, shown = () => page.querySelector('.opened').checkVisibility();
        const before = shown();
        page.querySelector('td summary').click();
        page.querySelector('.folded summary').click();
        const root = page.documentElement;
        document.body.textContent = [before, shown(), root.scrollWidth - root.clientWidth].join(' ');
    "></iframe>"""
    page = tmp_path / "phone.html"
    source = html.render(everything()).replace("&", "&amp;").replace('"', "&quot;")
    page.write_text('<meta charset="utf-8">' + probe % source, encoding="utf-8")
    assert "<body>false true 0" in chromium(page, "--dump-dom")
