import jsonpatch
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import field, json

from untold_protocol.base import Record
from untold_protocol.frames import Operation
from untold_protocol.patching import patched
from untold_server.live.broadcast.patch import SHORT_LIST, diff


class Sheet(Record, frozen=True):
    vigor: int
    side: str = "the foe"
    down: bool = False
    turn: str | None = None
    start: int = field(default=0, name="from")
    held: tuple = ()
    by_id: dict = {}


class Hero(Sheet, frozen=True, tag="hero"):
    pass


def padded(items, count):
    return (*range(count), *items, *range(count))


def sheets(values):
    return st.builds(
        lambda kind, **fields: kind(**fields),
        st.sampled_from([Sheet, Hero]),
        vigor=st.integers(0, 2),
        side=st.sampled_from([Sheet(0).side, " ".join(["the", "foe"]), "party"]),
        down=st.booleans(),
        turn=st.sampled_from([None, "a"]),
        start=st.integers(0, 1),
        held=st.builds(padded, st.lists(values, max_size=5), st.sampled_from([0, SHORT_LIST])),
        by_id=st.dictionaries(st.sampled_from(["a", "a/b", "~1", "", "0"]), values, max_size=3),
    )


VIEWS = sheets(st.recursive(st.sampled_from([None, 0, 1, True, "a"]), sheets, max_leaves=6))


def plain(value):
    return json.decode(json.encode(value))


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(VIEWS, VIEWS)
def test_a_patch_turns_the_json_of_one_view_into_that_of_the_next(before, after):
    view, patch = plain(before), plain(diff(before, after))
    for result in (patched(view, patch), jsonpatch.apply_patch(view, patch)):
        assert json.encode(result, order="sorted") == json.encode(plain(after), order="sorted")
    assert view == plain(before)


def test_an_equal_view_needs_no_patch():
    assert diff(Sheet(1, held=(Sheet(2),)), Sheet(1, held=(Sheet(2),))) == ()


def test_one_change_is_one_operation():
    many = tuple(range(2 * SHORT_LIST))
    assert diff(Sheet(1, held=many), Sheet(1, held=(0, *many[2:]))) == (
        Operation("remove", "/held/1"),
    )
    assert diff(Sheet(1), Sheet(1, down=True)) == (Operation("add", "/down", True),)


def test_a_part_that_is_the_same_object_is_never_read():
    unreadable = {"a": object()}
    patch = diff(Sheet(1, by_id=unreadable), Sheet(2, by_id=unreadable))
    assert patch == (Operation("replace", "/vigor", 2),)


def test_a_shared_part_is_described_at_each_place_that_it_stands():
    well, hurt = Sheet(2), Sheet(1)
    patch = diff(Sheet(0, by_id={"a": well, "b": well}), Sheet(0, by_id={"a": hurt, "b": hurt}))
    assert [each.path for each in patch] == ["/by_id/a/vigor", "/by_id/b/vigor"]
