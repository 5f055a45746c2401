"""`python -m proofs_checks FILE` runs the papers' claims and writes the page of findings, as Markdown."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from exactdt.api.checking import check
from exactdt.claims import ClaimResult, Outcome
from exactdt.claims.figures import Value
from exactdt.formats.files import write_file
from exactdt.reports.document import Block, Code, Document, Paragraph, Section, Table
from exactdt.reports.markdown import render
from exactdt.reports.pages.check import figure_blocks
from proofs_checks.blqt_smoothing import SLIDES
from proofs_checks.fp_optimality import PAPER, THREE

_ALL_THREE = f"; rule = {', '.join(THREE)}"
_OPENING = (
    "This page reports on two works. The ids that begin with “fp.” are from Amos Fiat and Dmitry Pechyony, "
    "“Decision Trees: More Theoretical Justification for Practical Algorithms”. Those with “blqt.” are from "
    "the slides of Guy Blanc, Jane Lange, Mingda Qiao and Li-Yang Tan, “Decision tree heuristics can fail, "
    "even in the smoothed setting”.",
    "The main theorem of Fiat and Pechyony stands: with Gini, entropy or Kearns–Mansour impurity, greedy is "
    "optimal on every read-once DNF and threshold function checked, under every tie-break. The lower bounds "
    "of the slides hold too, on every instance checked. Some statements of both works are false as printed. "
    "Most of those say “any impurity” where strict concavity is needed, or miss an edge case or a factor, "
    "and a small change repairs them. In Section 7 of Fiat and Pechyony, the conjecture on depth and the "
    "remark on constant biases fail outright.",
    "An exhaustive or sampled check covers its scope, and is no proof of the general statement; a symbolic "
    "one is a proof for its scope. Throughout, n is the number of variables, h the least height of a tree, φ "
    "the impurity, and km the Kearns–Mansour impurity 2√(p(1−p)). A claim that names no impurity is checked "
    "for all three. A count of runs comes with its 95% confidence interval. “make findings” writes this page "
    "from the quick scope, “exactdt check ID” shows one claim in full, and “--scope full” goes further.",
)


def findings(claims: Sequence[ClaimResult]) -> Document:
    """The claims must have come out as recorded, for the opening speaks of those outcomes."""
    steps = [claim for claim in claims if ", proof of " in claim.source]
    stated = [claim for claim in claims if claim not in steps]
    paper, slides = ([c for c in stated if c.source.startswith(authors)] for authors in (PAPER, SLIDES))
    gaps = tuple((claim.id, f"{claim.gap[0].upper()}{claim.gap[1:]}") for claim in claims if claim.gap)
    slips = tuple((c.id, c.statement, c.note, c.repaired_by or "") for c in _with(Outcome.REFUTED, steps))
    figures = filter(_has_figures, _with(Outcome.HOLDS, claims))
    return Document(
        "Findings",
        (
            *map(Paragraph, _OPENING),
            Section(f"False as printed in {PAPER}", _sections(_with(Outcome.REFUTED, paper))),
            Section(f"False as printed in {SLIDES}", _sections(_with(Outcome.REFUTED, slides))),
            Section("What no finite check can decide", _sections(_with(Outcome.UNDECIDED, claims))),
            Section(f"What holds in {PAPER}", (_holding(paper),)),
            Section(f"What holds in {SLIDES}", (_holding(slides),)),
            Section(
                f"The proofs in Appendix C of {PAPER}",
                (
                    Paragraph("These are true, with a gap in the published proof:"),
                    Table(("claim", "the gap in the proof"), gaps, "ll"),
                    Paragraph("These steps are false as printed. None of them is fatal:"),
                    Table(("claim", "step", "what goes wrong", "repair"), slips, "llll"),
                    Paragraph("These steps hold:"),
                    _holding(steps),
                ),
            ),
            Section("Figures of the claims that hold", _sections(figures, restate=False)),
        ),
    )


def _with(outcome: Outcome, claims: Iterable[ClaimResult]) -> list[ClaimResult]:
    return [claim for claim in claims if claim.outcome is outcome]


def _has_figures(claim: ClaimResult) -> bool:
    return bool(claim.figures.tables or claim.witness)


def _holding(claims: Iterable[ClaimResult]) -> Table:
    """A claim's note goes with its figures, if it has any."""
    rows = tuple(
        (
            c.id,
            c.statement if _has_figures(c) else f"{c.statement} {c.note}".strip(),
            c.evidence.value,
            c.scope.removesuffix(_ALL_THREE),
        )
        for c in _with(Outcome.HOLDS, claims)
    )
    return Table(("claim", "statement", "evidence", "scope"), rows, "llll")


def _sections(claims: Iterable[ClaimResult], *, restate: bool = True) -> tuple[Section, ...]:
    return tuple(Section(claim.id, tuple(_blocks(claim, restate=restate))) for claim in claims)


def _blocks(claim: ClaimResult, *, restate: bool) -> Iterator[Block]:
    if restate:
        yield Paragraph(f"{claim.statement} ({claim.source})")
    repair = claim.repaired_by and f"For the repair, see {claim.repaired_by}."
    if words := " ".join(filter(None, [claim.note, repair, *claim.remarks()])):
        yield Paragraph(words)
    if claim.witness and claim.witness.command:
        yield Code(claim.witness.command)
    # Markdown would show a plot as one more table of the same figures, rounded.
    tables = {title: _folded(rows) for title, rows in claim.figures.tables.items()}
    yield from figure_blocks(replace(claim.figures, tables=tables, plots={}))


def _folded(rows: Iterable[Mapping[str, Value]]) -> tuple[Mapping[str, Value], ...]:
    """Rows that differ only in their rule become one."""
    folded: dict[tuple[Value, ...], Mapping[str, Value]] = {}
    for row in rows:
        key = tuple(cell for heading, cell in row.items() if heading != "rule")
        earlier = folded.get(key)
        folded[key] = {**row, "rule": f"{earlier['rule']}, {row['rule']}"} if earlier else row
    return tuple(folded.values())


def main(path: str) -> int:
    result = check("fp", "blqt")
    if not result.as_recorded:
        print("Some claims did not come out as recorded: see `exactdt check`.", file=sys.stderr)
        return 1
    write_file(path, render(findings(result.claims)))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
