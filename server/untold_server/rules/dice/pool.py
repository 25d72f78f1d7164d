"""A handful of like dice, and what can be done to it: keep, drop, reroll, explode, clamp."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from untold_protocol.feed import Die
from untold_server.rules.dice.limits import MAX_EXTRA_DICE

FATE_FACES = range(-1, 2)

Entered = Callable[[range], int | None]
"""Gives the next face from a real table, for a die with these faces, while there are any."""


@dataclass
class Cup:
    """The source of faces for one roll, and what is left of its allowance of extra dice."""

    die: Callable[[int], int]
    entered: Entered
    spare: int = MAX_EXTRA_DICE

    def roll(self, faces: range) -> Die:
        face = self.entered(faces)
        return Die(len(faces), faces[self.die(len(faces)) - 1] if face is None else face)

    def spend(self) -> bool:
        self.spare -= 1
        return self.spare >= 0


@dataclass(frozen=True)
class Reach:
    """What a pool can come to: how many dice count, and their lowest and highest face."""

    fewest: int
    most: int
    low: int
    high: int


def _struck(die: Die) -> Die:
    return Die(die.sides, die.face, dropped=True)


@dataclass(frozen=True)
class Keep:
    text: str
    count: int
    highest: bool

    def apply(self, dice: list[Die], faces: range, cup: Cup) -> list[Die]:
        kept = _ranked(dice, self.highest)[: self.count]
        return [die if index in kept else _struck(die) for index, die in enumerate(dice)]

    def narrow(self, reach: Reach, faces: range) -> Reach:
        return replace(reach, fewest=self.count, most=self.count)


@dataclass(frozen=True)
class Drop:
    text: str
    count: int
    highest: bool

    def apply(self, dice: list[Die], faces: range, cup: Cup) -> list[Die]:
        dropped = _ranked(dice, self.highest)[: self.count]
        return [_struck(die) if index in dropped else die for index, die in enumerate(dice)]

    def narrow(self, reach: Reach, faces: range) -> Reach:
        return replace(reach, fewest=reach.fewest - self.count, most=reach.most - self.count)


def _ranked(dice: list[Die], highest_first: bool) -> list[int]:
    counting = [index for index, die in enumerate(dice) if not die.dropped]
    return sorted(counting, key=lambda index: dice[index].face, reverse=highest_first)


@dataclass(frozen=True)
class Reroll:
    text: str
    on: range
    once: bool

    def apply(self, dice: list[Die], faces: range, cup: Cup) -> list[Die]:
        result = []
        for die in dice:
            while not die.dropped and die.face in self.on:
                result.append(_struck(die))
                die = cup.roll(faces) if self.once or cup.spend() else self._settle(faces, cup)
                if self.once:
                    break
            result.append(die)
        return result

    def _settle(self, faces: range, cup: Cup) -> Die:
        """One roll among the faces that may stand has the same odds as rerolling for ever."""
        standing = [face for face in faces if face not in self.on]
        return Die(len(faces), standing[cup.die(len(standing)) - 1])

    def narrow(self, reach: Reach, faces: range) -> Reach:
        standing = [face for face in faces if self.once or face not in self.on]
        return replace(reach, low=standing[0], high=standing[-1])


@dataclass(frozen=True)
class Explode:
    text: str
    on: range

    def apply(self, dice: list[Die], faces: range, cup: Cup) -> list[Die]:
        result = []
        for die in dice:
            result.append(die)
            while not die.dropped and die.face in self.on and cup.spend():
                die = cup.roll(faces)
                result.append(die)
        return result

    def narrow(self, reach: Reach, faces: range) -> Reach:
        return Reach(reach.fewest, reach.most + MAX_EXTRA_DICE, faces[0], faces[-1])


@dataclass(frozen=True)
class Clamp:
    text: str
    low: int
    high: int

    def apply(self, dice: list[Die], faces: range, cup: Cup) -> list[Die]:
        """The face as it fell stays in sight, struck out, beside the one that counts."""
        result = []
        for die in dice:
            face = self.clamp(die.face)
            changed = face != die.face and not die.dropped
            result += [_struck(die), Die(die.sides, face)] if changed else [die]
        return result

    def clamp(self, face: int) -> int:
        return min(max(face, self.low), self.high)

    def narrow(self, reach: Reach, faces: range) -> Reach:
        return replace(reach, low=self.clamp(reach.low), high=self.clamp(reach.high))


Modifier = Keep | Drop | Reroll | Explode | Clamp


@dataclass(frozen=True)
class Pool:
    count: int
    faces: range
    modifiers: tuple[Modifier, ...] = ()

    @property
    def text(self) -> str:
        sides = "F" if self.faces == FATE_FACES else len(self.faces)
        return f"{self.count}d{sides}" + "".join(modifier.text for modifier in self.modifiers)

    @property
    def reach(self) -> Reach:
        reach = Reach(self.count, self.count, self.faces[0], self.faces[-1])
        for modifier in self.modifiers:
            reach = modifier.narrow(reach, self.faces)
        return reach

    @property
    def bounds(self) -> tuple[int, int]:
        reach = self.reach
        totals = [n * face for n in (reach.fewest, reach.most) for face in (reach.low, reach.high)]
        return min(totals), max(totals)

    def roll(self, cup: Cup) -> tuple[int, list[Die]]:
        dice = [cup.roll(self.faces) for _ in range(self.count)]
        for modifier in self.modifiers:
            dice = modifier.apply(dice, self.faces, cup)
        return sum(die.face for die in dice if not die.dropped), dice
