"""Finds and reads level files."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ogrefield import paths
from ogrefield.errors import printable
from ogrefield.level import limits
from ogrefield.level.kinds import AnyLevel, only_foraging
from ogrefield.level.problems import Fault, KeyPath, LevelError, Place, Problem, Refusal, suggestion
from ogrefield.level.reading.document import USE_COUNT, Node, read_document
from ogrefield.level.reading.map_text import line_and_column
from ogrefield.level.reading.overrides import apply_override, check_length
from ogrefield.level.reading.validate import validate_any
from ogrefield.level.reading.values import follow
from ogrefield.level.sections.model import Level

SUFFIXES = (".yaml", ".yml")
CAMPAIGN = paths.LEVELS / "campaign"
PACK_FILE = "missions.yaml"  # which makes a folder a pack


def bundled_levels() -> list[str]:
    """The foraging ones."""
    return sorted(path.stem for path in paths.LEVELS.glob("*.yaml"))


def bundled_files() -> dict[str, Path]:
    """Of every kind, by name."""
    folders = (paths.LEVELS, paths.LEVELS / "classics")
    return {
        path.stem: path for folder in folders for path in sorted(folder.glob("*.yaml"), key=lambda p: p.stem)
    }


def bundled_missions() -> dict[str, Path]:
    """By names such as campaign/first-gems."""
    files = sorted(CAMPAIGN.glob("*.yaml"))
    return {f"{CAMPAIGN.name}/{path.stem}": path for path in files if path.name != PACK_FILE}


def find_level(source: str | Path) -> Path:
    """The file that a path or a bundled level's name stands for. A file of the user's comes first."""
    path, bundled = Path(source), bundled_files()
    try:
        if path.exists() and not path.is_dir():
            return path
        name = str(source).removesuffix(".yaml")
        if name in bundled:
            return bundled[name]
        if name in bundled_missions():
            return bundled_missions()[name]
        if path.is_dir():
            raise _whole_file(str(source), "This is a folder. Name a level file.")
        neighbours = [str(other) for suffix in SUFFIXES for other in path.parent.glob(f"*{suffix}")]
    except (OSError, ValueError) as error:
        raise unreadable(str(source), error) from None
    remedy = suggestion(str(source), [*bundled, *bundled_missions(), *neighbours]) or "Check the path."
    listing = f" The bundled levels are: {', '.join(bundled)}." if bundled else ""
    raise _whole_file(str(source), f"There is no such file or bundled level. {remedy}{listing}")


def load_level(source: str | Path, overrides: Sequence[str] = ()) -> Level:
    """Reads a foraging level, by path or name. An override is `dotted.key=value`. Raises LevelError."""
    return _foraging(load_any_level(source, overrides), str(source))


def parse_level(text: str | bytes, name: str = "level", overrides: Sequence[str] = ()) -> Level:
    """As load_level, from text. `name` is the file to name in messages, and its stem the default title."""
    return _foraging(parse_any_level(text, name, overrides), name)


def _foraging(level: AnyLevel, name: str) -> Level:
    if not isinstance(level, Level):
        raise _whole_file(name, only_foraging(level.kind))
    return level


def load_any_level(source: str | Path, overrides: Sequence[str] = ()) -> AnyLevel:
    path = find_level(source)
    try:
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise unreadable(str(path), error) from None
    return parse_any_level(content, str(path), overrides)


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """A large level makes many small objects and no cycles, so scanning them would only double the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_without_garbage_collection()
def parse_any_level(text: str | bytes, name: str = "level", overrides: Sequence[str] = ()) -> AnyLevel:
    source = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    applied: list[tuple[KeyPath, str]] = []
    try:
        check_length(overrides)
        root, repeats = _read(source)
        for override in overrides:
            root, keys = apply_override(root, override)
            applied.append((keys, override))
    except Refusal as refusal:
        raise LevelError([Problem.at(name, refusal.place, refusal.message)]) from None

    outcome = validate_any(root, title=printable(Path(name).stem))
    if not isinstance(outcome, list) and not repeats:
        return outcome
    problems = [Problem.at(name, repeat.place, repeat.message) for repeat in repeats]
    if isinstance(outcome, list):
        problems += [_problem(name, fault, root, applied, source) for fault in outcome]
    raise LevelError(problems)


def _read(content: bytes) -> tuple[Node, list[Refusal]]:
    if len(content) > limits.FILE_BYTES:
        limit = f"{limits.FILE_BYTES // 1_000_000} MB"
        raise Refusal(None, f"The file is larger than {limit}, the limit. {USE_COUNT}")
    root, repeats = read_document(content)
    if not isinstance(root.value, dict):
        finding = "The file is empty" if root.blank else "This isn't a map of `key: value` lines"
        raise Refusal(root.place, f"{finding}. The smallest level is `ogres: {{solo: {{}}}}`.")
    return root, repeats


def _problem(
    file: str, fault: Fault, root: Node, applied: list[tuple[KeyPath, str]], source: bytes
) -> Problem:
    place = _place(fault, root, applied)
    if fault.spot and isinstance(place, int):
        line, column = line_and_column(follow(root, fault.path)[1], fault.spot, source) or (place, None)
        return Problem(file, line, None, fault.message, column)
    return Problem.at(file, place, fault.message)


def _place(fault: Fault, root: Node, applied: list[tuple[KeyPath, str]]) -> Place:
    """The last --set that had a hand in a fault, or else the line that comes closest to it."""
    involved = (fault.path, *fault.causes)
    for path in involved:
        for keys, override in reversed(applied):
            if path[: len(keys)] == keys[: len(path)]:
                return override
    reached = [follow(root, path) for path in involved[:3]]
    exact = (node for (found, node), path in zip(reached, involved, strict=False) if found == path)
    return next(exact, reached[0][1]).place


def _whole_file(file: str, message: str) -> LevelError:
    return LevelError([Problem.at(file, None, message)])


def unreadable(file: str, error: OSError | ValueError) -> LevelError:
    reason = getattr(error, "strerror", None) or error
    return _whole_file(file, f"It can't be read ({reason}). Check the path and its permissions.")
