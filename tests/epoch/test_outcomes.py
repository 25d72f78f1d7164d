"""How a Moment comes out: proposed to the GM, told to all."""

from tests.epoch.scene import told


def ending(sitter):
    item = next(i for i in reversed(sitter.feed) if i.get("mark", {}).get("kind") == "end")
    return item["text"], item["mark"].get("outcome")


def fell(*figures):
    for figure in figures:
        figure.overrule("deal_damage", amount=99)


def test_a_lost_parley_is_told_as_lost(den):
    den.begin("social", peril_goal=2)
    den.gm.do("edit_moment", peril=2)
    assert (den.moment["outcome"], den.ana.view["moment"].get("outcome")) == ("lost", None)
    den.gm.do("end_moment")
    assert ending(den.spectator) == ("The Social Moment ends. The party is beaten.", "lost")


def test_the_gm_has_the_last_word_on_the_outcome(fight):
    fell(fight.bandit, fight.chief)
    fight.gm.do("end_moment", outcome="drawn", summary="The grain has\nburned.")
    words = "The Combat Moment ends. Neither side prevails. The grain has burned."
    assert ending(fight.ana) == (words, "drawn")


def test_a_won_fight_is_no_reason_to_end_the_exploration_after_it(fight):
    fell(fight.bandit, fight.chief)
    assert fight.moment["suggestion"] == "Every foe is Down."
    fight.begin("exploration")
    assert ending(fight.ana) == ("The Combat Moment ends. The party prevails.", "won")
    assert "suggestion" not in fight.moment


def test_a_hidden_foe_does_not_change_the_verdict(fight):
    fight.add("bandit", hidden=True)
    fell(fight.bandit, fight.chief)
    assert "suggestion" not in fight.moment
    fight.gm.do("end_moment")
    assert ending(fight.ana)[1] == "won"


def test_a_rest_leaves_beaten_foes_where_they_fell(den):
    fell(den.bandit, den.wren)
    den.chief.overrule("deal_damage", amount=5)
    den.gm.do("advance_time", hours=8)
    assert (den.bandit["vigor"], den.wren["vigor"], den.chief["vigor"]) == (0, 14, 18)
    assert "Bandit is no longer Down." not in told(den.gm)
