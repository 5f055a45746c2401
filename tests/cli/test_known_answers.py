"""Answers from an independent program, in the folder of samples beside the checkout."""

import json
import random
from fractions import Fraction


def contains(found, expected):
    if isinstance(expected, dict):
        return all(contains(found[key], value) for key, value in expected.items())
    return found == expected


def test_certify(cli, shared):
    for case in json.loads((shared / "cases.json").read_text())["certify"]:
        run = cli("certify", *case["args"], "--json")
        assert contains(run.json, {**case["expect"], "checked": True}), case["args"]
        assert run.code == (case["expect"]["verdict"] != "optimal")


def test_optimum(cli, shared):
    cases = json.loads((shared / "cases.json").read_text())
    for case in cases["optimum"]:
        found = json.loads(cli("optimum", case["function"], "--json").out)["optimum"]
        assert (found["leaves"], found["height"]) == (case["leaves"], case["height"]), case["function"]
    for n in (6, 8, 10, 12, 14):
        table = f"table({n}, {random.Random(1).getrandbits(2**n):#x})"
        assert (
            json.loads(cli("optimum", table, "--json").out)["optimum"]["leaves"]
            == cases["random_leaves"][str(n)]
        )


def test_frontier_of_tic_tac_toe(cli, shared):
    path = shared / "samples/csv/tic-tac-toe.txt"
    run = cli("optimum", path, "--label", 0, "--frontier", "--max-depth", 4, "--json")
    errors = [Fraction(row["error"]) * 958 for row in run.json["frontier"]["by_depth"]]
    assert (run.code, errors) == (0, [332, 288, 282, 216, 137])
