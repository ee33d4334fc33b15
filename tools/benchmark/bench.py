"""What the parts share: a scratch folder, the game's commands, the probes and the peers."""

import json
import os
import sys
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from ogrefield.files import file_stem
from ogrefield_ai.compiled.store import SUFFIX
from tools.benchmark.levels import Map, Shape
from tools.benchmark.peers import python_of
from tools.benchmark.process import ONE_CORE, Child, Usage
from tools.benchmark.yardstick import build_yardstick

ROOT = Path(__file__).resolve().parents[2]
NOT_INSTALLED = "pip could not install it"

Result = TypeVar("Result")


class Bench:
    def __init__(self, folder: Path, cache: Path, peers: Path) -> None:
        self.folder, self.cache, self._peers = folder, cache, peers
        self.variables = os.environ | {
            "OGREFIELD_CACHE": str(cache),
            "OGREFIELD_SETTINGS": str(folder / "settings"),
            "PYTHONPATH": os.pathsep.join(str(ROOT / folder) for folder in ("", "game", "ai")),
        }
        self._trained: dict[str, tuple[Any, Usage]] = {}

    def level(self, shape: Shape | Map) -> str:
        path = self.folder / f"{file_stem(shape.name)}.yaml"
        path.write_text(shape.text())
        return str(path)

    def start(self, *arguments: Any, cores: Collection[int] = ONE_CORE) -> Child:
        """`ogrefield` with these arguments."""
        return Child([sys.executable, ROOT / "main.py", *arguments], self.folder, self.variables, cores)

    def start_probe(
        self,
        name: str,
        *arguments: Any,
        python: Any = sys.executable,
        variables: Mapping[str, str] = {},
        cores: Collection[int] = ONE_CORE,
    ) -> Child:
        """`name` is a module in probes/, a dot, and a function."""
        command = [python, "-m", "tools.benchmark.probes", name, json.dumps(arguments)]
        return Child(command, self.folder, self.variables | dict(variables), cores)

    def warm(self, measure: Callable[[], Result]) -> Result:
        """Measures again if anything had to be compiled, which costs both time and memory."""
        compiled = self.compiled_files()
        result = measure()
        return result if self.compiled_files() <= compiled else measure()

    def compiled_files(self) -> set[Path]:
        return set(self.cache.glob(f"compiled/*{SUFFIX}"))

    def run(self, *arguments: Any, status: int = 0, **options: Any) -> Usage:
        return self.warm(lambda: finished(self.start(*arguments, **options), status))

    def probe(self, name: str, *arguments: Any, **options: Any) -> tuple[Any, Usage]:
        usage = self.warm(lambda: finished(self.start_probe(name, *arguments, **options)))
        return answer(usage), usage

    def train(self, level: str, settings: Iterable[str] = ()) -> tuple[Any, Usage]:
        usage = self.run("train", level, "--json", *as_options(settings))
        return answer(usage), usage

    def trained(self, shape: Shape | Map) -> tuple[Any, Usage]:
        """The default learner's whole training, which is done once for all the parts."""
        if shape.name not in self._trained:
            self._trained[shape.name] = self.train(self.level(shape))
        return self._trained[shape.name]

    def yardstick(self) -> float:
        """Its speed just now."""
        return answer(finished(Child([self._yardstick], self.folder)))

    @cached_property
    def _yardstick(self) -> Path:
        return build_yardstick(self._peers / "pufferlib")

    def peer(self, name: str, *arguments: Any) -> float | None:
        """Its speed just now, or None if it can't be installed."""
        python = python_of(name, self._peers)
        return self.probe(f"peer_{name}.speed", *arguments, python=python)[0] if python else None


def finished(child: Child, status: int = 0) -> Usage:
    with child:
        return child.finish(status)


def answer(usage: Usage) -> Any:
    return json.loads(usage.output.splitlines()[-1])


def as_options(settings: Iterable[str]) -> list[str]:
    return [f"--set={setting}" for setting in settings]


def steps_per_second(training: dict[str, Any]) -> float:
    return training["steps"] / training["seconds"]


def rate(speed: float | None) -> str:
    """To three figures."""
    return NOT_INSTALLED if speed is None else f"{float(f'{speed:.3g}'):,.0f}"


def times(speed: float | None, peers: float | None) -> str:
    return "" if speed is None or peers is None else f"{float(f'{speed / peers:.3g}'):,g}×"
