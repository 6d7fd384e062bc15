"""A task is a function call that has not happened yet. Equal calls have equal keys."""

import hashlib
import pickle
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from types import SimpleNamespace
from typing import Any, Generic, TypeVar

T = TypeVar("T", covariant=True)


@dataclass(frozen=True)
class Toolkit:
    """A library that is slow to start."""

    name: str
    start_cost: float
    is_large: bool = False
    """Its memory is worth freeing."""


KERAS = Toolkit("keras", 3.0, is_large=True)
SCIKIT_LEARN = Toolkit("scikit-learn", 1.0)


class Task(Generic[T]):
    """`function(*args)`, where a task among the args, or in a list among them, stands for its value.

    `cost` is a guess at the seconds it takes; it only orders the work.
    Tasks that name the same `toolkit` share a slow start-up, and so are kept on the same workers.
    """

    def __init__(
        self, function: Callable[..., T], *args: Any, cost: float = 0.05, toolkit: Toolkit | None = None
    ) -> None:
        self.function = function
        self.args = args
        self.cost = cost
        self.toolkit = toolkit

    @cached_property
    def needs(self) -> list["Task[Any]"]:
        """The tasks among the arguments."""
        return list(_tasks_in(list(self.args)))

    @cached_property
    def key(self) -> str:
        """A hash of the function and of all that goes into it."""
        digest = hashlib.sha256()
        pickler = pickle.Pickler(SimpleNamespace(write=digest.update), pickle.HIGHEST_PROTOCOL)
        # Without the memo, the bytes depend on values alone and not on which objects are shared.
        pickler.fast = True
        pickler.dump((self.function, self.arguments({need.key: need.key for need in self.needs})))
        return digest.hexdigest()

    def arguments(self, values: Mapping[str, Any]) -> list[Any]:
        """The args with each task replaced by its value, given by key."""

        def fill(argument: Any) -> Any:
            if isinstance(argument, list):
                return [fill(item) for item in argument]
            return values[argument.key] if isinstance(argument, Task) else argument

        return [fill(argument) for argument in self.args]


class Given(Task[T]):
    """A value already at hand, wrapped so that it is hashed once however many tasks use it."""

    def __init__(self, value: T) -> None:
        super().__init__(_identity, value, cost=0)
        self.value = value


def _identity(value: Any) -> Any:
    return value


def _tasks_in(argument: Any) -> Iterator[Task[Any]]:
    if isinstance(argument, Task):
        yield argument
    elif isinstance(argument, list):
        for item in argument:
            yield from _tasks_in(item)
