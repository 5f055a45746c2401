"""Re-checking a certificate, and exporting its lower bounds for SAT tools."""

import os
from dataclasses import replace
from typing import Any

from exactdt import checker
from exactdt.api.inputs import as_function
from exactdt.budget import limits
from exactdt.errors import InputError
from exactdt.formats.files import FilePath, blamed_on, read_bytes, require_separate, write_file
from exactdt.formats.refutation import refute
from exactdt.jobs.result import Attempt
from exactdt.jobs.verify import VerifyResult, verify_certificate


def verify(
    certificate: FilePath | dict[str, Any],
    *,
    function: object = None,
    cnf: FilePath | None = None,
    proof: FilePath | None = None,
    timeout: float | None = None,
) -> VerifyResult:
    """Check a certificate, given as a path or as parsed JSON, without trusting the program that wrote it.

    With `function`, the certificate must be about that function of the same variables. If it is accepted,
    `cnf` receives its lower bounds as an unsatisfiable DIMACS formula, and `proof` a DRAT refutation.
    A false certificate gives a result with `accepted` False; a malformed one raises `InputError`.
    """
    paths = [given for given in (certificate, function) if isinstance(given, str | os.PathLike)]
    require_separate([cnf, proof], inputs=filter(os.path.exists, paths))
    with limits(timeout):
        f = None if function is None else as_function(function)
        inputs: dict[str, Any] = {"certificate": None, "function": None if f is None else str(f)}
        if isinstance(certificate, str | os.PathLike):
            data, inputs["certificate"] = read_bytes(certificate), os.fspath(certificate)
            with blamed_on(certificate):
                result = verify_certificate(_parse(data), function=f, inputs=inputs)
        else:
            result = verify_certificate(certificate, function=f, inputs=inputs)
        return _export(result, cnf, proof)


def _parse(data: bytes) -> object:
    try:
        return checker.loads(data)
    except checker.Malformed as error:
        raise InputError(str(error)) from None


def _export(result: VerifyResult, cnf: FilePath | None, proof: FilePath | None) -> VerifyResult:
    if result.confirmed is None or (cnf is None and proof is None):
        return result
    written = []
    with Attempt() as attempt:
        refutation = refute(result.confirmed)
        for path, content in ((cnf, refutation.dimacs), (proof, refutation.drat)):
            if path is not None:
                write_file(path, content)
                written.append(os.fspath(path))
    return replace(result, written=tuple(written), stopped=attempt.stopped, reason=attempt.caveat)
