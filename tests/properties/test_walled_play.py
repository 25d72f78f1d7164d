"""The properties of views, options and undo, while walls, doors and lights keep changing."""

from tests.support.random_play import RandomPlay, completed, open_options, square
from untold_protocol.measuring import AskReach
from untold_server.rules.table.maps.measuring import reach
from untold_server.rules.table.sight import sight_of


class WalledPlay(RandomPlay):
    def __init__(self, game, seed):
        super().__init__(game, 2 * seed + 1, meddles=0.2)
        self.map = self.gm.view["atlas"]["shown"]
        self.gm.do("add_walls", map=self.map, points=[[4, 0], [4, 4], [8, 4]])
        self.gm.do("add_wall", map=self.map, to=[4, 3], kind="door", **{"from": [4, 2]})
        self.gm.do("set_vision", map=self.map, on=True)

    def choose(self):
        if self.random.random() < 0.25:
            return *self._meddle(), False
        sitter, command, offered = super().choose()
        if offered and "to" in command:
            option = next(
                o for o in open_options(sitter) if o["command"].items() <= command.items()
            )
            command = self.aimed(sitter, option)
        return sitter, command, offered

    def aimed(self, sitter, option):
        """As the protocol says to: at a square that `reach` gives."""
        command, state = completed(option, sitter.view, self.random), self.table.state
        if "to" in command:
            query = AskReach(command["character"], option["reach_ft"], option.get("leaps", False))
            rows = enumerate(reach(state, sight_of(state, sitter.viewer), query).squares)
            squares = [[x, y] for y, row in rows for x in range(9) if int(row, 16) >> x & 1]
            here = sitter.view["characters"][command["character"]]["at"]
            if "area" in option:  # A cone or a line needs a direction.
                squares = [at for at in squares if at != here]
            command["to"] = self.random.choice(squares or [here])
        return command

    def _meddle(self):
        random, view = self.random, self.gm.view
        walls = view["atlas"]["maps"].get(self.map, {}).get("walls", {})
        door = random.choice([key for key, wall in walls.items() if "open" in wall] or ["none"])
        who, on = random.choice(list(view["characters"]) or ["nobody"]), random.random() < 0.5
        ends = {"from": square(random), "to": square(random)}
        kind = random.choice(["wall", "door", "secret_door", "window"])
        swing = {"type": "set_door", "map": self.map, "wall": door, "open": on}
        if random.random() < 0.2:
            return random.choice(self.players), swing
        commands = [
            swing,
            swing | {"character": who, "waive": True},
            {"type": "lock_door", "map": self.map, "wall": door, "locked": on},
            {"type": "add_wall", "map": self.map, **ends, "kind": kind},
            {"type": "erase_walls", "map": self.map, "walls": [min(walls, default="none")]},
            {"type": "add_light", "map": self.map, "at": square(random), "feet": 15},
            {"type": "carry_light", "character": who, "feet": 20 * on},
            {"type": "set_vision", "map": self.map, "on": random.random() < 0.9, "dark": on},
            {"type": "set_explored", "map": self.map, **ends, "on": on},
            {"type": "show_map", "map": self.map, "bring_party": True},
        ]
        return self.gm, random.choice(commands)


def test_views_options_and_undo_hold_among_walls(game, seed):
    play, walled = WalledPlay(game, seed), 0
    table = play.table
    for count in range(70):
        if count % 10 == 9:
            play.gm.tries("show_map", map=play.map, bring_party=True)
            play.gm.tries("set_vision", map=play.map, on=True)
        before = table.state
        entry = play.step()
        after = table.state
        walled += bool(after.setup.atlas.walled())
        if entry and entry.step:
            play.gm.do("undo")
            assert table.state.play == before.play
            play.gm.do("redo")
            assert table.state.play == after.play
        sitter = play.random.choice([play.gm, *play.players])
        for option in open_options(sitter):
            table.decide(sitter.viewer, play.aimed(sitter, option))
    table.check_replay()
    assert walled > 10
