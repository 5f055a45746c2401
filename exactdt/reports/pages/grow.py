"""The page of `grow`."""

from exactdt.exact.real import readable
from exactdt.jobs.grow import MAX_EXPLAINED, GrowResult
from exactdt.reports.document import Block, Document, Panel, Paragraph, Section, Trees
from exactdt.reports.pages.phrases import (
    counted,
    figures_table,
    function_blocks,
    leaves_phrase,
    place_phrase,
    rule_adjective,
)


def page(result: GrowResult, *, full: bool = False) -> Document:
    error = f"its error is {readable(result.error)}" if result.error else "it makes no error"
    headline = (
        f"The {rule_adjective(result.rule)} tree has {leaves_phrase(result.leaves)} "
        f"({counted(result.nodes, 'node')}) and height {result.height}, and {error}."
    )
    blocks: list[Block] = [*map(Paragraph, result.notes), Trees((Panel("Greedy", result.tree),))]
    for figures in result.explanation or ():
        place = place_phrase(figures.path)
        lead = f"{place[0].upper()}{place[1:]}, Pr[f = 1] is {readable(figures.probability, width=200)}:"
        blocks += [Paragraph(lead), figures_table(figures, width=200)]
    if result.explanation and len(result.explanation) < result.leaves - 1:
        cut = f", and only the highest {MAX_EXPLAINED:,}" if len(result.explanation) == MAX_EXPLAINED else ""
        blocks.append(Paragraph(f"Nodes with the same subfunction and subtree are shown once{cut}."))
    if full:
        blocks.append(Section("The function", function_blocks(result.function)))
    return Document(headline, tuple(blocks))
