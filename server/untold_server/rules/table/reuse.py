"""Remembering pure functions of immutable values by identity."""

from collections.abc import Callable
from functools import update_wrapper, wraps
from typing import Any, TypeVar, TypeVarTuple, cast

Args = TypeVarTuple("Args")
Result = TypeVar("Result")
Subject = TypeVar("Subject")

GENERATION_SIZE = 4096


def reuse(build: Callable[[*Args], Result]) -> Callable[[*Args], Result]:
    """Given the very same arguments, `build` returns the very same result.

    A command changes little, so most of each view is the object that it was before, and the
    diff skips it unread. `functools.cache` would hash whole states to find that out.
    """
    young: dict[tuple[int, ...], tuple[Result, Any]] = {}
    old: dict[tuple[int, ...], tuple[Result, Any]] = {}

    def learn(key: tuple[int, ...], args: Any) -> tuple[Result, Any]:
        nonlocal young, old
        # Holding the arguments keeps their addresses from being given to other objects.
        known = old.get(key) or (build(*args), args)
        if len(young) >= GENERATION_SIZE:
            young, old = {}, young
        young[key] = known
        return known

    def reusing(*args: Any) -> Result:
        key = tuple(map(id, args))
        return (young.get(key) or learn(key, args))[0]

    def reusing_two(first: object, second: object) -> Result:
        """The commonest case, at half the cost."""
        key = (id(first), id(second))
        return (young.get(key) or learn(key, (first, second)))[0]

    chosen: Callable[..., Result] = reusing_two if build.__code__.co_argcount == 2 else reusing
    update_wrapper(chosen, build)
    return cast(Callable[[*Args], Result], chosen)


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
