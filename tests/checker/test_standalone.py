"""The checker stands alone, stays small, and survives whatever it is given."""

import ast
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from checker.plain_certificates import make, product, table
from hypothesis import given
from hypothesis import strategies as st

import exactdt.checker
from exactdt.checker import Malformed, Rejected, check, loads

FOLDER = Path(exactdt.checker.__file__).parent


def test_the_source_keeps_its_promises():
    sources = [path.read_text() for path in FOLDER.glob("*.py")]
    assert sum(source.count("\n") for source in sources) < 1000
    for node in (node for source in sources for node in ast.walk(ast.parse(source))):
        assert not isinstance(node, ast.Assert)
        assert not (isinstance(node, ast.Constant) and isinstance(node.value, float))
        assert not (isinstance(node, ast.Call) and getattr(node.func, "id", None) == "float")
        if isinstance(node, ast.Import):
            assert {alias.name.split(".")[0] for alias in node.names} <= sys.stdlib_module_names
        if isinstance(node, ast.ImportFrom):
            assert node.level == 1 or (
                node.level == 0 and node.module.split(".")[0] in sys.stdlib_module_names
            )


@pytest.mark.parametrize("how", [["-m", "checker"], ["checker"]])
def test_a_copy_runs_without_any_installed_package(how, tmp_path, fixtures):
    shutil.copytree(FOLDER, tmp_path / "checker")
    text = (fixtures / "certificate-1-bdd.json").read_text()
    (tmp_path / "true.json").write_text(text)
    (tmp_path / "false.json").write_text(text.replace('"leaves":11', '"leaves":10'))
    (tmp_path / "cut.json").write_text(text[:100])
    expected = {
        "true.json": (0, "least leaves are 11, and the least height is 5"),
        "false.json": (1, "Rejected: smallest_tree"),
        "cut.json": (2, "not JSON"),
        "absent.json": (2, "absent.json"),
    }
    for name, (code, words) in expected.items():
        command = [sys.executable, "-S", "-E", "-O", *how, name]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == code
        assert words in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "line 1 column 1"),
        (b'{"claim": {"leaves": 1, "leaves": 2}}', "'leaves' appears twice"),
        (b'{"a": 1, "\\u0061": 2}', "'a' appears twice"),
        (b"\xff\xfe{}", "not JSON in UTF-8"),
        pytest.param(b"[" * 100_000, "nested deeper", id="deep"),
        pytest.param(b'["\\\\",' + b'{"a":' * 100, "nested deeper", id="deep after a backslash"),
        pytest.param(b"[" + b"9" * 100_000 + b"]", "4,000 digits", id="long number"),
        pytest.param(b'"' + b'\\"' * 100_000, "not JSON", id="open string"),
        (b'{"format": NaN}', "unknown format NaN"),
        (b'{"format": 1.0}', "unknown format 1.0"),
        (b"[]", "expected an object"),
    ],
)
def test_damaged_json_is_malformed(data, message):
    with pytest.raises(Malformed, match=message):
        check(loads(data))


def test_the_limits_on_json_do_not_look_inside_strings():
    certificate = make(table(1, 2)) | {"source": '"' + "[" * 50 + "1" * 5000}
    assert loads(b"\xef\xbb\xbf" + json.dumps(certificate).encode()) == certificate


def test_an_oversized_file_is_refused(monkeypatch):
    monkeypatch.setattr("exactdt.checker.reading.MAX_BYTES", 10)
    with pytest.raises(Malformed, match="larger than the limit"):
        loads(b'"0123456789"')


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.binary(),
    lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(st.text() | st.integers(), inner),
    max_leaves=6,
)
SMALL = make(table(2, 8), {"rule": "gini", "distribution": product("1/2", "1/2")})


@given(st.sampled_from(["function", "claim", "smallest_tree", "greedy"]), st.data(), VALUES)
def test_no_value_in_any_field_crashes_it(section, data, value):
    key = data.draw(st.sampled_from(list(SMALL[section])))
    try:
        confirmed = check(SMALL | {section: SMALL[section] | {key: value}})
    except (Malformed, Rejected):
        return
    assert (confirmed.leaves, confirmed.height) == (3, 2)


def conjunction(n):
    """x1 & … & xn, with DTMinTerm's tree."""
    names = [f"x{i + 1}" for i in range(n)]
    tests = [{"test": names[-k], "low": 0, "high": k} for k in range(1, n + 1)]
    nodes = [{"leaf": 0}, {"leaf": 1}, *tests]
    tree = {"format": 1, "kind": "tree", "variables": names, "root": n + 1, "nodes": nodes}
    diagram = [[n - 1 - k, 0, k + 2 if k else 1] for k in range(n)]
    rows = [[None, None, None, n + 1, n, [[0, j] for j in range(1, n)]]]
    rows += [[k, k, 1, n - k, n - k - 1, []] for k in range(n - 1)]
    ranges = {"leaves": {"min": n + 1, "max": n + 1}, "height": {"min": n, "max": n}}
    return make(table(0, 1)) | {
        "function": {
            "kind": "bdd",
            "variables": names,
            "order": [*range(n)],
            "nodes": diagram,
            "root": n + 2,
        },
        "claim": {"leaves": n + 1, "height": n},
        "smallest_tree": tree,
        "lowest_tree": tree,
        "subfunctions": rows,
        "greedy": {"rule": "minterm", "terms": [[[i, 1] for i in range(n)]], **ranges},
    }


def test_4096_variables_fit_and_more_are_refused():
    certificate = conjunction(4096)
    certificate["subfunctions"].append([0, 4095, 1, 0, 0, []])  # a cofactor on the deepest variable
    assert check(certificate).height == 4096
    with pytest.raises(Malformed, match="no more than 4096"):
        check(conjunction(4097))


def test_4094_idle_variables_are_counted():
    certificate = make(table(2, 0b0110), {"rule": "gini", "distribution": product("1/2", "1/2")})
    variables, nodes = [f"x{i + 1}" for i in range(4096)], [[1, 0, 1], [1, 1, 0], [0, 3, 4]]
    certificate["function"] = {"kind": "bdd", "variables": variables, "order": [*range(4096)]}
    certificate["function"] |= {"nodes": nodes, "root": 5}
    certificate["greedy"]["distribution"] = product(*["1/2"] * 4096)
    certificate["greedy"]["leaves"]["max"], certificate["greedy"]["height"]["max"] = 2**4096, 4096
    assert check(certificate).greedy.leaves == (4, 2**4096)


def test_tick_can_stop_the_check():
    def tick():
        raise TimeoutError

    with pytest.raises(TimeoutError):
        check(SMALL, tick)
