"""Someone's tree against exact arithmetic: can the rule grow it, and how far is it from optimal?"""

from dataclasses import dataclass, fields
from typing import Any

from exactdt.errors import Stop, Undecided
from exactdt.functions.distribution import Distribution
from exactdt.functions.function import BooleanFunction
from exactdt.greedy.rules import Rule
from exactdt.jobs.certify import CertifyResult, certify_function
from exactdt.jobs.result import Status
from exactdt.jobs.splits import Findings
from exactdt.trees.tree import Tree


@dataclass(frozen=True, kw_only=True)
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

    def _findings(self) -> dict[str, Any]:
        return {**super()._findings(), "extra_leaves": self.extra_leaves, "extra_height": self.extra_height}


def audit_tree(
    tree: Tree,
    f: BooleanFunction,
    rule: Rule,
    distribution: Distribution,
    **options: Any,
) -> AuditResult:
    """The options are those of `certify_function`."""
    result = certify_function(
        f, rule, distribution, given=tree, keep_certificate=False, ties_first=True, **options
    )
    return AuditResult(**{field.name: getattr(result, field.name) for field in fields(result)})
