"""There are no hit points. Damage comes off total UP, until the Race Card cannot be paid for."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol import feed
from untold_protocol.untold.pack import Damage
from untold_protocol.untold.views import Fate
from untold_server.rules.effects.defences import drops_below_half, soften
from untold_server.rules.effects.words import damage_of
from untold_server.rules.table.item import GM_ONLY, Form, Item
from untold_server.rules.table.telling import form, tell
from untold_server.rules.untold.cards import is_race
from untold_server.rules.untold.cues import cue
from untold_server.rules.untold.numbers import numbers_of
from untold_server.rules.untold.roster import health
from untold_server.rules.untold.secrecy import is_creature
from untold_server.rules.untold.state import Ruling, Sheet, SheetEvent, State, sheet_of


class Damaged(SheetEvent, frozen=True, tag="damaged"):
    amount: int
    by: str | None = None
    mag: int | None = None
    vit: int = 0
    piercing: bool = False
    damage: int | None = None
    """All that the sheet now carries. An entry without it means as much as the total UP allows."""
    kind: str | None = None
    softened: tuple[feed.Part, ...] = ()
    """What its kind and a shield changed, after VIT."""
    boosted: int = 0
    """How much of the MAG came from Boost."""

    def change(self, sheet: Sheet) -> Sheet:
        if self.damage is None:
            return replace(sheet, damage=min(sheet.total_up, sheet.damage + self.amount))
        return replace(sheet, damage=self.damage)

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        target, name = self.character, after.known_as(self.character)
        takes = f"{name} takes {self.amount} {damage_of(self.kind)}"
        drop = f"{sheet_of(before, target).up} to {sheet_of(after, target).up} UP"
        whole = self._forms(f"{takes}{self._arithmetic()}: {drop}.", worked=True)
        if not is_creature(after, target):
            yield tell(*whole)
            return
        if after.setup.house_rules.open_damage:
            public = self._forms(f"{takes}.")
        else:
            public = [form(f"{name} is struck with MAG {self.mag}.", target)] if self.mag else []
        yield tell(replace(whole[0], to=GM_ONLY), *public)

    def _forms(self, text: str, worked: bool = False) -> list[Form]:
        """With the attacker, and without it or its Boost for those who cannot see it."""
        target, sums = self.character, self._working(0) if worked else ()
        plain = form(text, target, sums=sums, damage=feed.Damage(target, self.amount))
        if self.by is None or self.by == target:
            return [plain]
        dealt = feed.Damage(target, self.amount, self.by)
        sums = self._working(self.boosted) if worked and self.boosted else sums
        return [form(text, self.by, target, sums=sums, damage=dealt), plain]

    @property
    def _past_vit(self) -> int:
        return self.amount - sum(part.value for part in self.softened)

    def _arithmetic(self) -> str:
        steps = [f"{part.label} {part.value:+}".replace("-", "−") for part in self.softened]
        if self.mag is not None:
            worked = f"{self.mag} − {self.vit}{'/2' if self.piercing else ''}"
            steps.insert(
                0, f"{worked} = {self._past_vit}" if self._past_vit else f"{worked} leaves none"
            )
        return f" ({', '.join(steps)})" if steps else ""

    def _working(self, boosted: int) -> tuple[feed.Sum, ...]:
        if self.mag is None:
            parts: tuple[feed.Part, ...] = (feed.Part("Dealt", self._past_vit),)
        else:
            soak = feed.Part("Half VIT" if self.piercing else "VIT", self._past_vit - self.mag)
            boost = [feed.Part("Boost", boosted)] if boosted else []
            parts = (feed.Part("MAG", self.mag - boosted), *boost, soak)
        parts += self.softened
        return (feed.Sum("Damage", self.amount, parts),) if len(parts) > 1 else ()


class Fell(SheetEvent, frozen=True, tag="fell"):
    fate: Fate
    deck: tuple[str, ...]

    def change(self, sheet: Sheet) -> Sheet:
        return replace(sheet, fate=self.fate, deck=self.deck, active=(), dropped=(), work=None)

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        does = "dies" if self.fate == "dead" else "is knocked out"
        yield tell(form(f"{after.known_as(self.character)} {does}.", self.character))


class Rose(SheetEvent, frozen=True, tag="rose"):
    def change(self, sheet: Sheet) -> Sheet:
        return replace(sheet, fate=None)

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        yield tell(form(f"{after.known_as(self.character)} is back on their feet.", self.character))


class WorkBroken(SheetEvent, frozen=True, tag="work_broken"):
    def change(self, sheet: Sheet) -> Sheet:
        return replace(sheet, work=None)

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        text = f"{after.known_as(self.character)}'s Extended action is broken off."
        yield tell(form(text, self.character))


def past_vit(mag: int, vit: int, piercing: bool) -> int:
    """VIT is summed first and then halved, rounding down. A hit never heals."""
    return max(0, mag - (vit // 2 if piercing else vit))


def strike(ruling: Ruling, by: str, target: str, effect: Damage, boost: int) -> int:
    vit, boosted = numbers_of(ruling.state, target).bonuses["vit"], effect.per_boost * boost
    mag, piercing = effect.mag + boosted, effect.piercing
    amount = past_vit(mag, vit, piercing)
    return hurt(
        ruling, Damaged(target, amount, by, mag, vit, piercing, kind=effect.kind, boosted=boosted)
    )


def hurt(ruling: Ruling, damaged: Damaged) -> int:
    """Gives the damage dealt. UP stops at 0."""
    victim, cards = damaged.character, ruling.state.setup.pack.cards
    sheet = sheet_of(ruling.state, victim)
    parts = soften(
        ruling, victim, damaged.amount, damaged.kind, [cards[key] for key in sheet.borne]
    )
    amount = damaged.amount + sum(part.value for part in parts)
    lost = min(amount, sheet.up)
    ruling.emit(replace(damaged, amount=amount, softened=parts, damage=sheet.damage + lost))
    if amount and sheet.work:
        ruling.emit(WorkBroken(victim))
    if drops_below_half(sheet.up, sheet.up - lost, sheet.total_up):
        cue(ruling, "below_half", victim)
    return amount


def can_stand(state: State, character: str) -> bool:
    return character not in health(state).unable


def settle_fates(ruling: Ruling) -> None:
    """The Race or Minion Card goes last, and the character with it. Healing wakes no dead."""
    setup, now = ruling.state.setup, health(ruling.state)
    for character in now.unable:
        if not (sheet := sheet_of(ruling.state, character)).fate:
            cue(ruling, "down", character)
            race = tuple(card for card in sheet.deck if is_race(setup.pack.cards[card]))
            ruling.emit(
                Fell(character, "knocked_out" if setup.house_rules.knock_out else "dead", race)
            )
    for character, fate in now.fates:
        if fate == "knocked_out" and character not in now.unable:
            ruling.emit(Rose(character))
