"""`python -m proofs_checks FILE` runs the papers' claims and writes the page of findings, as Markdown."""

import sys
from collections.abc import Iterable, Iterator, Sequence

from exactdt.api.checking import check
from exactdt.claims import ClaimResult, Outcome
from exactdt.formats.files import write_file
from exactdt.reports.document import Block, Document, Paragraph, Plot, Section, Table
from exactdt.reports.markdown import render
from exactdt.reports.pages.check import claim_blocks, figure_blocks

_PAPERS = {
    "fp.": "Amos Fiat and Dmitry Pechyony, “Decision Trees: More Theoretical Justification for Practical "
    "Algorithms”",
    "blqt.": "the slides of Guy Blanc, Jane Lange, Mingda Qiao and Li-Yang Tan, “Decision tree heuristics "
    "can fail, even in the smoothed setting”",
}

_SUMMARY = (
    "The main theorem of Fiat and Pechyony stands: with Gini, entropy or Kearns–Mansour impurity, greedy "
    "is optimal on every read-once DNF and threshold function checked, under every tie-break. So do the "
    "lower bounds of Blanc, Lange, Qiao and Tan, on every instance checked. Some statements are false as "
    "printed. Most of them say “any impurity” where strict concavity is needed, or miss an edge case or a "
    "factor, and a small change repairs them. The conjecture on depth and the remark on constant biases in "
    "Section 7 fail outright."
)
_METHOD = (
    "Every claim was checked as printed, in its quick scope. An exhaustive or sampled check covers that "
    "scope and is no proof of the general statement; a symbolic one covers what its scope says. This page is "
    "the output of “make findings”, and “exactdt check --scope full” goes further."
)


def findings(claims: Sequence[ClaimResult]) -> Document:
    """The claims must have come out as recorded, for the summary speaks of those outcomes."""
    sources = "; ".join(
        f"ids that begin with “{prefix}” are from {paper}" for prefix, paper in _PAPERS.items()
    )
    refuted = [claim for claim in claims if claim.outcome is Outcome.REFUTED]
    holding = [claim for claim in claims if claim.outcome is Outcome.HOLDS]
    open_ = [claim for claim in claims if claim.outcome is Outcome.UNDECIDED]
    rows = tuple((c.id, c.statement, c.evidence.value, c.scope) for c in holding)
    figures = tuple(
        Section(claim.id, blocks)
        for claim in holding
        if not claim.gap and (blocks := _without_plots(figure_blocks(claim.figures)))
    )
    return Document(
        "Findings",
        (
            Paragraph(_SUMMARY),
            Paragraph(f"{_METHOD} The {sources}."),
            Section("What fails, and the repair", tuple(_in_full(refuted))),
            Section("What is true, with a gap in its proof", tuple(_in_full([c for c in holding if c.gap]))),
            Section("What no finite check can decide", tuple(_in_full(open_))),
            Section("What holds", (Table(("claim", "statement", "evidence", "scope"), rows, "llll"),)),
            Section("Figures of the claims that hold", figures),
        ),
    )


def _in_full(claims: Sequence[ClaimResult]) -> Iterator[Block]:
    return (Section(claim.id, _without_plots(claim_blocks(claim))) for claim in claims)


def _without_plots(blocks: Iterable[Block]) -> tuple[Block, ...]:
    """Markdown would show a plot as one more table of the same figures, rounded."""
    return tuple(block for block in blocks if not isinstance(block, Plot))


def main(path: str) -> int:
    result = check("fp", "blqt")
    if not result.as_recorded:
        print("Some claims did not come out as recorded: see `exactdt check`.", file=sys.stderr)
        return 1
    write_file(path, render(findings(result.claims)))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
