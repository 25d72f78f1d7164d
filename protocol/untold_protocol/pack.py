"""What every game's pack has. A game subclasses these and adds kinds of its own."""

from typing import Annotated, Literal

from msgspec import Meta

from untold_protocol.base import Name, Record, Side, Text


def refers(kind: str) -> Meta:
    """Marks a string as the id of an entry in the pack's field `kind`."""
    return Meta(min_length=1, max_length=128, extra_json_schema={"refers": kind})


def suggested(value: str, given: str) -> Meta:
    """A form starts this field at `value` in an entry whose field `given` is filled in."""
    return Meta(extra_json_schema={"suggested": {"value": value, "given": given}})


DiceText = Annotated[str, Meta(max_length=200, extra_json_schema={"dice": True})]
PictureId = Annotated[
    str,
    Meta(
        title="Picture",
        description="Set by the table, and left out of files.",
        pattern=r"^(?:[0-9a-f]{32})?$",
        max_length=32,
        extra_json_schema={"readOnly": True},
    ),
]
TemplateId = Annotated[str, refers("templates")]


class Content(Record, frozen=True, kw_only=True):
    """One entry of a pack."""

    name: Annotated[Name, Meta(title="Name")]
    text: Annotated[Text, Meta(title="Text", description="Free text, for the GM to settle.")] = ""


class Template(Content, frozen=True, kw_only=True):
    """What a character or creature is made from."""

    playable: Annotated[
        bool, Meta(title="Playable", description="Players see it and may pick it.")
    ] = False
    unique: Annotated[
        bool, Meta(title="One of a kind", description="It keeps its name, with no epithet.")
    ] = False
    picture: PictureId = ""


class CastMember(Record, frozen=True):
    template: Annotated[TemplateId, Meta(title="Creature")]
    name: Annotated[Name | None, Meta(title="Name")] = None
    side: Annotated[Side, Meta(title="Side")] = "foe"
    hidden: Annotated[bool, Meta(title="Hidden")] = False


class Scene(Content, frozen=True, kw_only=True):
    """A ready cast, with clues for the GM to hand out."""

    cast: Annotated[tuple[CastMember, ...], Meta(title="Cast", max_length=50)] = ()
    clues: Annotated[
        tuple[Text, ...],
        Meta(title="Clues", description="Each becomes a private note.", max_length=50),
    ] = ()
    demo: Annotated[
        tuple[TemplateId, ...],
        Meta(title="Demo party", description="Who meets this scene in the demo.", max_length=10),
    ] = ()


class Pack(Record, frozen=True, kw_only=True):
    """Every field that a game adds is a dict of `Content` by id, `templates` and `scenes` too."""

    game: str
    name: Name = "Homebrew"
    format: Literal[1] = 1
