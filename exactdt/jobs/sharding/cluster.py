"""The workers of a Dask cluster that is already running. Its scheduler redoes the shards of a lost worker."""

import pickle
from concurrent.futures import Future
from typing import Any

from exactdt.budget import activity, limits, seconds_left, tick
from exactdt.errors import InputError, Stop, Undecided
from exactdt.jobs.sharding.pool import Pool, Task, packed
from exactdt.version import VERSION

CONNECT_SECONDS = 10


class Cluster(Pool):
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError("a scheduler needs Dask: pip install 'exactdt[cluster]'") from None
        if not address.strip():
            raise InputError("the scheduler's address is empty; it looks like tcp://HOST:8786")
        try:
            patience = max(0.1, min(CONNECT_SECONDS, seconds_left()))
            self._client = Client(address, timeout=patience, set_as_default=False)
        except (OSError, ValueError) as error:
            tick()
            raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
        self._executor = self._client.get_executor(pure=False)
        self._threads = 0

    def width(self) -> int:
        return max(self._threads, 2)

    def submit(self, task: Task, shard: object) -> Future[Any]:
        request = packed(task, shard)
        try:
            self._threads = sum(self._client.nthreads().values())  # workers come and go
            future: Future[Any] = self._executor.submit(_run, VERSION, request)
        except Exception as error:  # Dask reports a closed connection under many types
            tick()
            raise lost_cluster() from error
        return future

    def close(self) -> None:
        self._client.close()  # the scheduler then cancels this client's tasks


def lost_cluster() -> Undecided:
    return Undecided(Stop.TIME, "the scheduler stopped answering, or cancelled the job")


def _run(version: str, request: bytes) -> Any:
    """On a worker."""
    from distributed import get_worker

    if version != VERSION:
        raise InputError(f"a worker of the cluster has exactdt {VERSION}, but this is {version}")
    worker = get_worker()
    state = worker.state.tasks[worker.get_current_task()]

    def stop_if_cancelled(_: str) -> None:
        if state.state == "cancelled":  # Dask cannot stop a thread, so the task looks up now and then
            raise Undecided(Stop.INTERRUPT)

    task, shard = pickle.loads(request)
    with limits(display=stop_if_cancelled), activity("a shard"):
        return task(shard)
