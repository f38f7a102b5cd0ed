import os

import pytest

from refalign.search.workers import batches, run_tasks


def add(shared, task):
    return shared + task


def die(shared, task):
    return os._exit(1) if task == shared else task


def test_results_come_in_order():
    assert list(run_tasks(add, 100, range(50), 2)) == list(range(100, 150))


def test_a_dead_worker_is_an_error_and_not_a_short_result():
    with pytest.raises(ChildProcessError, match="worker died"):
        list(run_tasks(die, 5, range(10), 2))


@pytest.mark.parametrize("workers", [1, 2, 7])
def test_batches_cover_every_item_once(workers):
    sizes = [5, 1, 90, 0, 3, 3, 3, 20, 0]
    assert [k for batch in batches(sizes, workers, 10) for k in batch] == list(range(9))
