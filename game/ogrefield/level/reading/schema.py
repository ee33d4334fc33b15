"""The JSON Schema of level files: the loader's own models, widened to the spellings that it takes."""

from typing import Any

from pydantic.json_schema import models_json_schema

from ogrefield.level import colours
from ogrefield.level.kinds import KINDS
from ogrefield.level.sections.learning import PRESETS
from ogrefield.level.sections.model import Level
from ogrefield.level.sections.section import Section

CLASSICS = {kind: model for kind, model in KINDS.items() if model is not Level}
SWITCHES = ["yes", "no", "on", "off", "Yes", "No", "On", "Off"]

Schema = dict[str, Any]


def level_schema() -> Schema:
    models: list[type[Section]] = [Level, *CLASSICS.values()]
    _, schema = models_json_schema(
        [(model, "validation") for model in models],
        ref_template="#/definitions/{model}",
    )
    definitions = _widened(schema["$defs"])
    for definition in definitions.values():
        if "required" not in definition:
            definition["type"] = ["object", "null"]  # a section left empty takes its defaults
    _describe_shortcuts(definitions)

    choice: Schema = {"$ref": "#/definitions/Level"}
    for kind, model in CLASSICS.items():
        named = {"properties": {"kind": {"const": kind}}, "required": ["kind"]}
        choice = {"if": named, "then": {"$ref": f"#/definitions/{model.__name__}"}, "else": choice}
    # Draft 7 is the one that editors know best.
    header = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "Ogrefield level"}
    return header | choice | {"definitions": definitions}


def _widened(part: Any) -> Any:
    """A name or a title may look like a number, and a switch may be a word."""
    if isinstance(part, list):
        return [_widened(item) for item in part]
    if not isinstance(part, dict):
        return part
    part = {key: _widened(value) for key, value in part.items()}
    if part.get("type") == "boolean":
        return part | {"type": ["boolean", "string"], "enum": [True, False, *SWITCHES]}
    if part.get("type") == "string" and part.keys().isdisjoint(("enum", "const")):
        return part | {"type": ["string", "number"]}
    return part


def _describe_shortcuts(definitions: Schema) -> None:
    """What the models' own validators allow, which pydantic can't see into."""
    ogre = definitions["Ogre"]["properties"]
    ogre["colour"]["examples"] = list(colours.NAMED)
    ogre["color"] = ogre["colour"]

    group = definitions["GroupSection"]
    group["anyOf"] = [{"required": group.pop("required")}, {"required": ["formula"]}]
    definitions["Level"]["properties"]["groups"]["type"] = ["object", "null"]

    for key, value in PRESETS["default"].items():
        definitions["Learning"]["properties"][key]["default"] = value
