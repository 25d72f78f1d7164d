"""Secret commands leave a viewer's bytes the same, until a rule reveals something.

Two tables get the same public commands, and one gets secret commands in between. The lawful
reveals, which docs/architecture.md lists too, are kept out of the run:

- Surprise: the GM names the Surprised, as the plain table proposes them.
- Detection: the hidden creatures have a Ward that no look can meet.
- A hidden creature that acts on the scene, or on someone who is seen: these act on themselves.
"""

from contextlib import suppress

from tests.support.random_play import RandomPlay, completed, meddling, open_options, square
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.undo import Undone

QUIET_ACTIONS = ("take-cover", "move")
# These would bring a secret creature into the open, or put the party on its side.
REVEALING = {
    "change_side",
    "lend_character",
    "stage_scene",
    "set_scene",
    "show_map",
    "undo",
    "redo",
}
ON_ONE_CREATURE = {
    *("remove_character", "rename_character", "disguise_character", "deal_damage"),
    *("give_healing", "set_number", "set_mark", "award", "save_note", "size_token"),
}


class Twins:
    def __init__(self, game, seed):
        self.plain, self.busy = RandomPlay(game, seed), RandomPlay(game, seed)
        self.random, self.gm = self.busy.random, self.busy.gm
        self.plain.table.join("Cal")
        self.confidant = self.busy.table.join("Cal")
        self.steps = []
        """For each step that the busy table can undo: public, secret, or tangled."""
        self.secrets = 0

    def watchers(self, play):
        return [*play.players, play.table.spectator]

    def compare(self):
        for plain, busy in zip(self.watchers(self.plain), self.watchers(self.busy), strict=True):
            assert busy.frames[-2:] == plain.frames[-2:]
            assert len(busy.frames) == len(plain.frames)

    def public(self):
        sitter, command, _ = self.plain.choose()
        if command["type"] in REVEALING or command.get("side") == "foe" or "owner" in command:
            return
        if sitter is self.plain.gm:
            command.pop("guard", None)  # the GM's guards do follow the GM's secrets
        if command.get("hidden"):
            command["name"] = "A friend"  # an epithet is drawn from those that no lurker has
        if command["type"] == "begin_moment":
            command["surprised"] = self.plain.gm.view.get("surprise", [])
        if command["type"] == "answer_request" and "tangled" in self.steps:
            command["allow"] = False  # as in `undo`: the plain table has one step for those two
        outcomes, opens_step = [], []
        for table in (self.plain.table, self.busy.table):
            play = table.state.play
            try:
                entry = table.run(sitter.viewer, command)
                outcomes.append(entry.created)
                opens_step.append(entry.step)
            except Refused as refused:
                entry = None
                outcomes.append((refused.code, refused.message))
        assert outcomes[0] == outcomes[1]
        if entry and (undone := sum(isinstance(event, Undone) for event in entry.events)):
            del self.steps[-undone:]  # a request was granted, and secret steps went with its own
        elif len(set(opens_step)) > 1:
            self.steps.append("tangled")  # a late reaction, which a secret step kept from joining
        elif entry and entry.step:
            self.steps.append("public")
        elif self.steps and self.steps[-1] == "secret" and table.state.play is not play:
            self.steps[-1] = "tangled"  # a public answer has joined a secret step

    def undo(self):
        while self.steps and self.steps[-1] == "secret":
            self.steps.pop()
            self.quietly({"type": "undo"})
            self.compare()
        if self.steps and self.steps[-1] == "public":
            self.steps.pop()
            self.gm.do("undo")
            self.plain.gm.do("undo")

    def quietly(self, command):
        with suppress(Refused):
            # The extra field is ignored, and gives it another seed than a like public command.
            entry = self.busy.table.run(self.gm.viewer, command | {"aside": True})
            self.steps += ["secret"] * entry.step
            self.secrets += 1
            return entry.created
        return None

    @property
    def lurkers(self):
        return [c for c in self.gm.view["characters"] if c not in self.plain.gm.view["characters"]]

    def add_a_lurker(self):
        templates = [key for key, each in self.gm.view["templates"].items() if not each["playable"]]
        unseen = {self.random.choice(["hidden", "hidden", "offstage"]): True}
        template = self.random.choice([key for key in templates if "brew" in key] or templates)
        lurker = self.quietly({"type": "add_character", "template": template, **unseen})
        self.quietly({"type": "edit_sheet", "character": lurker, "ward": 99})
        if "hidden" in unseen and (shown := self.gm.view["atlas"]["shown"]):
            at = square(self.random)
            self.quietly({"type": "place", "character": lurker, "map": shown, "at": at})

    def meddle_with_a_lurker(self):
        view = self.gm.view | {"characters": {c: {} for c in self.lurkers}}
        commands = [c for c in meddling(view, self.random) if c["type"] in ON_ONE_CREATURE]
        self.quietly(self.random.choice(commands))

    def give_a_lurker_its_turn(self):
        moment = self.gm.view.get("moment")
        if not moment or moment["turn"] or moment["phase"] != "gm" or not self.lurkers:
            return
        lurker = self.random.choice(self.lurkers)
        self.quietly({"type": "take_turn", "character": lurker})
        for option in open_options(self.gm):
            if option["command"].get("action") in QUIET_ACTIONS:
                command = completed(option, self.gm.view, self.random)
                self.quietly(command | {"guard": None})
        self.quietly({"type": "end_turn", "character": lurker})

    def prepare(self):
        words = f"Secret {self.secrets}"
        template = next(iter(self.gm.view["pack"]["templates"].values()))
        homebrew = {"templates": {"lurker": template | {"name": words, "playable": False}}}
        picture = f"{self.secrets:032x}"
        self.confidant.do("save_page", title=words, text=f"![](picture:{picture})")
        unshown = self.quietly({"type": "add_map", "name": words, "columns": 9, "rows": 9})
        for command in (
            {"type": "say", "text": words, "to": self.confidant.seat},
            {"type": "roll", "expression": f"d20 # {words}", "secrecy": "gm"},
            {"type": "save_note", "title": words, "text": f"![](picture:{picture})"},
            {"type": "save_content", "content": homebrew},
            {"type": "set_picture", "kind": "templates", "id": "lurker", "picture": picture},
            {"type": "save_content", "content": {"cards": {"ace": {"name": words, "up": 1}}}},
            {"type": "set_picture", "kind": "cards", "id": "ace", "picture": picture},
            {"type": "fog", "map": unshown, "from": [0, 0], "to": [4, 4], "on": True},
            {"type": "retire_map", "map": unshown},
            {"type": "renew_invitation", "role": "player"},
        ):
            self.quietly(command)


def test_secret_play_changes_no_byte_for_players_or_spectators(game, seed):
    twins = Twins(game, seed)
    moves = {
        twins.public: 20,
        twins.undo: 1,
        twins.add_a_lurker: 1,
        twins.meddle_with_a_lurker: 3,
        twins.give_a_lurker_its_turn: 5,
        twins.prepare: 0.5,
    }
    for move in twins.random.choices(list(moves), list(moves.values()), k=250):
        move()
        twins.compare()
    assert twins.secrets > 15
    assert len(twins.plain.table.spectator.frames) > 25
