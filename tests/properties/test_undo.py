"""Any action then undo gives the earlier play, and redo gives the later."""

from tests.support.random_play import RandomPlay


def test_undo_and_redo_restore_play_and_leave_setup(game, seed):
    play, steps = RandomPlay(game, seed), 0
    table = play.table
    for _ in range(120):
        before = table.state
        entry = play.step()
        after = table.state
        if entry and entry.step:
            play.gm.do("undo")
            assert table.state.setup == after.setup
            if after.setup.atlas.shown == before.setup.atlas.shown:
                assert table.state.play == before.play
            else:
                # The map stays shown, so the Phase may end again for want of anyone on stage.
                assert table.state.play.characters == before.play.characters
            play.gm.do("redo")
            assert (table.state.play, table.state.setup) == (after.play, after.setup)
            steps += 1
    table.check_replay()
    assert steps > 40
