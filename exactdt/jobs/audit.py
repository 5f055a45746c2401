"""Someone's tree against exact arithmetic: can the rule grow it, and how far is it from optimal?"""

from dataclasses import dataclass
from typing import Any

from exactdt.errors import Stop, Undecided
from exactdt.jobs.auditor import Findings
from exactdt.jobs.certify import CertifyResult, Comparison, Problem
from exactdt.jobs.result import Status
from exactdt.trees.tree import Tree


@dataclass(frozen=True, kw_only=True, repr=False)
class AuditResult(CertifyResult):
    """What `certify` says of a given tree, judged by the tree's faithfulness instead of its optimality."""

    command = "audit"

    @property
    def findings(self) -> Findings:
        if self.audit is None:
            raise Undecided(self.stopped or Stop.TIME, f"the tree was not audited: {self.caveat}")
        return self.audit

    @property
    def faithful(self) -> bool:
        return self.findings.faithful

    @property
    def extra_leaves(self) -> int | None:
        """Over the optimum; None if the tree is wrong, or the optimum is not proved."""
        return self.tree.leaves - self.optimum.leaves if self.tree and self.optimum else None

    @property
    def extra_height(self) -> int | None:
        return self.tree.height - self.optimum.height if self.tree and self.optimum else None

    @property
    def status(self) -> Status:
        return Status.UNDECIDED if self.audit is None else Status.OK if self.faithful else Status.FAILED

    def __repr__(self) -> str:
        faithful = self.audit and self.audit.faithful
        distance = f"verdict={self.verdict}, extra_leaves={self.extra_leaves}"
        return f"AuditResult({faithful=}, {distance}, findings={self.audit})"

    def _findings(self) -> dict[str, Any]:
        return {**super()._findings(), "extra_leaves": self.extra_leaves, "extra_height": self.extra_height}


def audit_tree(problem: Problem, tree: Tree) -> AuditResult:
    """The optimum of a real data set is often out of reach, so it comes last."""
    comparison = Comparison(problem, tree)
    with comparison.attempt:
        auditor, faults = comparison.examine(tree)
        if comparison.wrong is None:
            comparison.audit = auditor.with_ties(faults)
            comparison.compare_tree(tree)
    return comparison.result(AuditResult)
