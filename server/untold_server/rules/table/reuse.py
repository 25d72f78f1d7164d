"""The one cache: results of pure functions, found by the identity of their arguments.

State is immutable and a command changes little of it, so most of a view is the object that it was
before, and the diff skips it unread. `functools.cache` would hash whole states to find that out.
The cache never changes a result, and a rule is correct without it.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import update_wrapper
from inspect import CO_VARARGS
from typing import Any, TypeVar, TypeVarTuple, cast

Args = TypeVarTuple("Args")
Result = TypeVar("Result")
Subject = TypeVar("Subject")

GENERATION_RESULTS = 32_768
LARGE_RESULTS = 3

Key = object
Known = tuple[Any, Any]
"""A result, and the arguments: holding them keeps their addresses from being given to others."""


class Cache:
    """One table's results. Each is forgotten after a whole generation without being used."""

    __slots__ = ("_latest", "_old", "few", "of_state", "state", "young")

    def __init__(self) -> None:
        self.young: dict[Key, Known] = {}
        self._old: dict[Key, Known] = {}
        self.state: object = None
        self.of_state: dict[Key, Known] = {}
        """What follows from `state` as a whole. No later state would ask for it."""
        self.few: dict[object, dict[Key, Known]] = {}
        """For each function whose results are large, its last few."""
        self._latest: dict[object, object] = {}

    def age(self) -> None:
        self.young, self._old = {}, self.young

    def add(self, key: Key, build: Callable[..., Any], args: Any, held: Any) -> Known:
        known = self._old.pop(key, None) or (self._build(build, args), held)
        if len(self.young) >= GENERATION_RESULTS:
            self.age()
        self.young[key] = known
        return known

    def add_of_state(self, key: Key, build: Callable[..., Any], args: Any) -> Known:
        known = self._build(build, args), args
        if args[0] is not self.state:
            self.state, self.of_state = args[0], {}
        self.of_state[key] = known
        return known

    def _build(self, build: Callable[..., Any], args: Any) -> Any:
        """A collection that comes out as it did last time is that object, so its users hit."""
        result = build(*args)
        if type(result) is tuple or type(result) is frozenset:
            if (latest := self._latest.get(build)) == result:
                return latest
            self._latest[build] = result
        return result


class NoCache(Cache):
    """Keeps nothing. The tests compare views with it and without."""

    def add(self, key: Key, build: Callable[..., Any], args: Any, held: Any) -> Known:
        return build(*args), held

    def add_of_state(self, key: Key, build: Callable[..., Any], args: Any) -> Known:
        return build(*args), args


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


per_state = reuse


def reuse_while(
    part: Callable[[Any], object],
) -> Callable[[Callable[[Subject, *Args], Result]], Callable[[Subject, *Args], Result]]:
    """For a function of the state that reads only `part` of it, and so outlasts other changes."""

    def decorate(build: Callable[[Subject, *Args], Result]) -> Callable[[Subject, *Args], Result]:
        def look_up(state: Any, *args: Any) -> Any:
            read, cache = part(state), _current()
            key = (build, id(read), *map(id, args))
            return (cache.young.get(key) or cache.add(key, build, (state, *args), (read, args)))[0]

        return cast(Callable[[Subject, *Args], Result], update_wrapper(look_up, build))

    return decorate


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

    def two(a: object, b: object) -> Any:
        key, cache = (build, id(a), id(b)), _current()
        return (cache.young.get(key) or cache.add(key, build, (a, b), (a, b)))[0]

    def three(a: object, b: object, c: object) -> Any:
        key, cache = (build, id(a), id(b), id(c)), _current()
        return (cache.young.get(key) or cache.add(key, build, (a, b, c), (a, b, c)))[0]

    def many(*args: object) -> Any:
        key, cache = (build, *map(id, args)), _current()
        return (cache.young.get(key) or cache.add(key, build, args, args))[0]

    return {2: two, 3: three}.get(count, many)


def _of_state(build: Callable[..., Any], count: int) -> Any:
    def alone(state: object) -> Any:
        cache = _current()
        known = cache.of_state.get(build)
        # Another thread may be at work on another state.
        if known is None or known[1][0] is not state:
            known = cache.add_of_state(build, build, (state,))
        return known[0]

    def many(*args: object) -> Any:
        key, cache = (build, *map(id, args)), _current()
        return (cache.of_state.get(key) or cache.add_of_state(key, build, args))[0]

    return alone if count == 1 else many
