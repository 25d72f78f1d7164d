"""Remembering pure functions of immutable values by identity."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from functools import update_wrapper, wraps
from itertools import compress
from operator import is_not
from typing import Any, TypeVar, TypeVarTuple, cast

Args = TypeVarTuple("Args")
Result = TypeVar("Result")
Subject = TypeVar("Subject")
Fact = TypeVar("Fact")

MOST_REMEMBERED = 32_768


class Memory:
    """Results in two generations. One that goes unused for a whole generation is forgotten."""

    __slots__ = ("_old", "young")

    def __init__(self) -> None:
        self.young: dict[tuple[Any, ...], tuple[Any, Any]] = {}
        self._old: dict[tuple[Any, ...], tuple[Any, Any]] = {}

    def age(self) -> None:
        self.young, self._old = {}, self.young

    def learn(self, key: tuple[Any, ...], build: Callable[..., Any], args: Any) -> tuple[Any, Any]:
        # Holding the arguments keeps their addresses from being given to other objects.
        known = self._old.pop(key, None) or (build(*args), args)
        if len(self.young) >= MOST_REMEMBERED:
            self.age()
        self.young[key] = known
        return known


MEMORY = ContextVar("MEMORY", default=Memory())  # noqa: B039
"""A live table sets its own, so that no table pushes out what another has worked out."""


def reuse(build: Callable[[*Args], Result]) -> Callable[[*Args], Result]:
    """Given the very same arguments, `build` returns the very same result.

    A command changes little, so most of each view is the object that it was before, and the
    diff skips it unread. `functools.cache` would hash whole states to find that out.
    """

    def reusing(*args: Any) -> Any:
        key, memory = (build, *map(id, args)), MEMORY.get()
        return (memory.young.get(key) or memory.learn(key, build, args))[0]

    def reusing_two(a: object, b: object) -> Any:
        """The commonest cases, at half the cost."""
        key, memory = (build, id(a), id(b)), MEMORY.get()
        return (memory.young.get(key) or memory.learn(key, build, (a, b)))[0]

    def reusing_three(a: object, b: object, c: object) -> Any:
        key, memory = (build, id(a), id(b), id(c)), MEMORY.get()
        return (memory.young.get(key) or memory.learn(key, build, (a, b, c)))[0]

    chosen: Any = {2: reusing_two, 3: reusing_three}.get(build.__code__.co_argcount, reusing)
    return cast(Callable[[*Args], Result], update_wrapper(chosen, build))


def reuse_each(
    build: Callable[[Subject, Fact], Result],
) -> Callable[[Mapping[str, Subject], Mapping[str, Fact]], dict[str, Result]]:
    """`build` for each subject with its fact. Only a fact that is new is looked at again."""
    build_one = reuse(build)

    @reuse
    def last_time(_: object) -> list[tuple[Mapping[str, Fact], dict[str, Result]]]:
        return [({}, {})]

    def building(subjects: Mapping[str, Subject], facts: Mapping[str, Fact]) -> dict[str, Result]:
        kept = last_time(subjects)
        known, built = kept[0]
        changed = map(is_not, map(known.get, subjects), map(facts.get, subjects))
        if news := {
            key: result
            for key in compress(subjects, changed)
            if (result := build_one(subjects[key], facts[key])) is not built.get(key)
        }:
            built = built | news
        kept[0] = facts, built
        return built

    return building


def per_state(work_out: Callable[[Subject], Result]) -> Callable[[Subject], Result]:
    """Remembers the answer for the latest state alone, which is nearly always the one asked of."""
    latest: tuple[Any, Any] = (None, None)

    @wraps(work_out)
    def remembering(state: Subject) -> Result:
        nonlocal latest
        known = latest
        if known[0] is not state:
            known = latest = (state, work_out(state))
        result: Result = known[1]
        return result

    return remembering
