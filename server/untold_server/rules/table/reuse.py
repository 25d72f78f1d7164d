"""The one cache: results of pure functions, found by the identity of their arguments.

State is immutable and a command changes little of it, so most of a view is the object that it was
before, and the diff skips it unread. `functools.cache` would hash whole states to find that out.
The cache never changes a result, and a rule is correct without it.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import update_wrapper
from inspect import CO_VARARGS
from typing import Any, TypeVar, TypeVarTuple, cast

Args = TypeVarTuple("Args")
Result = TypeVar("Result")
Subject = TypeVar("Subject")
Value = TypeVar("Value")

GENERATION_RESULTS = 32_768
LARGE_RESULTS = 3
COMPARED = (tuple, frozenset)
"""One of these that comes out as it did last time is that object, so that its users hit."""

Key = object
Known = tuple[Any, Any]
"""A result, and the arguments: holding them keeps their addresses from being given to others."""
OfPart = tuple[object, dict[Key, Known], dict[Key, Known]]
"""A part of the state, and the young and the old results that follow from it."""


class Cache:
    """One table's results. Each is forgotten after a whole generation without being used."""

    __slots__ = ("few", "latest", "of_part", "of_state", "old", "state", "young")

    def __init__(self) -> None:
        self.young: dict[Key, Known] = {}
        self.old: dict[Key, Known] = {}
        self.state: object = None
        self.of_state: dict[Key, Known] = {}
        """What follows from `state` as a whole. No later state would ask for it."""
        self.of_part: dict[object, OfPart] = {}
        """For each part of the state, what follows from it as it now is."""
        self.few: dict[object, dict[Key, Known]] = {}
        """For each function whose results are large, its last few."""
        self.latest: dict[object, Any] = {}
        """By function, for those that may give the same again."""

    def age(self) -> None:
        self.young, self.old = {}, self.young
        parts = list(self.of_part.items())
        self.of_part = {part: (now, {}, young) for part, (now, young, _) in parts}

    def add(self, key: Key, build: Callable[..., Any], args: Any) -> Known:
        if (known := self.old.pop(key, None)) is None:
            result = build(*args)
            known = self._as_before(build, result) if type(result) in COMPARED else result, args
        if len(self.young) >= GENERATION_RESULTS:
            self.age()
        self.young[key] = known
        return known

    def add_of_state(self, key: Key, build: object, result: Any, args: Any) -> Known:
        known = self._as_before(build, result) if type(result) in COMPARED else result, args
        if args[0] is not self.state:
            self.state, self.of_state = args[0], {}
        self.of_state[key] = known
        return known

    def follow(self, part: object, now: object) -> OfPart:
        kept: OfPart = now, {}, {}
        self.of_part[part] = kept
        return kept

    def revise(self, build: Callable[..., Any], args: Any) -> Any:
        self.latest[build] = result = build(self.latest.get(build), *args)
        return result

    def _as_before(self, build: object, result: object) -> Any:
        if (latest := self.latest.get(build)) == result:
            return latest
        self.latest[build] = result
        return result


class NoCache(Cache):
    """Keeps nothing. The tests compare views with it and without."""

    def add(self, key: Key, build: Callable[..., Any], args: Any) -> Known:
        return build(*args), args

    def add_of_state(self, key: Key, build: object, result: Any, args: Any) -> Known:
        return result, args

    def follow(self, part: object, now: object) -> OfPart:
        return now, {}, {}

    def revise(self, build: Callable[..., Any], args: Any) -> Any:
        return build(None, *args)


_CACHE = ContextVar("cache", default=Cache())  # noqa: B039
_current = _CACHE.get


@contextmanager
def using(cache: Cache) -> Iterator[Cache]:
    """A live table uses its own, so that no table pushes out what another has worked out."""
    token = _CACHE.set(cache)
    try:
        yield cache
    finally:
        _CACHE.reset(token)


def reuse(build: Callable[[*Args], Result]) -> Callable[[*Args], Result]:
    """Given the very same arguments, gives the very same result.

    If the first is named `state`, the result is kept only until another state is asked about.
    """
    code = build.__code__
    count = 0 if code.co_flags & CO_VARARGS else code.co_argcount
    lookups = _of_state if code.co_varnames[:1] == ("state",) else _of_values
    return cast(Callable[[*Args], Result], update_wrapper(lookups(build, count), build))


def canonical(value: Value, known_by: Hashable = None) -> Value:
    """One object for all the small values that are equal, so that `reuse` knows them again.

    One that cannot be hashed must be `known_by` something that can.
    """
    key, cache = (canonical, known_by or value), _current()
    known: Value = (cache.young.get(key) or cache.add(key, _itself, (value,)))[0]
    return known


def _itself(value: object) -> object:
    return value


def reuse_while(
    part: Callable[[Any], object],
) -> Callable[[Callable[[Subject, *Args], Result]], Callable[[Subject, *Args], Result]]:
    """For a function of the state that reads only `part` of it, and so outlasts other changes.

    `part` must give the very same object for as long as that part is the same.
    """

    def decorate(build: Callable[[Subject, *Args], Result]) -> Callable[[Subject, *Args], Result]:
        def look_up(state: Any, *args: Any) -> Any:
            now, cache = part(state), _current()
            kept, key = cache.of_part.get(part), (build, *map(id, args))
            if kept is None or kept[0] is not now:
                kept = cache.follow(part, now)
            if (known := kept[1].get(key)) is None:
                old = kept[2].pop(key, None)
                known = kept[1][key] = old or (build(state, *args), args)
                if len(kept[1]) >= GENERATION_RESULTS:
                    cache.age()
            return known[0]

        return cast(Callable[[Subject, *Args], Result], update_wrapper(look_up, build))

    return decorate


def revising(build: Callable[[Result | None, *Args], Result]) -> Callable[[*Args], Result]:
    """`build` is first given its last result, if there is one, to keep what still holds of it."""

    def revise(*args: Any) -> Any:
        return _current().revise(build, args)

    return cast(Callable[[*Args], Result], revise)


def reuse_latest(build: Callable[[*Args], Result]) -> Callable[[*Args], Result]:
    """For results that are too large to keep by the thousand."""

    def look_up(*args: Any) -> Any:
        key, kept = tuple(map(id, args)), _current().few.setdefault(build, {})
        known = kept.pop(key, None)
        known = kept[key] = known or (build(*args), args)
        for stale in list(kept)[:-LARGE_RESULTS]:
            kept.pop(stale, None)
        return known[0]

    return cast(Callable[[*Args], Result], update_wrapper(look_up, build))


def _of_values(build: Callable[..., Any], count: int) -> Any:
    """Spelling out the commonest counts halves the cost of a hit."""

    def one(a: object) -> Any:
        key, cache = (build, id(a)), _current()
        return (cache.young.get(key) or cache.add(key, build, (a,)))[0]

    def two(a: object, b: object) -> Any:
        key, cache = (build, id(a), id(b)), _current()
        return (cache.young.get(key) or cache.add(key, build, (a, b)))[0]

    def three(a: object, b: object, c: object) -> Any:
        key, cache = (build, id(a), id(b), id(c)), _current()
        return (cache.young.get(key) or cache.add(key, build, (a, b, c)))[0]

    def four(a: object, b: object, c: object, d: object) -> Any:
        key, cache = (build, id(a), id(b), id(c), id(d)), _current()
        return (cache.young.get(key) or cache.add(key, build, (a, b, c, d)))[0]

    def five(a: object, b: object, c: object, d: object, e: object) -> Any:
        key, cache = (build, id(a), id(b), id(c), id(d), id(e)), _current()
        return (cache.young.get(key) or cache.add(key, build, (a, b, c, d, e)))[0]

    def many(*args: object) -> Any:
        key, cache = (build, *map(id, args)), _current()
        return (cache.young.get(key) or cache.add(key, build, args))[0]

    return {1: one, 2: two, 3: three, 4: four, 5: five}.get(count, many)


def _of_state(build: Callable[..., Any], count: int) -> Any:
    def alone(state: object) -> Any:
        cache = _current()
        known = cache.of_state.get(build)
        # Another thread may be at work on another state.
        if known is None or known[1][0] is not state:
            known = cache.add_of_state(build, build, build(state), (state,))
        return known[0]

    def two(state: object, a: object) -> Any:
        key, cache = (build, id(state), id(a)), _current()
        known = cache.of_state.get(key)
        return (known or cache.add_of_state(key, build, build(state, a), (state, a)))[0]

    def three(state: object, a: object, b: object) -> Any:
        key, cache = (build, id(state), id(a), id(b)), _current()
        known = cache.of_state.get(key)
        return (known or cache.add_of_state(key, build, build(state, a, b), (state, a, b)))[0]

    def many(*args: object) -> Any:
        key, cache = (build, *map(id, args)), _current()
        return (cache.of_state.get(key) or cache.add_of_state(key, build, build(*args), args))[0]

    return {1: alone, 2: two, 3: three}.get(count, many)
