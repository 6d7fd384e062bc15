"""Runs a graph of tasks on workers: longest chains first, each task once."""

from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from reportgen.tasks.cache import Cache
from reportgen.tasks.graph import Given, Task, Toolkit
from reportgen.tasks.workers import execute

T = TypeVar("T")

Progress = Callable[[str, int, int], None]
"""(stage, tasks finished, tasks in all)"""


@dataclass(frozen=True)
class Failure:
    """Why a task has no value. Only `kind` may go into a report: a message can hold paths or data."""

    kind: str
    message: str


WORKER_DIED = Failure("WorkerDied", "its worker process died")


class Runner:
    """Remembers every value that it has computed, so that later stages reuse them."""

    def __init__(
        self, workers: Sequence[Executor], cache: Cache | None = None, progress: Progress = lambda *_: None
    ) -> None:
        self.workers = workers
        self.cache = cache
        self.progress = progress
        self.values: dict[str, Any] = {}
        self.unsaved: set[str] = set()
        self.loaded: dict[Toolkit, set[int]] = {}
        """The workers on which each toolkit has started."""

    def run(self, stage: str, goals: Collection[Task[Any]]) -> None:
        """Compute the goals and whatever they need. Only the goals are cached."""
        wanted = {goal.key for goal in goals}
        self._save(wanted)
        waiting = self._plan(goals)
        total = len(waiting)
        busy: dict[Future[Any], tuple[int, Task[Any]]] = {}
        while waiting or busy:
            ready = self._ready(waiting)
            for worker in sorted(set(range(len(self.workers))) - {worker for worker, _ in busy.values()}):
                if task := self._pick(ready, worker):
                    ready.remove(task)
                    del waiting[task.key]
                    future = self.workers[worker].submit(execute, task.function, *task.arguments(self.values))
                    busy[future] = worker, task
            self.progress(stage, total - len(waiting) - len(busy), total)
            for future in wait(busy, return_when=FIRST_COMPLETED).done:
                _, task = busy.pop(future)
                self.values[task.key] = _outcome_of(future)
                self.unsaved.add(task.key)
                self._save(wanted & {task.key})

    def outcome(self, task: Task[T]) -> T | Failure:
        """The value or the failure of a task that has been run."""
        outcome: T | Failure = self.values[task.key]
        return outcome

    def retried(self, task: Task[T]) -> T | Failure:
        """Like `outcome`, but a task that lost its worker gets one more try."""
        if self.outcome(task) is WORKER_DIED:
            self._forget_deaths(task)
            self.run("Retrying", [task])
        return self.outcome(task)

    def value(self, task: Task[T]) -> T:
        """The value of a task that the run cannot do without."""
        outcome = self.retried(task)
        if isinstance(outcome, Failure):
            raise RuntimeError(f"{task.function.__name__} failed: {outcome.message}")
        return outcome

    def unload_toolkits(self) -> None:
        """End the local workers that hold a large toolkit. They start again when needed."""
        for worker in {
            each for toolkit, workers in self.loaded.items() if toolkit.is_large for each in workers
        }:
            self.workers[worker].shutdown()
        self.loaded.clear()

    def _save(self, keys: set[str]) -> None:
        for key in keys & self.unsaved:
            self.unsaved.remove(key)
            if self.cache and not isinstance(self.values[key], Failure):
                self.cache.store(key, self.values[key])

    def _forget_deaths(self, task: Task[Any]) -> None:
        if self.values.get(task.key) is WORKER_DIED:
            del self.values[task.key]
            for need in task.needs:
                self._forget_deaths(need)

    def _plan(self, goals: Iterable[Task[Any]]) -> dict[str, Task[Any]]:
        """The tasks without a value yet, those with the most work waiting behind them first."""
        tasks: dict[str, Task[Any]] = {}
        chain: dict[str, float] = {}

        def visit(task: Task[Any], behind: float) -> None:
            if isinstance(task, Given):
                self.values[task.key] = task.value
            elif self.cache and task.key not in self.values and task.key not in tasks:
                with suppress(KeyError):
                    self.values[task.key] = self.cache.load(task.key)
            if task.key not in self.values and behind + task.cost > chain.get(task.key, -1):
                tasks[task.key], chain[task.key] = task, behind + task.cost
                for need in task.needs:
                    visit(need, chain[task.key])

        for goal in goals:
            visit(goal, 0)
        return dict(sorted(tasks.items(), key=lambda item: -chain[item[0]]))

    def _ready(self, waiting: dict[str, Task[Any]]) -> list[Task[Any]]:
        """The waiting tasks that can start. One that needs a failed task fails with it, here."""
        ready = []
        for task in list(waiting.values()):
            if all(need.key in self.values for need in task.needs):
                inputs = (self.values[need.key] for need in task.needs)
                if failure := next((value for value in inputs if isinstance(value, Failure)), None):
                    self.values[waiting.pop(task.key).key] = failure
                else:
                    ready.append(task)
        return ready

    def _pick(self, ready: list[Task[Any]], worker: int) -> Task[Any] | None:
        """The most urgent task for this worker, which starts a toolkit only where that pays."""
        # What it alone can do comes first, or the others would have to wait for that at the end.
        own = [task for task in ready if task.toolkit and self.loaded.get(task.toolkit) == {worker}]
        for task in own or ready:
            if task.toolkit is None:
                return task
            workers = self.loaded.setdefault(task.toolkit, set())
            backlog = sum(other.cost for other in ready if other.toolkit == task.toolkit)
            if worker in workers or backlog >= task.toolkit.start_cost * len(workers) * 2:
                workers.add(worker)
                return task
        return None


def _outcome_of(future: Future[Any]) -> Any:
    error = future.exception()
    if error is None:
        return future.result()
    if isinstance(error, BrokenExecutor):
        return WORKER_DIED
    return Failure(type(error).__name__, f"{type(error).__name__}: {error}".splitlines()[0])
