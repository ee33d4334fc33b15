"""pydantic's errors, reworded as remedies. Keys are looked up in the models: new ones need nothing here."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, get_args, get_origin

from pydantic import BaseModel
from pydantic_core import ErrorDetails

from ogrefield.level.problems import (
    Fault,
    KeyPath,
    Speller,
    UnknownWord,
    dotted,
    quote,
    shorten,
    suggestion,
    typing_slip,
)
from ogrefield.level.reading.document import Node
from ogrefield.level.reading.values import MAYBE_THOUSANDS, follow
from ogrefield.level.sections.group import GroupSection
from ogrefield.level.sections.model import Level
from ogrefield.level.sections.ogre import Ogre

BOUNDS = {
    "greater_than": "more than",
    "greater_than_equal": "at least",
    "less_than": "less than",
    "less_than_equal": "at most",
}
EXAMPLES: dict[KeyPath, str] = {
    ("orders",): "{about: TEXT, groups: {NAME: {formula: ally.stolen}}}",
    ("camps",): "{zone: A}",
    ("pickups", "kinds"): "{count: 5, worth: 1}",
}
# By the first word of pydantic's error type.
WANTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a finite number",
    "bool": "true or false",
    "string": "text, in quotes",
    "list": "a list, such as [1, 2]",
    "tuple": "a list, such as [1, 2]",
    "dict": "a map of `key: value` lines, with no dashes",
    "model": "a map of `key: value` lines, with no dashes",
}


def explain(
    errors: list[ErrorDetails], root: Node, model: type[BaseModel] = Level, noun: str = "level"
) -> Iterator[Fault]:
    explained: set[KeyPath] = set()
    # Unknown keys go first, since a misspelt key also explains why the right one is missing.
    for error in sorted(errors, key=lambda error: error["type"] != "extra_forbidden"):
        path, node = follow(root, error["loc"])
        if error["type"] == "extra_forbidden":
            known = _keys_at(path[:-1], model)
            explained.add((*path[:-1], Speller(known).closest(str(path[-1])) or ""))
            yield Fault(path, _unknown_key(path, known, noun))
        elif error["type"] == "missing":
            if error["loc"] not in explained:
                yield Fault(error["loc"], _missing_key(error["loc"], model, noun))
        elif path not in explained or _is_from_validator(error):  # a union fails once for each of its types
            explained.add(path)
            yield Fault(path, _bad_value(error, path, node))


def _is_from_validator(error: ErrorDetails) -> bool:
    return error["type"] in ("value_error", "assertion_error")


def _keys_at(path: KeyPath, annotation: Any) -> dict[str, Any]:
    """The fields of the model that a path leads to, under the names that a file uses."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        fields = {field.alias or name: field for name, field in annotation.model_fields.items()}
        if not path:
            return fields
        return _keys_at(path[1:], fields[str(path[0])].annotation) if path[0] in fields else {}
    rest = path[1:] if get_origin(annotation) in (dict, list, tuple) else path
    return next(filter(None, (_keys_at(rest, inner) for inner in get_args(annotation))), {})


def _unknown_key(path: KeyPath, known: Mapping[str, Any], noun: str) -> str:
    key, owner = str(path[-1]), dotted(path[:-1]) or f"A {noun}"
    if key == "color" and "colour" in known:
        return f"{owner} has both `colour` and `color`. Keep one."
    if any(key in model.model_fields for model in (Level, Ogre, GroupSection)):
        remedy = f"Check its indentation. The keys here are: {', '.join(known)}."
    else:
        remedy = _missing_space(key) or suggestion(key, known)
    return f"{owner} has no key {quote(key)}. " + (remedy or f"Its keys are: {', '.join(known)}.")


def _missing_key(path: KeyPath, model: type[BaseModel], noun: str) -> str:
    field = _keys_at(path[:-1], model).get(str(path[-1]))
    description = field.description if field and field.description else ""
    return f"{dotted(path[:-1]) or f'The {noun}'} lacks {quote(path[-1])}. Add it. {description}".strip()


def _missing_space(text: str) -> str:
    if re.match(r"\w+:\S", text):
        return "Put a space after the colon."
    return "Write `key: value`, with a colon in place of the =." if re.match(r"\w+ ?=", text) else ""


def _bad_value(error: ErrorDetails, path: KeyPath, node: Node) -> str:
    subject = dotted(path) or "The level"
    if error["loc"][-1:] == ("[key]",):
        return f"{dotted(path[:-1])} can't have an entry named {quote(path[-1])}. {_remedy(error)}"
    if remedy := _misplaced_entry(error, path):
        return f"{subject} isn't a map of settings. {remedy}"
    if not isinstance(node.value, str):
        return f"{subject}: {_remedy(error)}"
    if node.blank and path[-1:] in (("colour",), ("color",)):
        return f'{subject} is empty, since # starts a comment. Put the colour in quotes, as in "#ff0000".'
    if node.blank:
        return f"{subject} is empty. {_remedy(error)}"
    slip = typing_slip(node.value) or _missing_space(node.value) or _separator(node.value, error)
    return f"{subject} can't be {quote(node.value)}. {slip or _remedy(error)}"


def _misplaced_entry(error: ErrorDetails, path: KeyPath) -> str:
    if error["type"] == "model_type" and path[:-1] in EXAMPLES:
        return f"Write it as `{shorten(str(path[-1]))}: {EXAMPLES[path[:-1]]}`."
    if error["type"] not in ("model_type", "dict_type") or path[:1] not in (("ogres",), ("groups",)):
        return ""
    name = str(path[1]) if len(path) > 1 else "NAME"
    if name in _keys_at((path[0], name), Level):
        return f"Indent {quote(name)} further than the name of the entry that it belongs to."
    example = "{count: 3}" if path[0] == "ogres" else "{combine: sum, members: [a, b]}"
    slip = typing_slip(str(error["input"])[:200])
    return slip or f"Write each entry as `{shorten(name)}: {example}`, with no dash before it."


def _separator(text: str, error: ErrorDetails) -> str:
    """The remedy for a number with a decimal comma, or with its thousands set apart."""
    if MAYBE_THOUSANDS.fullmatch(text) and error["type"].startswith("int"):
        return f"Write a whole number with no point: {text.replace('.', '')}, or {round(float(text))}."
    if not re.fullmatch(r"[-+]?[0-9][0-9.]{0,20}(,[0-9.]{1,20}){1,5}(e[-+]?[0-9]+)?", text):
        return ""
    decimal, whole = text.replace(".", "").replace(",", "."), text.replace(",", "")
    if not re.fullmatch(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?", text):
        return f"Use a decimal point, not a comma: write {decimal}."
    if error["type"].startswith("int") or text.count(",") > 1 or "." in text:
        return f"Leave out the commas: write {whole}."
    return f"The comma is ambiguous: write {decimal} or {whole}."


def _remedy(error: ErrorDetails) -> str:
    kind, context = error["type"], error.get("ctx", {})
    if isinstance(context.get("error"), UnknownWord):
        return context["error"].explained()
    if _is_from_validator(error):
        return str(context["error"])
    if kind in BOUNDS:
        (bound,) = context.values()
        return f"It must be {BOUNDS[kind]} {bound:.12g}."
    if kind in ("literal_error", "enum"):
        choices = re.findall("'([^']*)'", context["expected"]) or [context["expected"]]
        return f"{suggestion(str(error['input']), choices)} Use one of: {', '.join(choices)}.".strip()
    if kind == "too_short" and context["min_length"] == 1:
        return "Give it at least one entry."
    if kind == "string_too_long":
        return f"Shorten it to {context['max_length']:,} characters."
    wanted = WANTED.get(kind.split("_")[0])
    return f"Write {wanted}." if wanted and "_too_" not in kind else f"{error['msg']}."
