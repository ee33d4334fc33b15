"""A level's top-level switches and numbers, found in its model, so that a new key needs no listing."""

from functools import cache
from typing import Any, NamedTuple

from ogrefield.level.sections.section import Heading


class Option(NamedTuple):
    key: str
    title: str
    description: str
    is_switch: bool
    is_whole: bool  # a number with no fraction
    least: float | None
    most: float | None

    def sentence(self, value: Any) -> str:
        """For `check`. A switch's description begins "True does this", and its first clause is used."""
        effect = self.description.split(";")[0].split(". ")[0].rstrip(".")
        effect = f"it{effect.removeprefix('True')}" if effect.startswith("True ") else effect
        state = "on" if self.is_switch else f"{value:g}"
        return f"`{self.key}` is {state}" + (f": {effect[:1].lower()}{effect[1:]}." if effect else ".")


@cache
def options_of(model: type[Heading]) -> list[Option]:
    """A section that may be written as `true` is a switch too."""
    found = []
    for key, schema in model.model_json_schema()["properties"].items():
        forms = {form.get("type"): form for form in schema.get("anyOf", [schema])}
        form = forms.get("boolean") or forms.get("integer") or forms.get("number")
        if form and key not in Heading.model_fields:
            title, kind = schema.get("title") or key.replace("_", " ").capitalize(), form["type"]
            limits = (
                form.get("minimum", form.get("exclusiveMinimum")),
                form.get("maximum", form.get("exclusiveMaximum")),
            )
            description = schema.get("description", "")
            found.append(Option(key, title, description, kind == "boolean", kind == "integer", *limits))
    return found
