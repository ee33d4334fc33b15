"""A sweep file -> its studies. Problems are reported as a level's are: file, line and remedy."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from ogrefield import paths
from ogrefield.errors import InputError
from ogrefield.level import LevelError, Problem
from ogrefield.level.problems import Place, Refusal, quote, suggestion
from ogrefield.level.reading.document import Node, read_document
from ogrefield.level.reading.remedies import explain
from ogrefield.level.reading.values import NULLS, follow
from ogrefield.sweeps.study import LEVEL_AXIS, Axis, Options, Setting, Study

SWEEPS = paths.LEVELS / "sweeps"
FILE_BYTES = 200_000
MOST_STUDIES = 50
MOST_VALUES = 60_000  # with aliases, and what each study takes from the top, written out
STUDY_KEYS = (*Options.model_fields, "set", "vary")
NOT_INHERITED = ("title", "about", "set", "studies")
SMALLEST = "The smallest sweep is `levels: [1v1]`."


class SweepFile(NamedTuple):
    path: Path
    title: str
    about: str
    studies: list[Study]


def find_sweep(source: str | Path) -> Path:
    """The file that a path or a bundled sweep's name stands for. A file of the user's comes first."""
    bundled = sorted(path.stem for path in SWEEPS.glob("*.yaml"))
    if Path(source).exists() and not Path(source).is_dir():
        return Path(source)
    if (name := str(source).removesuffix(".yaml")) in bundled:
        return SWEEPS / f"{name}.yaml"
    remedy = suggestion(str(source), bundled) or "Check the path."
    raise InputError(
        f"{source}: There is no such file or bundled sweep. {remedy} "
        f"The bundled sweeps are: {', '.join(bundled)}."
    )


def read_sweep(source: str | Path) -> SweepFile:
    path = find_sweep(source)
    with path.open("rb") as file:
        content = file.read(FILE_BYTES + 1)
    reader = _Reader()
    try:
        sweep = reader.sweep(path, content)
        if not reader.refusals:
            return sweep
    except Refusal as refusal:
        reader.refusals.append(refusal)
    raise LevelError(Problem.at(str(path), refusal.place, refusal.message) for refusal in reader.refusals)


class _Reader:
    """Goes on past a problem wherever it can, so that one run reports them all."""

    def __init__(self) -> None:
        self.refusals: list[Refusal] = []
        self.values = 0

    def refuse(self, place: Place, message: str) -> None:
        self.refusals.append(Refusal(place, message))

    def count(self, node: Node) -> None:
        self.values += 1
        if self.values > MOST_VALUES:
            raise Refusal(None, f"Written out, it has over {MOST_VALUES:,} values, the limit. Split it up.")
        if not isinstance(node.value, str):
            for child in node.value.values() if isinstance(node.value, dict) else node.value:
                self.count(child)

    def sweep(self, path: Path, content: bytes) -> SweepFile:
        if len(content) > FILE_BYTES:
            raise Refusal(None, f"The file is larger than {FILE_BYTES // 1000} kB, the limit. Split it up.")
        root, self.refusals = read_document(content)
        if not isinstance(root.value, dict):
            raise Refusal(root.place, f"This isn't a map of `key: value` lines. {SMALLEST}")
        top = root.value
        if "ogres" in top:
            raise Refusal(top["ogres"].place, f"This is a level, and a sweep is needed here. {SMALLEST}")
        self.check_keys(top, "A sweep", (*STUDY_KEYS, "studies"))
        title, about = (self.text(top, key) for key in ("title", "about"))
        return SweepFile(path, title or path.stem, about, list(self.studies(root, top)))

    def text(self, entries: dict[str, Node], key: str) -> str:
        node = entries.get(key, Node("", None))
        if not isinstance(node.value, str):
            self.refuse(node.place, f"`{key}` should be text. Put it in quotes.")
        return str(node.value)

    def entries(self, node: Node | None, subject: str, example: str) -> dict[str, Node]:
        if node is None or (not node.quoted and node.value in tuple(NULLS)):
            return {}
        if not isinstance(node.value, dict):
            self.refuse(node.place, f"{subject} should be a map, with no dashes, such as {example}.")
            return {}
        return node.value

    def check_keys(self, entries: dict[str, Node], owner: str, known: tuple[str, ...]) -> None:
        for key, node in entries.items():
            if key not in known:
                misplaced = "A level's settings go under `set` or `vary`." if "." in key else ""
                remedy = misplaced or suggestion(key, known) or f"Its keys are: {', '.join(known)}."
                self.refuse(node.place, f"{owner} has no key {quote(key)}. {remedy}")

    def studies(self, root: Node, top: dict[str, Node]) -> Iterator[Study]:
        """Without `studies`, the file is one study. With it, the keys at the top are their defaults."""
        self.count(root)
        shared = self.settings(top.get("set"), "`set`")
        defaults = {key: node for key, node in top.items() if key not in NOT_INHERITED}
        listed = self.entries(top.get("studies"), "`studies`", "{first: {levels: [1v1]}}")
        if len(listed) > MOST_STUDIES:
            raise Refusal(
                top["studies"].place, f"There are over {MOST_STUDIES} studies, the limit. Split it up."
            )
        for name, node in (listed or {"sweep": Node("", root.place)}).items():
            own = self.entries(node, f"The study {quote(name)}", "{levels: [1v1]}")
            self.check_keys(own, f"The study {quote(name)}", STUDY_KEYS)
            entries = defaults | own
            self.count(Node({key: defaults[key] for key in defaults.keys() - own.keys()}, node.place))
            axes = dict(self.axes(entries.get("vary")))
            settings = shared + self.settings(entries.get("set"), "`set`")
            if options := self.options(Node(entries, node.place), [LEVEL_AXIS, *axes]):
                given = entries["levels"]
                named = given.value if isinstance(given.value, list) else [given]
                places = {level: each.place for level, each in zip(options.levels, named, strict=True)}
                yield Study(name, options, places, settings, axes)

    def options(self, study: Node, axes: list[str]) -> Options | None:
        data = _as_data(study)
        if "levels" not in data:
            self.refuse(study.place, "`levels` is missing. Name what to run, such as `levels: [1v1, 2v2]`.")
            return None
        try:
            options = Options.model_validate(data)
        except ValidationError as failure:
            for fault in explain(failure.errors(include_url=False), study):
                self.refuse(follow(study, fault.path)[1].place, fault.message)
            return None
        for key in ("lines", "compare"):
            if (axis := getattr(options, key)) is not None and axis not in axes:
                remedy = f"{suggestion(axis, axes)} Use one of: {', '.join(axes)}.".strip()
                self.refuse(follow(study, (key,))[1].place, f"{key} can't be {quote(axis)}. {remedy}")
        return options

    def settings(self, node: Node | None, subject: str) -> tuple[Setting, ...]:
        entries = self.entries(node, subject, "{learning.alpha: 0.1}")
        return tuple(Setting(f"{key}={_as_text(value)}", value.place) for key, value in entries.items())

    def axes(self, vary: Node | None) -> Iterator[tuple[str, Axis]]:
        for name, node in self.entries(vary, "`vary`", "{learning.alpha: [0.1, 0.01]}").items():
            if name in (LEVEL_AXIS, "levels", "seed", "seeds"):
                self.refuse(node.place, f"Give `{name.removesuffix('s')}s` beside `vary`, not under it.")
            elif isinstance(node.value, str) or not node.value:
                self.refuse(
                    node.place,
                    f"{quote(name)} has nothing to vary over. Give a list of values, [0.1, 0.01], "
                    "or name some settings, {slow: {learning.alpha: 0.01}, fast: {learning.alpha: 0.1}}.",
                )
            elif isinstance(node.value, dict):
                choices = node.value.items()
                yield (
                    name,
                    {label: self.settings(each, f"The choice {quote(label)}") for label, each in choices},
                )
            else:
                yield name, self.listed_values(name, node.value)

    def listed_values(self, key: str, values: list[Node]) -> Axis:
        axis: Axis = {}
        for node in values:
            label = node.value if isinstance(node.value, str) else _as_text(node)
            if label in axis:
                self.refuse(node.place, f"{quote(key)} lists {quote(label)} twice. List each value once.")
            axis[label] = (Setting(f"{key}={_as_text(node)}", node.place),)
        return axis


def _as_data(node: Node) -> Any:
    """Scalars stay text, for the model to read as it needs: a level may be named `1`."""
    if isinstance(node.value, dict):
        return {key: _as_data(child) for key, child in node.value.items()}
    return [_as_data(child) for child in node.value] if isinstance(node.value, list) else node.value


def _as_text(node: Node) -> str:
    """The value on one line, as it would be typed after --set."""
    if isinstance(node.value, dict):
        pairs = (f"{_as_text(Node(key, None))}: {_as_text(child)}" for key, child in node.value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(node.value, list):
        return f"[{', '.join(map(_as_text, node.value))}]"
    is_plain = not node.quoted and re.fullmatch(r"[\w.+~-]*", node.value)
    return node.value if is_plain else json.dumps(node.value, ensure_ascii=False)
