"""How often, and how badly, greedy loses over a whole class."""

from exactdt.jobs.census.counting import take_census
from exactdt.jobs.census.result import CensusResult

__all__ = ["CensusResult", "take_census"]
