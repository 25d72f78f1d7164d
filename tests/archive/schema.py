"""The shape of all that travels or is stored, and the ways in which a later one would break it."""

import importlib
import pkgutil
from typing import get_args, get_origin

from msgspec import NODEFAULT, UNSET, Struct, inspect, json

import untold_protocol
from untold_server.rules.registry import REFEREES
from untold_server.rules.table.entry import Entry


def current_schema():
    """By name: a public class by its import, and a stored one by where it is in an entry."""
    schema = {}
    for found in pkgutil.walk_packages(untold_protocol.__path__, "untold_protocol."):
        for name, kind in vars(importlib.import_module(found.name)).items():
            if _is_public(kind) and kind.__module__ == found.name:
                schema[f"{found.name}.{name}"] = _describe(inspect.type_info(kind))
            elif name.endswith("Frame") and (frames := get_args(kind)):
                schema[f"{found.name}.{name}"] = _choice(frames)
    _add_stored(schema, "entry", inspect.type_info(Entry))
    for game, referee in REFEREES.items():
        schema[f"{game} commands"] = _choice(referee.decides)
        for kind in referee.events:
            shape = inspect.type_info(kind)
            _add_stored(schema, f"{game} event {shape.tag}", shape)
    return schema


def breaks(released, current):
    for name, then in released.items():
        if (now := current.get(name) or _moved(name)) is None:
            yield f"{name} is gone"
            continue
        if lost := set(then["tags"]) - set(now["tags"]):
            yield f"{name} has lost the tags {sorted(lost)}"
        if now.get("gm_only") and not then.get("gm_only"):
            yield f"{name} is no longer open to players"
        for field, fault in _field_breaks(then["fields"], now["fields"], name):
            yield f"{name}: {field} {fault}"


def _field_breaks(released, current, name):
    for field, now in current.items():
        if "default" not in now and "default" in released.get(field, {"default"}):
            yield field, "must be optional"
    for field, then in released.items():
        if (now := current.get(field)) is None:
            yield field, "is gone"
            continue
        if "default" not in then and now.get("left_out") and _is_sent(name):
            yield field, "was always sent. Give it its default with a default_factory"
        kept = ["json", *(["default"] if "default" in then else [])]
        if name.startswith("untold_protocol") and "position" in then:
            kept.append("position")
        for fact in kept:
            if now.get(fact) != then.get(fact):
                yield field, f"has changed its {fact} from {then.get(fact)} to {now.get(fact)}"
        if lost := set(then["types"]) - set(now["types"]):
            yield field, f"no longer takes {sorted(lost)}"


def _is_sent(name):
    return name.startswith("untold_protocol") and not {"commands", "queries"} & {*name.split(".")}


def _moved(name):
    """A public class may move, if it can still be imported from where it was."""
    module, _, attribute = name.rpartition(".")
    if module.startswith("untold_protocol"):
        kind = getattr(importlib.import_module(module), attribute, None)
        return _describe(inspect.type_info(kind)) if _is_public(kind) else None
    return None


def _is_public(kind):
    is_record = isinstance(kind, type) and issubclass(kind, Struct)
    return is_record and kind.__module__.startswith("untold_protocol")


def _choice(kinds):
    return {"tags": sorted(kind.__struct_config__.tag for kind in kinds), "fields": {}}


def _add_stored(schema, name, shape):
    schema[name] = _describe(shape)
    for field in shape.fields:
        for _, leaf in _leaves(field.type):
            is_own = isinstance(leaf, inspect.StructType) and not _is_public(leaf.cls)
            if is_own and leaf.tag is None:
                _add_stored(schema, f"{name}/{field.encode_name}", leaf)


def _describe(shape):
    positional, fields = (get_origin(shape.cls) or shape.cls).__match_args__, {}
    for field in shape.fields:
        types = sorted({way + word for way, leaf in _leaves(field.type) for word in _words(leaf)})
        fields[field.name] = facts = {"types": types}
        if field.encode_name != field.name:
            facts["json"] = field.encode_name
        if field.name in positional:
            facts["position"] = positional.index(field.name)
        if not field.required:
            facts["default"] = _default_of(field)
            facts["left_out"] = field.default_factory in (NODEFAULT, list, dict, set)
    gm_only = {"gm_only": True} if getattr(shape.cls, "gm_only", False) else {}
    return {"tags": _tags_of(shape), **gm_only, "fields": fields}


def _tags_of(shape):
    """A base class has no tag of its own."""
    return [shape.tag] if shape.tag and shape.tag.islower() else []


def _default_of(field):
    default = field.default if field.default_factory is NODEFAULT else field.default_factory()
    return "unset" if default in (UNSET, NODEFAULT) else json.encode(default).decode()


def _leaves(shape, way=""):
    """Each type that a value can end in, with the containers on the way there."""
    match shape:
        case inspect.Metadata():
            yield from _leaves(shape.type, way)
        case inspect.UnionType():
            for member in shape.types:
                yield from _leaves(member, way)
        case inspect.CollectionType():
            yield from _leaves(shape.item_type, f"{way}list of ")
        case inspect.TupleType():
            for item in shape.item_types:
                yield from _leaves(item, f"{way}{len(shape.item_types)} of ")
        case inspect.DictType():
            yield from _leaves(shape.value_type, f"{way}map of ")
        case _:
            yield way, shape


def _words(leaf):
    match leaf:
        case inspect.LiteralType():
            return [repr(value) for value in leaf.values]
        case inspect.StructType():
            return [" ".join(["record", *_tags_of(leaf)])]
    return [type(leaf).__name__.removesuffix("Type").lower()]
