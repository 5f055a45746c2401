"""A table that stays inside the page: wide columns wrap, and a long table runs over several pages."""

from collections.abc import Sequence

from exactdt.reports.document import Table
from exactdt.reports.tex_text import tex_ems, tex_prose

_LINE_EMS = {r"\small": 56.0, r"\footnotesize": 62.0, r"\scriptsize": 69.0}  # as tex_ems counts them
_PADDING = 1.0  # ems between columns
_LONG_WORD = 22.0  # ems; a column is not widened beyond this to keep a word whole
_MAX_COLUMNS = 12  # a wider table is cut into several, each with the first column
_MAX_UNBROKEN_LINES = 20


def latex_table(table: Table) -> str:
    count = len(table.alignment)
    starts = range(1, max(count, 2), _MAX_COLUMNS - 1) if count else ()
    return "\n\n".join(_part(table, [0, *range(i, min(count, i + _MAX_COLUMNS - 1))]) for i in starts)


def _part(table: Table, kept: Sequence[int]) -> str:
    header, *rows = ([row[i] for i in kept] for row in table.full_rows(with_header=True))
    columns = list(zip(header, *rows, strict=True))
    natural = [max(1, *map(tex_ems, column)) for column in columns]
    least = [min(_LONG_WORD, max(1, *map(tex_ems, " ".join(column).split(" ")))) for column in columns]
    padding = _PADDING * len(kept)
    size = next((size for size, line in _LINE_EMS.items() if sum(least) + padding <= line), r"\scriptsize")
    widths = _widths(natural, least, _LINE_EMS[size] - padding)

    def line(cells: Sequence[str], *, bold: bool = False) -> str:
        texts = (_cell(cell, width) for cell, width in zip(cells, widths, strict=True))
        return " & ".join(rf"\textbf{{{text}}}" if bold and text else text for text in texts) + r" \\"

    aligns = [table.alignment[i] for i in kept]
    wraps = widths != natural
    shares = [(width + _PADDING) / _LINE_EMS[size] for width in widths]
    spec = "".join(map(_wrapping_column, aligns, shares) if wraps else aligns)
    head = [r"\toprule", *([line(header), r"\midrule"] if any(header) else [])]
    body = [line(row, bold=i in table.marked) for i, row in enumerate(rows)]
    height = sum(
        max(1 + tex_ems(cell) // (width + 1) for cell, width in zip(row, widths, strict=True)) for row in rows
    )
    setup = rf"{size}\setlength{{\tabcolsep}}{{4pt}}\renewcommand{{\arraystretch}}{{1.15}}"
    if height <= _MAX_UNBROKEN_LINES:  # unlike longtable, tabular also works in a paper of two columns
        lines = [rf"\begin{{center}}{setup}", rf"\exactdtfit{{\begin{{tabular}}{{{spec}}}", *head, *body]
        return "\n".join([*lines, r"\bottomrule", r"\end{tabular}}", r"\end{center}"])
    lines = [f"{{{setup}", rf"\begin{{longtable}}{{{spec}}}", *head, r"\endhead", r"\bottomrule", r"\endfoot"]
    return "\n".join([*lines, *body, r"\end{longtable}}"])


def _widths(natural: list[float], least: list[float], room: float) -> list[float]:
    """Each column gets its longest word if it can, and what is left goes to the narrow columns first."""
    if sum(natural) <= room:
        return natural
    floors = least if sum(least) <= room else [0.0] * len(least)
    ceilings = natural if sum(least) <= room else least

    def capped(cap: float) -> list[float]:
        return [max(floor, min(ceiling, cap)) for floor, ceiling in zip(floors, ceilings, strict=True)]

    cap = room
    while sum(capped(cap)) > room:
        cap -= 0.25
    return capped(cap)


def _wrapping_column(align: str, share: float) -> str:
    ragged = r"\raggedleft" if align == "r" else r"\raggedright"
    return rf">{{{ragged}\arraybackslash}}p{{\dimexpr{share:.3f}\linewidth-2\tabcolsep}}"


def _cell(text: str, width: float) -> str:
    too_wide = [len(word) for word in text.split(" ") if tex_ems(word) > width]
    return tex_prose(text.replace("\n", " "), break_after=min(too_wide, default=len(text) + 1) - 1)
