"""Prepared scenes: where each is played and who stands where, and their commands."""

from typing import Annotated

from msgspec import Meta

from untold_protocol import limits
from untold_protocol.base import Id, Name, Record, Side, Spot, Text
from untold_protocol.commands import GmCommand, GmMove
from untold_protocol.maps import PictureId


class Part(Record, frozen=True):
    """One member of a scene's cast."""

    person: Id
    """Parts with the same `person` are played by one character, in whichever scene."""
    template: str
    name: Name | None = None
    side: Side = "foe"
    hidden: bool = False
    at: Spot | None = None
    alias: Name | None = None
    size: Annotated[int, Meta(ge=1, le=limits.TOKEN_SQUARES)] = 1
    portrait: PictureId | None = None


class SceneLayout(Record, frozen=True):
    """What a table keeps of a scene, beside its entry in the pack."""

    map: Id | None = None
    parts: Annotated[tuple[Part, ...], Meta(max_length=limits.SCENE_CAST)] = ()
    starts: Annotated[tuple[Spot, ...], Meta(max_length=limits.CHARACTERS)] = ()
    """The party's squares."""
    backdrop: PictureId | None = None


class SaveScene(GmCommand, frozen=True, tag="save_scene"):
    """Keeps who stands where as a new scene, or as the one named by `scene`."""

    name: Name
    text: Text = ""
    scene: Id | None = None
    map: Id | None = None
    characters: Annotated[tuple[Id, ...], Meta(max_length=limits.CHARACTERS)] | None = None
    """By default those on the map, or with no map those on stage, but for the players' own."""
    notes: Annotated[tuple[Id, ...], Meta(max_length=limits.NOTES)] | None = None
    """Its handouts. By default they stay as they are."""
    backdrop: PictureId | None = None
    start: Spot | None = None
    """The party arrives round this square, wherever its heroes have been placed."""
    keep_cast: bool = False
    """The map, cast and squares of `scene` stay as they were saved, but for any `start`."""


class MoveScene(GmCommand, frozen=True, tag="move_scene"):
    """Changes its place in the running order. With no `before`, it goes last."""

    scene: Id
    before: Id | None = None


class SetScene(GmMove, frozen=True, tag="set_scene"):
    """Ends any encounter, clears the stage of all but the players' own, and sets the scene."""

    scene: Id


class LayOutScene(GmMove, frozen=True, tag="lay_out_scene"):
    """Puts its cast on its map, or off stage, unseen. Those who are in play stay where they are."""

    scene: Id
