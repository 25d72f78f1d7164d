"""The welcome view plus its patches is the fresh view, and the view after replaying the log."""

from tests.support.random_play import RandomPlay
from tests.support.table import Sitter, as_json
from untold_server.rules.table.reuse import NoCache, using


def test_patches_and_replay_give_the_fresh_view(game, seed):
    table = RandomPlay(game, seed).play(250)  # each Sitter checks its patches as they come
    table.check_replay()
    for sitter in table.sitters:
        rejoined = Sitter(table, sitter.seat)
        assert (rejoined.view, rejoined.feed) == (sitter.view, sitter.feed)
    assert len(table.log) > 150


def test_no_viewer_is_sent_the_id_of_a_character_that_they_do_not_see(game, seed):
    play = RandomPlay(game, seed)
    for _ in range(150):
        play.step()
        for sitter in (*play.players, play.table.spectator):
            unseen = play.gm.view["characters"].keys() - sitter.view["characters"].keys()
            shown = str(sitter.view)
            assert not [character for character in unseen if character in shown]


def test_views_are_the_same_with_the_cache_and_without(game, seed):
    play = RandomPlay(game, seed)
    table = play.table
    for step in range(120):
        play.step()
        sitter = table.sitters[step % len(table.sitters)]
        with using(NoCache()):
            assert as_json(table.referee.view(table.state, sitter.viewer)) == sitter.view
