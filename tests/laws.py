"""A chi-square test of seeded draws against an exact law."""

import math


def assert_follows(seen, law):
    """`seen` counts outcomes. A true sampler fails this with a chance of about one in 100,000."""
    assert all(law.get(outcome, 0) > 0 for outcome in seen)
    total = sum(seen.values())
    common = [outcome for outcome, chance in law.items() if chance * total >= 8]
    cells = [(seen[outcome], float(law[outcome]) * total) for outcome in common]
    rest = total - sum(count for count, _ in cells), total - sum(expected for _, expected in cells)
    cells.append((rest[0] + 8, rest[1] + 8))
    statistic = sum((count - expected) ** 2 / expected for count, expected in cells)
    spread = 2 / (9 * len(cells))  # Wilson and Hilferty's approximation
    assert statistic < len(cells) * (1 - spread + 4.3 * math.sqrt(spread)) ** 3
