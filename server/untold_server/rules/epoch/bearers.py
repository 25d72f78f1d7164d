"""What works by itself for a character: its features, conditions and items, in that order."""

from untold_protocol.epoch.pack import EpochPack, Trait
from untold_server.rules.effects.bearers import Bearers, Bearing, bearers_among, bearing_of
from untold_server.rules.effects.state import Source
from untold_server.rules.epoch.state import EpochState, Sheet


def bearers(state: EpochState) -> Bearers:
    return bearers_among(state.play.game.sheets, state.setup.pack, _read)


def sources_on(pack: EpochPack, sheet: Sheet) -> tuple[Source, ...]:
    return bearing_of(sheet, pack, _read).sources


def _read(sheet: Sheet, pack: EpochPack) -> Bearing:
    """The Down have no aura, and what one aura gives spreads no other."""
    held = tuple([key for key, until in sheet.conditions.items() if until == "aura"])
    sources, auras = [], []
    for kind in ("features", "conditions", "items"):
        for key in getattr(sheet, kind):
            trait: Trait = getattr(pack, kind)[key]
            if trait.triggers:
                sources.append(Source(kind, key))
            if trait.aura and not (sheet.down or (kind == "conditions" and key in held)):
                auras.append((trait.aura, trait.aura.condition))
    return Bearing(tuple(sources), tuple(auras), held)
