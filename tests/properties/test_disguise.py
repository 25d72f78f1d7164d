"""One who leaves sight and comes back disguised is, in every byte, a new creature."""

import re

from tests.support.random_play import RandomPlay, completed, open_options

FOE = {"epoch": "bandit-chief", "untold": "ghoul"}
RANDOM_IDS = re.compile(rb'"id":"\w+","at_ms"|"guard":"\w+"|"(un|re)does":\[.*?\]')


def answer_all(gm):
    """A random pack's triggers can follow one prompt with another."""
    while passes := [
        option["command"]
        for option in gm.view["options"]
        if option["command"]["type"] in ("pass", "decline")
    ]:
        gm.send(passes[0])


def a_well_known_foe(play, game):
    """After some play, a foe that all have seen wounded, marked, and at work."""
    gm = play.play(40).gm
    for command in ("end_moment", "end_combat"):
        gm.tries(command)
    answer_all(gm)
    for key in gm.view["characters"]:
        gm.tries("give_healing", character=key, amount=99)
    foe = gm.do("add_character", template=FOE[game], name="Vex")
    gm.do("set_portrait", character=foe, portrait="cd" * 16)
    gm.do("deal_damage", character=foe, amount=5)
    if game == "epoch":
        gm.do("begin_moment", kind="combat", surprised=[])
        gm.do("set_condition", character=foe, condition="exposed", on=True)
    else:
        victim = gm.do("add_character", template="toa", side="party")
        gm.do("play_card", character=foe, card="grave-chill", target=victim)
        answer_all(gm)
        gm.do("set_mark", character=foe, card="rattled", on=True)
        gm.do("begin_combat")
        gm.do("set_initiative", character=foe, total=17)
    assert play.table.spectator.view["characters"][foe]["marks"]
    gm.do("stage_character", character=foe, on=False)
    return foe


def all_that_is_seen_of(play, beggar):
    """Each watcher's bytes as it comes and goes, and then as they join afresh."""
    gm, watchers = play.gm, (*play.players, play.table.spectator)
    before = [len(watcher.frames) for watcher in watchers]
    gm.do("stage_character", character=beggar, on=True)
    cast = play.table.spectator.view["characters"]
    (known_as,) = (key for key in cast if cast[key]["name"] == "Old beggar")
    gm.do("deal_damage", character=beggar, amount=1)
    for command in ("undo", "undo", "redo"):
        gm.do(command)
    welcomes = [play.table.sit(watcher.seat).frames[0] for watcher in watchers]
    gm.tries("end_moment")
    gm.tries("end_combat")
    gm.do("remove_character", character=beggar)
    frames = [f for w, count in zip(watchers, before, strict=True) for f in w.frames[count:]]
    return [RANDOM_IDS.sub(b"", f.replace(known_as.encode(), b"ID")) for f in frames + welcomes]


def test_a_disguised_return_reads_as_a_new_creature(game, seed):
    returns, is_new = RandomPlay(game, seed), RandomPlay(game, seed)
    foe, _ = a_well_known_foe(returns, game), a_well_known_foe(is_new, game)
    returns.gm.do("disguise_character", character=foe, alias="Old beggar")
    beggar = is_new.gm.do("add_character", template=FOE[game], name="Old beggar", offstage=True)
    assert all_that_is_seen_of(returns, foe) == all_that_is_seen_of(is_new, beggar)
    returns.table.check_replay()


def test_play_goes_on_under_a_mask_and_never_sends_the_true_id(game, seed):
    play, frames_checked = RandomPlay(game, seed, meddles=0.1), 0
    gm, watchers = play.gm, (*play.players, play.table.spectator)
    for turn in range(90):
        if turn % 30 == 0:
            for key, each in gm.view["characters"].items():
                if each["side"] == "foe":
                    gm.do("stage_character", character=key, on=False)
                    gm.do("disguise_character", character=key, alias=f"Stranger {turn}")
                    gm.do("stage_character", character=key, on=True)
        was, before = play.table.state.play.characters, [len(w.frames) for w in watchers]
        play.step()
        now = play.table.state.play.characters
        secret = [key for key in was if was[key].mask and now.get(key, was[key]).mask]
        for watcher, count in zip(watchers, before, strict=True):
            sent = b"".join(watcher.frames[count:]).decode() + str(watcher.view)
            assert not [key for key in secret if key in sent]
            frames_checked += bool(secret)
            for option in open_options(watcher):
                play.table.decide(watcher.viewer, completed(option, watcher.view, play.random))
    assert frames_checked > 100
