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
        print(f"Accepted: {checker.check(checker.loads(stream.read(checker.MAX_BYTES + 1)))!a}")
except checker.Rejected as error:
    print(f"Rejected: {error}".encode("ascii", "backslashreplace").decode())
    sys.exit(1)
except (checker.Malformed, OSError) as error:
    print(f"error: {error}", file=sys.stderr)
    sys.exit(2)
except Exception:  # Python's own status would be 1, which is a verdict
    traceback.print_exc()
    sys.exit(70)
