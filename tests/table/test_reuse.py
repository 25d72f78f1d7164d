from untold_server.rules.table.reuse import (
    GENERATION_RESULTS,
    Cache,
    NoCache,
    reuse,
    reuse_while,
    revising,
    using,
)


@reuse
def boxed(value):
    return [value]


@reuse
def labelled(state, label):
    return [state, label]


@reuse
def names(sheets):
    return tuple(sheets)


@reuse_while(lambda state: state["cast"])
def counted(state):
    return [len(state["cast"])]


def test_a_busy_table_does_not_push_out_what_a_quiet_one_remembers():
    quiet, sheet = Cache(), object()
    with using(quiet):
        first = boxed(sheet)
    with using(Cache()) as busy:
        for _ in range(3 * GENERATION_RESULTS):
            boxed(object())
    with using(quiet):
        assert boxed(sheet) is first
    assert len(busy.young) <= GENERATION_RESULTS


def test_a_result_is_forgotten_only_after_a_generation_unused():
    used, unused = object(), object()
    with using(Cache()) as cache:
        kept, dropped = boxed(used), boxed(unused)
        for _ in range(2):
            cache.age()
            assert boxed(used) is kept
        assert boxed(unused) is not dropped


def test_what_follows_from_a_whole_state_goes_with_it():
    earlier, later = object(), object()
    with using(Cache()):
        first = labelled(earlier, "a")
        assert labelled(earlier, "a") is first
        assert labelled(later, "a") == [later, "a"]
        assert labelled(earlier, "a") is not first


def test_a_result_outlasts_changes_to_what_it_does_not_read():
    cast = ["Wren"]
    first = counted({"cast": cast, "round": 1})
    assert counted({"cast": cast, "round": 2}) is first
    assert counted({"cast": [*cast, "Ismay"], "round": 2}) == [2]


def test_a_revision_starts_from_the_same_tables_last_one():
    so_far = revising(lambda last, name: [*(last or ()), name])
    with using(Cache()):
        assert (so_far("Wren"), so_far("Ismay")) == (["Wren"], ["Wren", "Ismay"])
    with using(Cache()):
        assert so_far("Corvin") == ["Corvin"]
    with using(NoCache()):
        assert (so_far("Wren"), so_far("Ismay")) == (["Wren"], ["Ismay"])


def test_a_collection_that_comes_out_the_same_is_the_same_object():
    assert names({"wren": 1, "ismay": 1}) is names({"wren": 2, "ismay": 1})
