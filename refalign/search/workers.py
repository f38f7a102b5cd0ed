"""Run tasks in this process, on several cores or over MPI, with the same results in each case."""

from __future__ import annotations

import collections
import contextlib
import itertools
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar, Union

from ..spec.errors import InputError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Shared = TypeVar("Shared")
Task = TypeVar("Task")
Result = TypeVar("Result")

MPI = "mpi"
Jobs = Union[int, str]
"""A number of processes, or ``"mpi"`` for the ranks of an MPI job."""

Notify = Callable[[str], None]
Progress = Callable[[str, float, float], None]
"""Called with the name of a stage, the work done and the work in all."""

TASKS_AHEAD = 8  # for each worker: enough to ride out one slow task, few enough to bound memory

_shared: Any = None  # in a worker


def ignore(*_: object) -> None:
    """The default ``Notify`` and ``Progress``."""


def all_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def worker_count(jobs: Jobs) -> int:
    return max(1, _mpi().MPI.COMM_WORLD.Get_size() - 1) if jobs == MPI else int(jobs)


def run_tasks(
    function: Callable[[Shared, Task], Result], shared: Shared, tasks: Iterable[Task], jobs: Jobs
) -> Iterator[Result]:
    """Yield ``function(shared, task)`` for each task, in order. ``shared`` goes to a worker once."""
    waiting = iter(tasks)
    first = list(itertools.islice(waiting, worker_count(jobs)))
    if len(first) < 2 and jobs != MPI:
        yield from (function(shared, task) for task in itertools.chain(first, waiting))
        return
    with _executor(shared, jobs, len(first)) as executor:
        running: collections.deque[Future[Result]] = collections.deque()
        for task in itertools.chain(first, waiting):
            running.append(executor.submit(_work, function, task))
            if len(running) >= TASKS_AHEAD * len(first):
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


@contextlib.contextmanager
def _executor(shared: object, jobs: Jobs, workers: int) -> Iterator[Executor]:
    import multiprocessing
    from concurrent import futures

    others = set(multiprocessing.active_children())
    if jobs == MPI:
        executor = _mpi().futures.MPIPoolExecutor(initializer=_receive, initargs=(shared,))
    else:
        executor = futures.ProcessPoolExecutor(workers, initializer=_start, initargs=(shared,))
    try:
        yield executor
    except BaseException as error:
        for process in set(multiprocessing.active_children()) - others:
            process.terminate()
        if isinstance(error, futures.BrokenExecutor):
            raise ChildProcessError("a worker died, perhaps for lack of memory") from error
        raise
    finally:
        executor.shutdown(cancel_futures=True)


def _mpi() -> Any:
    try:
        import mpi4py.futures
        import mpi4py.MPI
    except ImportError:
        raise InputError("MPI needs mpi4py: install refalign with its 'mpi' extra") from None
    return mpi4py


def _receive(shared: object) -> None:
    global _shared
    _shared = shared


def _start(shared: object) -> None:
    """The parent handles Ctrl-C for all. If it is killed outright, its workers follow."""
    _receive(shared)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(signal, "setitimer"):
        parent = os.getppid()
        signal.signal(signal.SIGALRM, lambda *_: os.getppid() == parent or os._exit(1))
        signal.setitimer(signal.ITIMER_REAL, 1, 1)


def _work(function: Callable[[Any, Task], Result], task: Task) -> Result:
    return function(_shared, task)
