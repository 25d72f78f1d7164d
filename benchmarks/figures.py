"""Figures with their spread, and how one stands against a target."""

from dataclasses import dataclass
from statistics import median, quantiles


def p99(samples: list[float]) -> float:
    return quantiles(samples, n=100, method="inclusive")[98]


def in_figures(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def spread(runs: list[float]) -> str:
    """The median, with the least and the most."""
    middle = in_figures(median(runs))
    if len(runs) == 1:
        return middle
    return f"{middle} ({in_figures(min(runs))} to {in_figures(max(runs))})"


@dataclass
class Comparison:
    """`ours` over `theirs`, each a figure from every run, should be at most or least `target`."""

    measure: str
    ours: list[float]
    theirs: list[float]
    target: float | None
    at_least: bool = False
    paired: bool = False
    """Each run measured both at once, so its own ratio is what counts."""

    @property
    def ratios(self) -> list[float]:
        if self.paired:
            return [ours / theirs for ours, theirs in zip(self.ours, self.theirs, strict=True)]
        middle = median(self.ours) / median(self.theirs)
        return [min(self.ours) / max(self.theirs), middle, max(self.ours) / min(self.theirs)]

    @property
    def verdict(self) -> str:
        if self.target is None:
            return ""
        lowest, highest = min(self.ratios), max(self.ratios)
        if lowest <= self.target <= highest:
            return "tie"
        return "met" if (lowest > self.target) == self.at_least else "**missed**"

    def row(self) -> list[str]:
        goal = f"{'≥' if self.at_least else '≤'} {self.target:g}" if self.target else ""
        figures = [spread(self.ours), spread(self.theirs), f"{median(self.ratios):.2f}"]
        return [self.measure, *figures, goal, self.verdict]


def table(heads: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows))


def comparisons(rows: list[Comparison]) -> str:
    heads = ["Measure", "Ours", "Against", "Ratio", "Target", ""]
    return table(heads, [each.row() for each in rows])
