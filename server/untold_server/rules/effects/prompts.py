"""A trigger that asks first. Its prompt is part of play, so it outlasts a restart."""

from collections.abc import Callable, Iterator

from untold_protocol.commands import Decline, React
from untold_protocol.views import Refusal
from untold_server.rules.effects.entries import entry_at
from untold_server.rules.effects.state import Firing, Prompt, ongoing, with_ongoing
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import Item
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.ruling import AnyRuling
from untold_server.rules.table.sight import controllers
from untold_server.rules.table.state import AnyState
from untold_server.rules.table.telling import form, tell


class PromptOpened(TableEvent, frozen=True, tag="prompt_opened"):
    prompt: Prompt

    def evolve(self, state: AnyState) -> AnyState:
        return with_ongoing(state, prompts=(*ongoing(state).prompts, self.prompt))

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        firing = self.prompt.firing
        name = entry_at(after.setup.pack, firing.source).name
        text = f"{after.known_as(firing.bearer)} may react with {name}."
        yield tell(form(text, firing.bearer, to=controllers(after, firing.bearer), kind="turn"))


class PromptClosed(TableEvent, frozen=True, tag="prompt_closed"):
    id: str

    def evolve(self, state: AnyState) -> AnyState:
        rest = tuple(prompt for prompt in ongoing(state).prompts if prompt.id != self.id)
        return with_ongoing(state, prompts=rest)


def ask(ruling: AnyRuling, firing: Firing, holds: bool) -> None:
    """A later chance at the same reaction takes the place of the earlier."""
    close_prompts(ruling, lambda p: (p.firing.link, p.firing.other) == (firing.link, firing.other))
    key = ruling.chance.new_id(f"prompt for {firing.bearer}")
    ruling.emit(PromptOpened(Prompt(key, firing, holds)))


def close_prompts(ruling: AnyRuling, which: Callable[[Prompt], bool] = lambda _: True) -> None:
    for prompt in ongoing(ruling.state).prompts:
        if which(prompt):
            ruling.emit(PromptClosed(prompt.id))


def awaits_reaction(state: AnyState) -> Refusal | None:
    for prompt in ongoing(state).prompts:
        if prompt.holds:
            return Refusal("prompt_open", "Play is waiting for a reaction.")
    return None


def answered(ruling: AnyRuling, command: React | Decline) -> Firing:
    """Closes the prompt. If play has gone on since it opened, its answer is a step of its own."""
    who, steps = ruling.controlled(command.character).id, ruling.state.history.undo
    own = (prompt for prompt in ongoing(ruling.state).prompts if prompt.firing.bearer == who)
    prompt = next((prompt for prompt in own if prompt.id == command.prompt), None)
    if prompt is None:
        raise Refused("stale", "That chance to react has passed, so nothing was done.")
    fresh = bool(steps) and prompt not in steps[-1].play.game.effects.prompts
    ruling.joins_step = prompt.holds or fresh
    ruling.emit(PromptClosed(prompt.id))
    return prompt.firing
