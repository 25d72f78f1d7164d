"""The one cache: results of pure functions, found by the identity of their arguments.

State is immutable and a command changes little of it, so most of a view is the object that it was
before, and the diff skips it unread. `functools.cache` would hash whole states to find that out.
The cache never changes a result, and a rule is correct without it.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import update_wrapper
from inspect import CO_VARARGS
from itertools import compress
from operator import is_not
from typing import Any, TypeVar, TypeVarTuple, cast

Args = TypeVarTuple("Args")
Result = TypeVar("Result")
Subject = TypeVar("Subject")
State = TypeVar("State")
Value = TypeVar("Value", bound=Hashable)

GENERATION_RESULTS = 32_768
LARGE_RESULTS = 3

Key = object
Known = tuple[Any, Any]
"""A result, and the arguments: holding them keeps their addresses from being given to others."""
OfPart = tuple[object, dict[Key, Known], dict[Key, Known]]
"""A part of the state, and the young and the old results that follow from it."""
Facts = tuple[object, tuple[Mapping[str, object], ...]]


class Cache:
    """One table's results. Each is forgotten after a whole generation without being used."""

    __slots__ = ("_latest", "_old", "few", "of_part", "of_state", "state", "young")

    def __init__(self) -> None:
        self.young: dict[Key, Known] = {}
        self._old: dict[Key, Known] = {}
        self.state: object = None
        self.of_state: dict[Key, Known] = {}
        """What follows from `state` as a whole. No later state would ask for it."""
        self.of_part: dict[object, OfPart] = {}
        """For each part of the state, what follows from it as it now is."""
        self.few: dict[object, dict[Key, Known]] = {}
        """For each function whose results are large, its last few."""
        self._latest: dict[object, object] = {}

    def age(self) -> None:
        self.young, self._old = {}, self.young
        parts = list(self.of_part.items())
        self.of_part = {part: (now, {}, young) for part, (now, young, _) in parts}

    def add(self, key: Key, build: Callable[..., Any], args: Any) -> Known:
        known = self._old.pop(key, None) or (self._build(build, args), args)
        self.keep(key, known)
        return known

    def add_of_state(self, key: Key, build: Callable[..., Any], args: Any) -> Known:
        known = self._build(build, args), args
        if args[0] is not self.state:
            self.state, self.of_state = args[0], {}
        self.of_state[key] = known
        return known

    def follow(self, part: object, now: object) -> OfPart:
        kept: OfPart = now, {}, {}
        self.of_part[part] = kept
        return kept

    def keep(self, key: Key, known: Known) -> None:
        if len(self.young) >= GENERATION_RESULTS:
            self.age()
        self.young[key] = known

    def recall(self, key: Key) -> Known | None:
        return self._old.pop(key, None)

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

    def add_of_state(self, key: Key, build: Callable[..., Any], args: Any) -> Known:
        return build(*args), args

    add = add_of_state

    def follow(self, part: object, now: object) -> OfPart:
        return now, {}, {}

    def keep(self, key: Key, known: Known) -> None:
        pass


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


def canonical(value: Value) -> Value:
    """One object for all the small values that are equal, so that `reuse` knows them again."""
    key, cache = (canonical, value), _current()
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


def reuse_each(
    reads: Callable[[State], Facts],
) -> Callable[
    [Callable[[State, str, Subject], Result]],
    Callable[[State, Mapping[str, Subject]], dict[str, Result]],
]:
    """Builds for each of some characters, and again only for those whose own facts have changed.

    `reads` gives what bears on them all, and the mappings that hold a fact for each.
    """

    def decorate(
        build: Callable[[State, str, Subject], Result],
    ) -> Callable[[State, Mapping[str, Subject]], dict[str, Result]]:
        def build_all(state: State, subjects: Mapping[str, Subject]) -> dict[str, Result]:
            key, cache, now = (build, id(subjects)), _current(), reads(state)
            known = cache.young.get(key) or cache.recall(key)
            if known is None or (then := known[1][1])[0] is not now[0]:
                built = {who: build(state, who, each) for who, each in subjects.items()}
            else:
                built = known[0]
                for old, new in zip(then[1], now[1], strict=True):
                    if old is not new:
                        changed = map(is_not, map(old.get, subjects), map(new.get, subjects))
                        for who in compress(subjects, changed):
                            if (result := build(state, who, subjects[who])) is not built[who]:
                                built = {**built, who: result}
            cache.keep(key, (built, (subjects, now)))
            return built

        return build_all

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

    def one(a: object) -> Any:
        key, cache = (build, id(a)), _current()
        return (cache.young.get(key) or cache.add(key, build, (a,)))[0]

    def two(a: object, b: object) -> Any:
        key, cache = (build, id(a), id(b)), _current()
        return (cache.young.get(key) or cache.add(key, build, (a, b)))[0]

    def three(a: object, b: object, c: object) -> Any:
        key, cache = (build, id(a), id(b), id(c)), _current()
        return (cache.young.get(key) or cache.add(key, build, (a, b, c)))[0]

    def many(*args: object) -> Any:
        key, cache = (build, *map(id, args)), _current()
        return (cache.young.get(key) or cache.add(key, build, args))[0]

    return {1: one, 2: two, 3: three}.get(count, many)


def _of_state(build: Callable[..., Any], count: int) -> Any:
    def alone(state: object) -> Any:
        cache = _current()
        known = cache.of_state.get(build)
        # Another thread may be at work on another state.
        if known is None or known[1][0] is not state:
            known = cache.add_of_state(build, build, (state,))
        return known[0]

    def two(state: object, a: object) -> Any:
        key, cache = (build, id(state), id(a)), _current()
        return (cache.of_state.get(key) or cache.add_of_state(key, build, (state, a)))[0]

    def three(state: object, a: object, b: object) -> Any:
        key, cache = (build, id(state), id(a), id(b)), _current()
        return (cache.of_state.get(key) or cache.add_of_state(key, build, (state, a, b)))[0]

    def many(*args: object) -> Any:
        key, cache = (build, *map(id, args)), _current()
        return (cache.of_state.get(key) or cache.add_of_state(key, build, args))[0]

    return {1: alone, 2: two, 3: three}.get(count, many)
