"""What becomes of an uploaded file."""

import json
import struct
import zlib
from base64 import b64encode, encodebytes, urlsafe_b64encode

import pytest
import pyvips
from PIL import ExifTags, Image, ImageOps, PngImagePlugin

from tests.maps.files import RED, SAND, noise, opened, plain, saved, universal_vtt
from untold_protocol import limits
from untold_protocol.limits import Limits
from untold_protocol.maps import Grid
from untold_server.live.pictures.images import GROUND
from untold_server.live.pictures.jobs import Job
from untold_server.live.pictures.worker import process
from untold_server.rules.table.refusal import Refused

PNG = saved(plain(320, 192))


def processed(data, name="", kind="map"):
    return process(Job(kind, data, Limits().picture_pixels, name))


def refusal(data):
    with pytest.raises(Refused) as raised:
        processed(data)
    return raised.value


def claiming(width, height, kind=PNG[24:29]):
    """A PNG whose header alone is this large."""
    header = b"IHDR" + struct.pack("!II", width, height) + kind
    return PNG[:12] + header + struct.pack("!I", zlib.crc32(header)) + PNG[33:]


@pytest.mark.parametrize(
    ("image", "kind", "colour"),
    [
        (plain(64, 64), "JPEG", SAND),
        (plain(64, 64), "WEBP", SAND),
        (plain(64, 64).convert("CMYK"), "JPEG", SAND),
        (plain(64, 64).quantize(), "PNG", SAND),
        (Image.new("1", (64, 64), 1), "PNG", (255, 255, 255)),
        (Image.new("I;16", (64, 64), 100 * 257), "PNG", (100, 100, 100)),
        (Image.new("RGBA", (64, 64), (*RED, 0)), "PNG", GROUND),
        (Image.new("LA", (64, 64), (90, 255)), "PNG", (90, 90, 90)),
    ],
)
def test_every_kind_of_pixel_keeps_its_colour(image, kind, colour):
    [tile] = processed(saved(image, kind)).parts
    assert opened(tile).getpixel((9, 9)) == pytest.approx(colour, abs=4)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_phone_photo_stands_upright_and_loses_its_metadata(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = orientation, "Ana at home"
    photo = saved(noise(48, 32), "JPEG", exif=exif, comment=b"Ana at home")
    [tile] = processed(photo).parts
    upright = ImageOps.exif_transpose(opened(photo))
    assert opened(tile).size == upright.size
    assert list(opened(tile).tobytes()) == pytest.approx(list(upright.tobytes()), abs=3)
    assert not opened(tile).info
    assert b"Ana at home" not in processed(photo, kind="portrait").parts[0]


def test_a_very_wide_map_is_scaled_to_what_a_phone_can_draw():
    wide = processed(saved(Image.new("L", (38_400, 600))))
    assert (wide.width_px, wide.height_px) == (limits.KEPT_SIDE_PX, 128)
    assert "scaled to 8,192 by 128" in wide.remarks[0]


@pytest.mark.parametrize(("profile", "slack"), [("p3", 3), ("cmyk", 7)])
def test_a_picture_with_a_colour_profile_shows_as_its_maker_saw_it(profile, slack):
    purple = (110, 60, 140)
    image = (pyvips.Image.black(64, 64) + purple).cast("uchar").copy(interpretation="srgb")
    photo = image.icc_transform(profile, input_profile="srgb").jpegsave_buffer(Q=95)
    [tile] = processed(photo).parts
    assert opened(photo).convert("RGB").getpixel((9, 9)) != pytest.approx(purple, abs=slack)
    assert opened(tile).getpixel((9, 9)) == pytest.approx(purple, abs=slack)


def test_what_a_browser_opens_is_not_called_damaged():
    words = PngImagePlugin.PngInfo()
    words.add_text("workflow", "a node " * 400_000, zip=True)
    files = [
        saved(plain(64, 64), pnginfo=words),
        saved(plain(64, 64), "JPEG")[:-2],
        saved(plain(64, 64), "JPEG", icc_profile=b"no profile at all"),
        saved(plain(64, 64), "JPEG") + b"a phone's own trailer",
    ]
    for file in files:
        assert opened(processed(file).parts[0]).getpixel((63, 63)) == pytest.approx(SAND, abs=4)


def test_art_is_kept_whole():
    assert opened(processed(saved(plain(3200, 800)), kind="art").parts[0]).size == (1600, 400)


def test_too_many_pixels_are_refused_from_the_header_alone():
    refused = refusal(claiming(10_001, 10_000))
    assert refused.code == "too_large"
    assert "10,001 by 10,000 pixels, and the most is 100 megapixels" in refused.message


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Dear diary", "not an image"),
        (saved(plain(8, 8), "GIF"), "a GIF"),
        (saved(plain(8, 8), "TIFF"), "a TIFF"),
        (claiming(100_000_000, 1), "65,535 on a side"),
        (claiming(10_000, 10_000, b"\x08\x06\0\0\x01"), "an interlaced PNG"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "an SVG"),
        (b"\0\0\0\x18ftypheic", "a HEIC photo"),
        (PNG[:20], "damaged"),
        *((saved(noise(99, 99), kind)[:3000], "damaged") for kind in ("PNG", "JPEG", "WEBP")),
        (universal_vtt(PNG, 5, 3)[:-40], "Universal VTT file is damaged"),
        (b"\0" * 9 + universal_vtt(PNG, 5, 3)[9:], "Universal VTT file is damaged"),
        (b'{"name": "A sheet"}', "not a Universal VTT file"),
        (universal_vtt(PNG, 5, 3, image="maps/cellar.png"), "names its image"),
        (universal_vtt(PNG, 5, 3, image=None), "no image inside"),
        (universal_vtt(PNG, 5, 3, image="é"), "image that is damaged"),
        (universal_vtt(PNG, 5, 3, resolution={"map_size": {"x": "wide"}}), "map_size.x"),
        (universal_vtt(PNG, 5, 3, resolution={"map_size": {"x": float("nan")}}), "map_size.x"),
        (b'{"a":' * 100_000, "Universal VTT file is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    assert cause in refusal(data).message


def resolution(**changes):
    return {"map_size": {"x": 5, "y": 3}, "pixels_per_grid": 64} | changes


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"image": b64encode(saved(plain(320, 192), "WEBP")).decode()},
        {"image": b64encode(saved(plain(320, 192), "JPEG")).decode()},
        {"image": "data:image/png;base64," + b64encode(PNG).decode()},
        {"image": encodebytes(PNG).decode()},
        {"image": urlsafe_b64encode(saved(noise(320, 192))).decode().rstrip("=")},
        {"line_of_sight": None},
        {"line_of_sight": [[{"x": -900, "y": 1e300}], "nonsense"], "portals": 7},
        {"resolution": resolution(map_origin={"x": 46, "y": -41})},
        {"resolution": resolution(pixels_per_grid=256)},
        {"resolution": resolution(map_size={"x": "5", "y": 3.0})},
        {"resolution": {"pixels_per_grid": "64"}},
    ],
    ids=lambda changes: str(changes)[:40],
)
def test_a_universal_vtt_file_gives_its_grid(changes):
    result = processed(universal_vtt(PNG, 5, 3, **changes))
    assert (result.grid, result.grid_guessed) == (Grid(64, 0, 0), False)
    assert "wall" in result.remarks[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_universal_vtt_file_may_have_been_through_an_editor(encoding):
    file = json.loads(universal_vtt(PNG, 5, 3)) | {"name": "Château"}
    text = "\n" + json.dumps(file, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert processed(text.encode(encoding)).grid == Grid(64, 0, 0)


def test_a_crop_through_a_square_shifts_the_grid():
    file = universal_vtt(PNG, 5, 3, resolution=resolution(map_origin={"x": 7.25, "y": 2}))
    assert processed(file).grid == Grid(64, -16, 0)


@pytest.mark.parametrize(
    ("size", "name", "square_px"),
    [((880, 640), "Cellar [16x22]", 40), ((980, 700), "Cellar", 70), ((930, 611), "Photo", 31)],
)
def test_a_bare_image_gets_a_likely_grid(size, name, square_px):
    result = processed(saved(plain(*size)), name)
    assert (result.grid, result.grid_guessed) == (Grid(square_px, 0, 0), True)


@pytest.mark.parametrize("settings", [{}, {"lossless": True}, {"exif": b"Exif\0\0II*\0"}])
def test_each_kind_of_webp_is_scaled_from_its_stated_size(settings):
    thin = processed(saved(plain(16_000, 1), "WEBP", **settings), kind="art")
    assert (thin.width_px, thin.height_px) == (1600, 1)
