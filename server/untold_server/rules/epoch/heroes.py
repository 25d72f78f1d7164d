"""Building a hero within the table's budget, and spending the advances that the GM awards."""

from msgspec.structs import replace

from untold_protocol.epoch import heroes as commands
from untold_protocol.epoch.heroes import Gains, HeroForecast
from untold_protocol.views import Refusal
from untold_server.rules.epoch.growth import (
    AdvancesAwarded,
    AdvancesProposed,
    AdvancesSpent,
    StoryTold,
    grown,
    growth_of,
)
from untold_server.rules.epoch.hero_prices import (
    BLANK,
    KINDS,
    builder_view,
    counts,
    faults,
    price,
)
from untold_server.rules.epoch.sheet import SheetMade
from untold_server.rules.epoch.state import (
    EpochRuling,
    EpochState,
    Growth,
    Sheet,
    sheet_of,
)
from untold_server.rules.table.characters import check_may_add, introduce
from untold_server.rules.table.refusal import Refused, not_found, tidy_name
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.sight import Sight
from untold_server.rules.table.state import Character


def build_hero(ruling: EpochRuling, command: commands.BuildHero) -> None:
    """Points that are left over are kept as advances."""
    owner, setup = command.owner, ruling.state.setup
    if not ruling.sight.gm:
        if command.side or owner not in (None, ruling.actor.seat):
            raise Refused("forbidden", "Only the GM chooses a hero's player or side.")
        owner = ruling.actor.seat
    check_may_add(ruling)
    name, gains = tidy_name(command.name), _gains(command)
    left = _pay(ruling, BLANK, gains, setup.house_rules.hero_points)
    ruling.created = ruling.chance.new_id("character")
    introduce(ruling, Character(ruling.created, name, "", command.side or "party"), owner)
    sheet = replace(grown(BLANK, gains), growth=Growth(command.story.strip(), left))
    ruling.emit(SheetMade(ruling.created, sheet))


def award_advances(ruling: EpochRuling, command: commands.AwardAdvances) -> None:
    for key in dict.fromkeys(command.characters):
        had = growth_of(ruling.state, ruling.seen(key).id).advances
        if (advances := max(0, had + command.advances)) != had:
            ruling.emit(AdvancesAwarded(key, advances))


def spend_advances(ruling: EpochRuling, command: commands.SpendAdvances) -> None:
    character, gains = ruling.controlled(command.character).id, _gains(command)
    if gains == Gains():
        raise Refused("illegal_hero", "Choose something to spend the advances on.")
    spent = _spending(ruling, character, gains)
    if ruling.sight.gm or not ruling.state.setup.house_rules.approve_advances:
        ruling.emit(spent)
    else:
        ruling.emit(AdvancesProposed(character, gains))


def judge_advances(ruling: EpochRuling, command: commands.JudgeAdvances) -> None:
    character = ruling.seen(command.character)
    wish = growth_of(ruling.state, character.id).wish
    if wish is None or command.wish not in (None, wish):
        raise Refused("stale", f"{character.known_as} is no longer asking for that.")
    if command.approved:
        ruling.emit(_spending(ruling, character.id, wish))
    else:
        ruling.emit(AdvancesProposed(character.id, None))


def tell_story(ruling: EpochRuling, command: commands.TellStory) -> None:
    character, story = ruling.controlled(command.character).id, command.story.strip()
    if story != growth_of(ruling.state, character).story:
        ruling.emit(StoryTold(character, story))


def hero_forecast(
    state: EpochState, sight: Sight, command: commands.BuildHero | commands.SpendAdvances
) -> HeroForecast | None:
    setup = state.setup
    if isinstance(command, commands.BuildHero):
        points = setup.house_rules.hero_points
    elif command.character in sight.controlled:
        points = growth_of(state, command.character).advances
    else:
        return None
    gains = _gains(command)
    if _not_on_offer(state, sight, gains):
        return None
    return HeroForecast(points, price(setup.pack, setup.house_rules, gains))


def _gains(command: commands.BuildHero | commands.SpendAdvances) -> Gains:
    ward, vigor = command.ward or 0, command.vigor or 0
    if isinstance(command, commands.BuildHero):
        ward = 0 if command.ward is None else ward - BLANK.ward
        vigor = 0 if command.vigor is None else vigor - BLANK.max_vigor
    return Gains(
        {key: n for key, n in command.attributes.items() if n},
        {key: n for key, n in command.skills.items() if n},
        ward,
        vigor,
        command.items,
        tuple(dict.fromkeys(command.features)),
    )


def _spending(ruling: EpochRuling, character: str, gains: Gains) -> AdvancesSpent:
    state = ruling.state
    left = _pay(ruling, sheet_of(state, character), gains, growth_of(state, character).advances)
    if state.play.game.moment:
        ruling.require(Refusal("in_moment", "Advances are spent between Moments."))
    return AdvancesSpent(character, gains, left)


def _pay(ruling: EpochRuling, sheet: Sheet, gains: Gains, points: int) -> int:
    """The points that are left. A refusal gives every fault, one to a line."""
    pack, rules = ruling.state.setup.pack, ruling.state.setup.house_rules
    if kind := _not_on_offer(ruling.state, ruling.sight, gains):
        raise not_found(kind.removesuffix("s"))
    if found := list(faults(pack, rules, sheet, gains, points)):
        ruling.require(Refusal("illegal_hero", "\n".join(found)))
    return max(0, points - price(pack, rules, gains))


def _not_on_offer(state: EpochState, sight: Sight, gains: Gains) -> str | None:
    """The kind of the first such thing. To a player, a secret entry is one that does not exist."""
    setup = state.setup
    shelves = setup.pack if sight.gm else builder_view(setup.pack, setup.retired, setup.house_rules)
    return next((k for k in KINDS if counts(gains, k).keys() - getattr(shelves, k).keys()), None)


DECIDES: Deciders = {
    commands.BuildHero: build_hero,
    commands.AwardAdvances: award_advances,
    commands.SpendAdvances: spend_advances,
    commands.JudgeAdvances: judge_advances,
    commands.TellStory: tell_story,
}
