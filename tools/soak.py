"""Uses the game for a long time, and fails if anything piles up.

    python -m tools.soak [SECONDS FOR EACH [field] [maps] [campaign] [learner]]

It needs Linux, and a display or xvfb-run.
"""

import gc
import itertools
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from panda3d.core import RenderState

from ogrefield.campaign.packs import bundled_pack
from ogrefield.cli.main import main as ogrefield
from ogrefield.level.generator import contest_level
from ogrefield.paths import CHECKOUT
from ogrefield.view.app import App
from ogrefield.view.screens.choose import open_level
from ogrefield_ai import Group, Learner
from tools.tables import print_table

SECONDS = 600.0
CENSUSES = 10  # after the one at the start
ACT_SECONDS = 4.0
SIZE = "640x360"
SLACK = 1.1  # times the first half's peak; a count has grown if its last three are all above that

Census = dict[str, int]


def drafts(episodes: int = 1000) -> Iterator[str]:
    """Saves that change a relation, the cast and the field in turn, and then one with a mistake."""
    for number in itertools.count():
        lap, turn = divmod(number, 4)
        combine = "mistake" if turn == 3 else ("balance", "range")[lap % 2]
        count, size = (3, 40, 1)[(lap + (turn > 0)) % 3], (400, 900)[(lap + (turn > 1)) % 2]
        yield (
            f"title: Draft {number}\nfield: {{size: {size}, seed: {lap + (turn > 1)}}}\n"
            f"ogres: {{grunt: {{count: {count}}}, loner: {{}}}}\nlearning: {{episodes: {episodes}}}\n"
            "groups:\n  horde: {combine: sum, members: [grunt]}\n"
            f"  match: {{combine: {combine}, members: [horde, loner]}}\n"
        )


def map_drafts() -> Iterator[str]:
    """Likewise on maps, with a new one at every save."""
    for number in itertools.count():
        level = contest_level(number, count=(3, 1, 5)[number % 3]) | {"title": f"Draft {number}"}
        yield json.dumps(level | {"clubs": "mistake" if number % 4 == 3 else bool(number % 2)})


def process_census() -> Census:
    pages = Path("/proc/self/statm").read_text().split()
    return {
        "RSS, MB": int(pages[1]) * os.sysconf("SC_PAGE_SIZE") >> 20,
        "Threads": len(list(Path("/proc/self/task").iterdir())),
        "Files": len(list(Path("/proc/self/fd").iterdir())),
        "Objects": len(gc.get_objects()) + gc.get_freeze_count(),
    }


def census(app: App) -> Census:
    base: Any = app.base
    prepared = base.win.get_gsg().get_prepared_objects()
    return process_census() | {
        "Nodes": base.render.count_num_descendants() + base.render2d.count_num_descendants(),
        "Buffers": base.graphics_engine.get_num_windows(),
        "Textures": prepared.get_num_prepared_textures(),
        "Geoms": prepared.get_num_prepared_vertex_buffers(),
        "States": RenderState.get_num_states(),
        "Tasks": len(base.task_mgr.getAllTasks()),
        "Hooks": sum(len(base.messenger.whoAccepts(event)) for event in base.messenger.getEvents()),
    }


def _use_window(arguments: list[str], act: Callable[[App, int], None], seconds: float) -> None:
    """The real command, with a user's part played every few seconds once the ogres are on."""
    draw_frame, began, acted, counted = App.frame, 0.0, 0, 0

    def frame(app: App, dt: float, render: bool = True) -> None:
        nonlocal began, acted, counted
        draw_frame(app, dt, render)
        if not app.screen.ready:
            return
        began = began or time.monotonic()
        passed = time.monotonic() - began
        if passed >= counted * seconds / CENSUSES:
            print(json.dumps(census(app)), flush=True)
            counted += 1
            app.running = counted <= CENSUSES
        if passed >= (acted + 1) * ACT_SECONDS:
            acted += 1
            act(app, acted)

    App.frame = frame  # type: ignore[method-assign, assignment]
    sys.argv = ["ogrefield", *arguments, "--size", SIZE]
    ogrefield()


def _watch(saves: Iterator[str], seconds: float) -> None:
    level = Path("soak.yaml")
    level.write_text(next(saves))

    def save(app: App, number: int) -> None:
        level.write_text(next(saves))
        # A reload ends the lesson, so a new one starts while the file has its mistake.
        app.controls.press("l" if number % 4 == 3 else "tab")

    _use_window(["watch", str(level), "--learn"], save, seconds)


def field(seconds: float) -> None:
    _watch(drafts(), seconds)


def maps(seconds: float) -> None:
    _watch(map_drafts(), seconds)


def campaign(seconds: float) -> None:
    """Opens each mission in turn, starts it, and leaves for the title screen."""
    missions = itertools.cycle(bundled_pack().missions)

    def move_on(app: App, number: int) -> None:
        if number % 3 == 1:
            open_level(app, next(missions).path, "play")
        elif number % 3 == 2:
            app.controls.press("enter")
            app.controls.release("enter")
        else:
            app.go_home()

    _use_window(["play", "campaign"], move_on, seconds)


def learner(seconds: float) -> None:
    """Another game's, whose cast changes in every episode, and which saves it and loads it again."""
    sides = {"reds": Group("sum", range(50)), "blues": Group("sum", range(50, 100))}
    brain = Learner(range(100), sides | {"war": Group("balance", list(sides))}, senses=8, actions=4)
    luck, newcomers, began = np.random.default_rng(0), itertools.count(100), time.monotonic()
    for counted in range(CENSUSES + 1):
        while time.monotonic() < began + counted * seconds / CENSUSES:
            for step in range(100):
                brain.reward_batch(None, brain.act_batch(None, luck.random((100, 8)), step / 100) / 3)
            brain.add(next(newcomers), like=brain.agents[0])
            brain.remove(brain.agents[0])
            brain.end_episode()
            brain.save("soak.safetensors")
            brain = Learner.load("soak.safetensors")
        print(json.dumps(process_census()), flush=True)


SOAKS = {soak.__name__: soak for soak in (field, maps, campaign, learner)}


def _censuses(name: str, seconds: float) -> list[Census]:
    """At even steps, from a process of its own."""
    display = [] if os.environ.get("DISPLAY") else ["xvfb-run", "--auto-servernum"]
    with tempfile.TemporaryDirectory() as folder:
        call = f"import os, tools.soak; os.chdir({folder!r}); tools.soak.{name}({seconds})"
        environment = os.environ | {"OGREFIELD_SETTINGS": folder}
        command = [*display, sys.executable, "-c", call]
        printed = subprocess.check_output(command, cwd=CHECKOUT, env=environment, text=True)
    return [json.loads(line) for line in printed.splitlines()]


def main() -> None:
    seconds, grown = float(sys.argv[1]) if sys.argv[1:] else SECONDS, []
    for name in sys.argv[2:] or SOAKS:
        censuses = _censuses(name, seconds)
        rows = (
            [f"{step * seconds / CENSUSES:g}", *(f"{count:,}" for count in counts.values())]
            for step, counts in enumerate(censuses)
        )
        print_table(iter([[f"Seconds of `{name}`", *censuses[0]], *rows]))
        grown += [
            f"{what} in {name}" for what in censuses[0] if _has_grown([each[what] for each in censuses])
        ]
    if grown:
        sys.exit(f"These grew: {'; '.join(grown)}.")


def _has_grown(counts: list[int]) -> bool:
    return min(counts[-3:]) > SLACK * max(counts[: CENSUSES // 2 + 1])


if __name__ == "__main__":
    main()
