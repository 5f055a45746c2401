"""exactdt beside boofun and pystreed (leaves) and pytrees-rs (height), as Markdown tables and a plot.

Exits with 1 if two solvers disagree, one fails, or a target is missed.
"""

import argparse
import importlib.metadata
import json
import signal
import sys
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from instances import FAMILIES
from measure import machine, print_header, print_row, run, show_memory, show_time
from solvers import SOLVERS, Answers

PEERS = {"leaves": ("boofun", "pystreed"), "height": ("pytrees-rs",)}
QUICK_UP_TO = 12  # variables
START_UP_LIMIT = 120  # seconds


@dataclass(frozen=True)
class Timing:
    answers: Answers
    seconds: float
    start_up: float
    peak_bytes: int


@dataclass
class Instance:
    family: str
    n: int
    timings: dict[str, Timing] = field(default_factory=dict)
    absences: dict[str, str] = field(default_factory=dict)  # why a solver has no timing

    @property
    def title(self) -> str:
        return FAMILIES[self.family].title(self.n)

    def time(self, solver: str, limit: float) -> None:
        worker = str(Path(__file__).with_name("solvers.py"))
        command = [sys.executable, worker, solver, self.family, str(self.n), str(limit)]
        result = run(command, limit=limit + START_UP_LIMIT)
        if result.status == 0:
            reported = json.loads(result.output.splitlines()[-1])
            self.timings[solver] = Timing(**reported, peak_bytes=result.peak_bytes)
        elif result.status == -signal.SIGALRM:
            self.absences[solver] = f"over {limit:g} s"
        else:
            self.absences[solver] = "failed"
            print(f"{solver} on {self.title}: exit {result.status}\n{result.messages}", file=sys.stderr)

    def worth_trying_after(self, solver: str, n: int, limit: float) -> bool:
        """Whether `n` variables may be within the limit, if each one more only triples the time."""
        return solver in self.timings and self.timings[solver].seconds * 3 ** (n - self.n) <= limit

    def cell(self, solver: str) -> str:
        if timing := self.timings.get(solver):
            return f"{show_time(timing.seconds)}, {show_memory(timing.peak_bytes)}"
        return self.absences.get(solver, "–")

    def answers(self, measure: str) -> set[int]:
        return {timing.answers[measure] for timing in self.timings.values() if measure in timing.answers}

    def faster_peer(self, measure: str) -> float | None:
        return min(
            (self.timings[peer].seconds for peer in PEERS[measure] if peer in self.timings), default=None
        )

    def ratio(self, measure: str) -> float | None:
        peer = self.faster_peer(measure)
        return peer / self.timings["exactdt"].seconds if peer and "exactdt" in self.timings else None

    def target(self, measure: str) -> int:
        """How many times faster than the faster peer exactdt is meant to be."""
        peer = self.faster_peer(measure) or 0
        if measure == "leaves" and self.family == "random" and 12 <= self.n <= 14:
            return 300
        if measure == "leaves" and peer > 1:
            return 100
        if measure == "height" and peer > 0.5:
            return 5
        return 1 if peer > 0.1 else 0

    def faults(self) -> list[str]:
        faults = [f"{solver}: {why}" for solver, why in self.absences.items() if why == "failed"]
        for measure in PEERS:
            if len(self.answers(measure)) > 1:
                faults.append(f"the solvers disagree on the {measure}")
            if (ratio := self.ratio(measure)) and ratio < self.target(measure):
                faults.append(f"{ratio:.3g}× for the {measure}, and the target is {self.target(measure)}×")
        if self.timings and "exactdt" not in self.timings:
            faults.append("a peer answered and exactdt did not")
        return [f"{self.title}: {fault}" for fault in faults]


def compare(limit: float, most_variables: int) -> list[Instance]:
    print_header("instance", *PEERS, *SOLVERS, *(f"ratio, {measure}" for measure in PEERS))
    instances = []
    for name, family in FAMILIES.items():
        last = None
        for instance in (Instance(name, n) for n in family.sizes if n <= most_variables):
            for solver in SOLVERS:
                if last is None or solver == "exactdt" or last.worth_trying_after(solver, instance.n, limit):
                    instance.time(solver, limit)
            answers = (" ≠ ".join(map(str, sorted(instance.answers(measure)))) for measure in PEERS)
            ratios = (_show_ratio(instance.ratio(measure)) for measure in PEERS)
            print_row(instance.title, *answers, *map(instance.cell, SOLVERS), *ratios)
            instances.append(instance)
            last = instance
    return instances


def _show_ratio(ratio: float | None) -> str:
    return "–" if ratio is None else f"{ratio:,.0f}×" if ratio >= 10 else f"{ratio:.1f}×"


def print_start_up(instances: list[Instance]) -> None:
    print_header("solver", "version", "start-up (median)")
    for solver in SOLVERS:
        times = [instance.timings[solver].start_up for instance in instances if solver in instance.timings]
        print_row(solver, importlib.metadata.version(solver), show_time(median(times)) if times else "–")


def _curve(instances: list[Instance], family: str, solver: str) -> dict[int, float]:
    return {i.n: i.timings[solver].seconds for i in instances if i.family == family and solver in i.timings}


def print_growth(instances: list[Instance]) -> None:
    times = _curve(instances, "random", "exactdt")
    if (largest := max(times, default=0)) > 12 and 12 in times:
        growth = (times[largest] / times[12]) ** (1 / (largest - 12))
        print(
            f"\nOn random tables of 12 to {largest} variables, each one multiplies the time by {growth:.2f}."
        )


def plot(instances: list[Instance], path: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(11, 3.4), layout="constrained")
    panels = figure.subplots(1, len(FAMILIES), sharey=True)
    measures = {peer: measure for measure, peers in PEERS.items() for peer in peers}
    for panel, family in zip(panels, FAMILIES, strict=True):
        for solver, marker in zip(SOLVERS, "os^D", strict=True):
            times = _curve(instances, family, solver)
            label = f"{solver} ({measures.get(solver, 'both')})"
            panel.semilogy(list(times), list(times.values()), marker=marker, markersize=4, label=label)
        panel.set(title=family, xlabel="variables")
        panel.locator_params(axis="x", integer=True)
        panel.grid(alpha=0.3)
    panels[0].set_ylabel("seconds for the call")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=len(SOLVERS))
    path.parent.mkdir(parents=True, exist_ok=True)
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(path)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--quick", action="store_true", help=f"stop at {QUICK_UP_TO} variables and 5 s a call"
    )
    parser.add_argument("--limit", type=float, help="seconds for one call (default: 45)")
    parser.add_argument("--plot", type=Path, default=Path("build/peers.svg"), help="default: %(default)s")
    options = parser.parse_args()
    if options.limit is not None and not 0 < options.limit < 1e6:
        parser.error("--limit must be a positive number of seconds")
    for package in (*SOLVERS, "matplotlib"):
        try:
            importlib.metadata.version(package)
        except importlib.metadata.PackageNotFoundError:
            parser.error(f"{package} is not installed; run: pip install -e '.[bench]'")

    print(machine())
    # Byte code and kernels are compiled once for an installation, not for a call.
    for solver in SOLVERS:
        Instance("random", 16 if solver == "exactdt" else 4).time(solver, START_UP_LIMIT)
    instances = compare(options.limit or (5 if options.quick else 45), QUICK_UP_TO if options.quick else 20)
    print_start_up(instances)
    print_growth(instances)
    plot(instances, options.plot)
    faults = [fault for instance in instances for fault in instance.faults()]
    print("", *(faults or ["All answers agree, and every target is met."]), sep="\n")
    print(f"The plot is in {options.plot}.", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
