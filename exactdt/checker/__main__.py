"""usage: python checker CERTIFICATE   (exit status 0 accepted, 1 false, 2 malformed, 70 no verdict)"""

import importlib
import sys
import traceback
from pathlib import Path

folder = Path(__file__).resolve().parent
if not __package__:  # run by its path, the folder is not yet a package
    sys.path.insert(0, str(folder.parent))
checker = importlib.import_module(__package__ or folder.name)
try:
    if len(sys.argv) != 2:
        raise checker.Malformed(__doc__)
    with open(sys.argv[1], "rb") as stream:
        found = checker.check(checker.loads(stream.read(checker.MAX_BYTES + 1)))
    print(f"Accepted: the least leaves are {found.leaves}, and the least height is {found.height}.")
    if greedy := found.greedy:
        print(f"Greedy ({greedy.rule}, slack {greedy.slack}), over every tie-break: ", end="")
        print("{} to {} leaves, and height {} to {}.".format(*greedy.leaves, *greedy.height))
    if found.given_tree:
        print("The given tree is correct, with {} leaves and height {}.".format(*found.given_tree))
    print("The function, the distribution and the rule are those written in the certificate.")
except checker.Rejected as error:
    print(f"Rejected: {error}".encode("ascii", "backslashreplace").decode())
    sys.exit(1)
except (checker.Malformed, OSError) as error:
    print(f"error: {error}", file=sys.stderr)
    sys.exit(2)
except Exception:  # Python's own status would be 1, which is a verdict
    traceback.print_exc()
    sys.exit(70)
