"""The actions that a character has, and the variants of them that are open to it now."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol.epoch.pack import Action, EpochPack, Occasion
from untold_protocol.views import Refusal
from untold_server.rules.epoch.detection import detections
from untold_server.rules.epoch.sheet import kit, special_actions
from untold_server.rules.epoch.state import EpochState, Sheet, sheet_of
from untold_server.rules.epoch.variant import Variant, label_of, variants_for
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.state import Character


def uses_key(action_id: str) -> str:
    return f"actions/{action_id}"


def known_actions(state: EpochState, character: Character) -> dict[str, Action]:
    return _known(state.setup.pack, state.setup.retired, kit(sheet_of(state, character.id)))


def open_variants(state: EpochState, character: Character) -> list[Variant]:
    """Every way to every action that this character has, and that is legal here."""
    return _with_detections(state, character, usual_variants(state, character))


def variants_of(state: EpochState, character: Character, action_id: str) -> list[Variant]:
    """Never empty, and the best bonus comes first."""
    variants = [
        variant for variant in usual_variants(state, character) if variant.action_id == action_id
    ]
    if not variants:
        sheet = kit(sheet_of(state, character.id))
        variants = variants_for(state.setup.pack, sheet, action_id, state.play.game.occasion)
    return _with_detections(state, character, variants)


def usual_variants(state: EpochState, character: Character) -> list[Variant]:
    setup, game = state.setup, state.play.game
    return _repertoire(setup.pack, setup.retired, kit(game.sheets[character.id]), game.occasion)


def answers_to(variant: Variant, choice: str) -> bool:
    """A choice names a mode, an item, a kind of weapon or an attribute, in any letter case."""
    if choice == variant.choice or choice in variant.ids:
        return True
    words = [*variant.ids, *variant.names, variant.attribute or ""]
    if variant.action.uses not in (None, "item"):
        words.append("ranged" if variant.ranged else "melee")
    return choice.casefold() in (word.casefold() for word in words)


def lacking(state: EpochState, character: Character, variant: Variant) -> Refusal | None:
    need = variant.action.needs
    if (
        need is None
        or need.moment not in (None, state.play.game.occasion)
        or need.condition in sheet_of(state, character.id).conditions
    ):
        return variant.lack
    return Refusal(
        "needs_condition", f"Be {state.setup.pack.conditions[need.condition].name} first."
    )


@reuse
def _known(pack: EpochPack, retired: frozenset[str], sheet: Sheet) -> dict[str, Action]:
    special = special_actions(pack, sheet)
    return {
        key: action
        for key, action in pack.actions.items()
        if (action.everyone or key in special) and f"actions/{key}" not in retired
    }


@reuse
def _repertoire(
    pack: EpochPack, retired: frozenset[str], sheet: Sheet, occasion: Occasion
) -> list[Variant]:
    known = _known(pack, retired, sheet)
    legal = [key for key, action in known.items() if occasion in action.moments]
    # A Moment's own actions come before those that it shares.
    legal.sort(key=lambda key: not {occasion, "outside"}.issuperset(known[key].moments))
    return [variant for key in legal for variant in variants_for(pack, sheet, key, occasion)]


def _with_detections(
    state: EpochState, character: Character, variants: list[Variant]
) -> list[Variant]:
    found: list[Variant] = []
    for variant in variants:
        if variant.shares:
            found += _sharing(state, character, variant)
        else:
            found.append(variant)
    return found


def _sharing(state: EpochState, character: Character, variant: Variant) -> Iterator[Variant]:
    """A way for each Detection that there is to share."""
    known = detections(state, character)
    if not known:
        yield replace(variant, lack=Refusal("nothing_detected", "You have Detected nobody."))
    for enemy in known:
        ids, names = (*variant.ids, enemy.id), (*variant.names, enemy.known_as)
        yield replace(
            variant,
            ids=ids,
            names=names,
            label=label_of(variant.action, names),
            pointed_out=enemy.id,
        )
