"""The independent checker of exactdt's certificates.

It needs only Python 3.11 or later, and shares no code with the programs that write certificates. Copy this
folder anywhere and run `python path/to/checker certificate.json`. Start reading at `certificates.check`.
"""

from .bounds import Bounds
from .certificates import Confirmed, check, check_bounds
from .functions import difference
from .greedy import Greedy
from .reading import Malformed, Rejected, load

__all__ = [
    "Bounds",
    "Confirmed",
    "Greedy",
    "Malformed",
    "Rejected",
    "check",
    "check_bounds",
    "difference",
    "load",
]
