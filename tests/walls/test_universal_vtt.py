"""The walls, doors and lights that a Universal VTT file brings."""

from math import cos, sin, tau

import pytest

from tests.maps.files import plain, saved, universal_vtt
from tests.support.table import MemoryTable, as_json
from untold_protocol import limits
from untold_server.live.pictures.jobs import Job
from untold_server.live.pictures.worker import process
from untold_server.rules.table.refusal import Refused

PNG = saved(plain(320, 320))


def chain(*points):
    return [{"x": x, "y": y} for x, y in points]


def loaded(**changes):
    return process(Job("map", universal_vtt(PNG, 10, 10, **changes), 10**8))


def ends(processed, kind="wall"):
    return sorted(sorted((w.start, w.end)) for w in processed.plan.walls if w.kind == kind)


def test_a_crop_keeps_the_walls_that_are_on_its_picture():
    crop = {"map_origin": {"x": 46, "y": 41}, "map_size": {"x": 10, "y": 10}}
    walls = [chain((0, 0), (5, 0)), chain((40, 43), (50, 43), (50, 43), (50, 99))]
    lights = [{"position": {"x": x, "y": 42}, "range": 3} for x in (2, 47)]
    result = loaded(resolution=crop, line_of_sight=walls, lights=lights)
    assert ends(result) == [[(0, 2), (4, 2)], [(4, 2), (4, 10)]]
    assert as_json(result.plan.lights) == [{"at": [1, 1], "feet": 15}]
    assert result.remarks == ("Found 2 walls and 1 light.",)


@pytest.mark.parametrize(("left", "column"), [(7.25, 3), (7.75, 2)])
def test_walls_follow_the_grid_of_a_crop_through_a_square(left, column):
    crop = {"map_origin": {"x": left, "y": 0}, "map_size": {"x": 10, "y": 10}}
    result = loaded(resolution=crop, line_of_sight=[chain((10, 1), (10, 2))])
    assert ends(result) == [[(column, 1), (column, 2)]]


def test_an_object_is_closed_and_a_portal_that_lets_light_by_is_a_window():
    portals = [{"bounds": chain((5, y), (6, y)), "closed": y == 5} for y in (5, 7)]
    objects = [chain((1, 1), (2, 1), (2, 2))]
    result = loaded(line_of_sight=None, objects_line_of_sight=objects, portals=portals)
    assert result.remarks == ("Found 3 walls, 1 door and 1 window.",)
    assert ends(result, "window") == [[(5, 7), (6, 7)]]


def test_no_light_comes_round_a_door_that_stops_short_of_its_wall():
    walls = [chain((5, 0), (5, 4)), chain((5, 5), (5, 10))]
    result = loaded(line_of_sight=walls, portals=[{"bounds": chain((5, 4.125), (5, 4.875))}])
    gm = MemoryTable("epoch").gm
    picture = {"picture": "0" * 32, "seal": "0" * 32, "width_px": 320, "height_px": 320}
    made = as_json({"grid": result.grid, "plan": result.plan})
    key = gm.do("add_picture_map", name="Vault", vision=True, **picture, **made)
    gm.do("add_character", template="wren", side="party")
    gm.do("show_map", map=key, bring_party=True, at=[2, 4])
    assert gm.view["atlas"]["maps"][key]["fog"] == ["3e0"] * 10


@pytest.mark.parametrize(("ambient", "dark"), [("ff101018", True), ("ffffffff", False), (7, False)])
def test_a_map_with_lights_and_little_ambient_light_is_dark(ambient, dark):
    lights = [{"position": {"x": 1, "y": 1}, "range": 99}]
    plan = loaded(lights=lights, environment={"ambient_light": ambient}).plan
    assert (plan.dark, plan.lights[0].feet) == (dark, limits.LIGHT_FT)


def test_curves_are_smoothed_to_fit_and_what_cannot_fit_is_named():
    def ring(radius):
        return chain(
            *(
                (5 + radius * cos(tau * n / 200), 5 + radius * sin(tau * n / 200))
                for n in range(201)
            )
        )

    result = loaded(line_of_sight=[ring(2 + n / 7) for n in range(20)])
    assert 100 < len(result.plan.walls) < limits.WALLS
    assert "smoothed" in result.remarks[1]
    result = loaded(line_of_sight=[chain((0, n / 100), (10, n / 100)) for n in range(900)])
    assert not result.plan.walls
    assert "8,000 squares" in result.remarks[1]


def test_an_entry_that_cannot_be_read_is_counted():
    result = loaded(portals=[{"bounds": []}, 7])
    assert result.remarks == ("Found 1 wall.", "Left out, as they cannot be read: 2 entries.")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (universal_vtt(PNG, 10, 10, image="maps/Cellar.png"), "names its image"),
        (universal_vtt(PNG, 10, 10, image="C:\\Maps\\cellar 2.WEBP"), "names its image"),
        (universal_vtt(PNG, 10, 10, image="https://example.org/map?id=1"), "names its image"),
        (b'{"name": "A scene", "walls": []}', "JSON, but not a Universal VTT file"),
        (b' [{"x": 1}]', "JSON, but not a Universal VTT file"),
        (b"\x00\x07junk" + universal_vtt(PNG, 10, 10)[9:], "Universal VTT file is damaged"),
        (b'{"resolution": {},\n// a note\n"image": ""}', "breaks at line 2, column 1"),
    ],
    ids=range(7),
)
def test_a_refusal_says_what_the_file_is(data, cause):
    with pytest.raises(Refused, match=cause):
        process(Job("map", data, 10**8))
