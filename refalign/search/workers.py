"""Run tasks in this process, on several cores or over MPI, with the same results in each case."""

from __future__ import annotations

import collections
import contextlib
import functools
import itertools
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, Union

from ..spec.errors import InputError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

    from ..spec.protein import Protein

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
BATCH_RESIDUES = 50_000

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
) -> Generator[Result, None, None]:
    """Yield ``function(shared, task)`` for each task, in order. A worker gets ``shared`` once."""
    with Workers(shared, jobs) as workers:
        yield from workers.map(function, tasks)


def map_proteins(
    function: Callable[[Protein], Result],
    proteins: Sequence[Protein],
    jobs: Jobs,
    progress: Progress,
    stage: str,
) -> Generator[Result, None, None]:
    """Yield ``function(protein)`` for each protein, in order."""
    lengths = [len(protein.sequence) for protein in proteins]
    runs = batches(lengths, worker_count(jobs), BATCH_RESIDUES)
    tasks, done = (proteins[run.start : run.stop] for run in runs), 0
    for some in run_tasks(_each, function, tasks, jobs):
        done += len(some)
        progress(stage, done, len(proteins))
        yield from some


def _each(function: Callable[[Task], Result], items: Sequence[Task]) -> list[Result]:
    return [function(item) for item in items]


class Workers(contextlib.ExitStack):
    """Workers that keep ``shared`` from one ``map`` to the next. They start when first needed."""

    def __init__(self, shared: object, jobs: Jobs = 1) -> None:
        super().__init__()
        self.shared, self.jobs, self.count = shared, jobs, worker_count(jobs)
        self.executor: Executor | None = None

    def map(
        self, function: Callable[[Any, Task], Result], tasks: Iterable[Task], part: object = None
    ) -> Iterator[Result]:
        """Yield ``function(shared, task)`` for each task, in order.

        Given a ``part``, which is one of the attributes of ``shared``, the function gets that.
        """
        if part is not None and part is not self.shared:
            name = next(name for name, value in vars(self.shared).items() if value is part)
            function = functools.partial(_on_part, name, function)
        waiting = iter(tasks)
        first = list(itertools.islice(waiting, self.count))
        if len(first) < 2 and self.jobs != MPI:
            yield from (function(self.shared, task) for task in itertools.chain(first, waiting))
            return
        if self.executor is None:
            self.executor = self.enter_context(_executor(self.shared, self.jobs, self.count))
        running: collections.deque[Future[Result]] = collections.deque()
        for task in itertools.chain(first, waiting):
            running.append(self.executor.submit(_work, function, task))
            if len(running) >= TASKS_AHEAD * self.count:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def batches(sizes: Sequence[int], workers: int, largest: float) -> Iterator[range]:
    """Cut items into runs of about ``largest`` in size, and smaller ones towards the end.

    Workers then finish together.

    >>> [len(batch) for batch in batches([1] * 30, 2, 5)]
    [5, 5, 5, 4, 3, 2, 2, 1, 1, 1, 1]
    """
    remaining, start, size = sum(sizes), 0, 0
    for index, item in enumerate(sizes):
        size += item
        share = remaining / (2 * workers) if workers > 1 else remaining
        if size >= min(largest, share) or index == len(sizes) - 1:
            yield range(start, index + 1)
            remaining, start, size = remaining - size, index + 1, 0


@contextlib.contextmanager
def _executor(shared: object, jobs: Jobs, workers: int) -> Iterator[Executor]:
    import multiprocessing
    import threading
    from concurrent import futures

    others = set(multiprocessing.active_children())
    if jobs == MPI:
        executor = _mpi().futures.MPIPoolExecutor(initializer=_receive, initargs=(shared,))
    else:
        # Where it is safe, a fork shares the targets without a copy and needs no helper process.
        can_fork = sys.platform == "linux" and threading.active_count() == 1
        context = multiprocessing.get_context("fork" if can_fork else None)
        executor = futures.ProcessPoolExecutor(workers, context, _start, (shared,))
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


def _on_part(
    name: str, function: Callable[[Any, Task], Result], whole: object, task: Task
) -> Result:
    return function(getattr(whole, name), task)
