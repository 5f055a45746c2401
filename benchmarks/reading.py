"""How long reading takes, and how soon a file past a limit is refused.

    python benchmarks/reading.py

Each file is read in a fresh process. The time is that process's own, imports aside.
"""

import gzip
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

VARIABLES = 30

_READ = """
import resource, sys, time
from exactdt import InputError, parse
start = time.process_time()
try:
    outcome = f"{parse(sys.argv[1]).n} variables"
except InputError as error:
    outcome = "refused: " + str(error).splitlines()[0].rpartition(": ")[2]
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(f"{time.process_time() - start:6.2f} s {peak:6.0f} MiB  {outcome}")
"""


def examples(count: int) -> Iterator[str]:
    """Random rows, nearly all distinct, each followed by its parity."""
    rng = random.Random(1)
    for _ in range(count):
        row = rng.getrandbits(VARIABLES)
        yield f"{row:0{VARIABLES}b}{row.bit_count() % 2}"


def table(path: Path, count: int) -> None:
    with path.open("w") as file:
        file.write(",".join(f"v{i}" for i in range(VARIABLES)) + ",label\n")
        file.writelines(",".join(bits) + "\n" for bits in examples(count))


def pla(path: Path, count: int) -> None:
    with path.open("w") as file:
        file.write(f".i {VARIABLES}\n.o 1\n.type fr\n")
        file.writelines(bits + "\n" for bits in examples(count))


def repeated(path: Path, block: bytes, times: int) -> None:
    with path.open("wb") as file:
        file.writelines([block] * times)


def oversized(path: Path) -> None:
    with path.open("wb") as file:
        file.truncate(513 << 20)


CASES: list[tuple[str, str, Callable[[Path], None]]] = [
    ("table, 100,000 rows", "csv", lambda path: table(path, 100_000)),
    ("table, 1,000,000 rows", "csv", lambda path: table(path, 1_000_000)),
    ("PLA, 100,000 examples", "pla", lambda path: pla(path, 100_000)),
    ("PLA, 1,000,000 examples", "pla", lambda path: pla(path, 1_000_000)),
    ("truth table, 26 variables", "truth", lambda path: repeated(path, b"01" * 2**19, 2**6)),
    ("truth table, 27 variables", "truth", lambda path: repeated(path, b"01" * 2**19, 2**7)),
    ("table, 100,000 columns", "csv", lambda path: repeated(path, b"0," * 99_999 + b"1\n", 500)),
    ("file of 513 MiB", "csv", oversized),
    ("gzip of 1 GiB", "csv.gz", lambda path: repeated(path, gzip.compress(b"0,1\n" * 2**20), 256)),
    ("formula, 100,000 deep", "formula", lambda path: path.write_text("(" * 10**5 + "a" + ")" * 10**5)),
]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for title, extension, write in CASES:
            path = Path(folder) / f"input.{extension}"
            write(path)
            print(f"{title:28}", end="", flush=True)
            subprocess.run([sys.executable, "-c", _READ, path], check=True)
            path.unlink()


if __name__ == "__main__":
    main()
