"""Runs `ogrefield watch --learn` while its level is saved again and again, and fails if anything piles up.

    python -m tools.soak [SECONDS]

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
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from panda3d.core import RenderState

from ogrefield.cli.main import main as ogrefield
from ogrefield.paths import CHECKOUT
from ogrefield.view.app import App

SECONDS = 600.0
CENSUSES = 10  # after the one at the start
SAVE_SECONDS = 4.0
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


def census(app: App) -> Census:
    base: Any = app.base
    prepared, pages = base.win.get_gsg().get_prepared_objects(), Path("/proc/self/statm").read_text().split()
    return {
        "RSS, MB": int(pages[1]) * os.sysconf("SC_PAGE_SIZE") >> 20,
        "Threads": len(list(Path("/proc/self/task").iterdir())),
        "Files": len(list(Path("/proc/self/fd").iterdir())),
        "Nodes": base.render.count_num_descendants() + base.render2d.count_num_descendants(),
        "Buffers": base.graphics_engine.get_num_windows(),
        "Textures": prepared.get_num_prepared_textures(),
        "Geoms": prepared.get_num_prepared_vertex_buffers(),
        "States": RenderState.get_num_states(),
        "Tasks": len(base.task_mgr.getAllTasks()),
        "Hooks": sum(len(base.messenger.whoAccepts(event)) for event in base.messenger.getEvents()),
        "Objects": len(gc.get_objects()) + gc.get_freeze_count(),
    }


def soak(seconds: float = SECONDS) -> list[Census]:
    """At even steps, from when the ogres first come on."""
    display = [] if os.environ.get("DISPLAY") else ["xvfb-run", "--auto-servernum"]
    with tempfile.TemporaryDirectory() as folder:
        call = f"from tools.soak import watch; watch({folder!r}, {seconds})"
        environment = os.environ | {"OGREFIELD_SETTINGS": folder}
        command = [*display, sys.executable, "-c", call]
        printed = subprocess.check_output(command, cwd=CHECKOUT, env=environment, text=True)
    return [json.loads(line) for line in printed.splitlines()]


def watch(folder: str, seconds: float) -> None:
    """The real command, with a user's part played before each frame."""
    level, saves, draw_frame = Path(folder, "soak.yaml"), drafts(), App.frame
    level.write_text(next(saves))
    began, saved, counted = 0.0, 0, 0

    def frame(app: App, dt: float, render: bool = True) -> None:
        nonlocal began, saved, counted
        draw_frame(app, dt, render)
        if not app.screen.ready:
            return
        began = began or time.monotonic()
        passed = time.monotonic() - began
        if passed >= counted * seconds / CENSUSES:
            print(json.dumps(census(app)), flush=True)
            counted += 1
            app.running = counted <= CENSUSES
        if passed >= (saved + 1) * SAVE_SECONDS:
            saved += 1
            level.write_text(next(saves))
            # A reload ends the lesson, so a new one starts while the file has its mistake.
            app.controls.press("l" if saved % 4 == 3 else "tab")

    App.frame = frame  # type: ignore[method-assign, assignment]
    sys.argv = ["ogrefield", "watch", str(level), "--learn", "--size", SIZE]
    ogrefield()


def main() -> None:
    seconds = float(sys.argv[1]) if sys.argv[1:] else SECONDS
    censuses = soak(seconds)
    names = list(censuses[0])
    print("| Seconds |", " | ".join(names), "|\n" + "|---" * (len(names) + 1) + "|")
    for step, counts in enumerate(censuses):
        print(
            f"| {step * seconds / CENSUSES:g} |", " | ".join(f"{count:,}" for count in counts.values()), "|"
        )
    if grown := [name for name in names if _has_grown([counts[name] for counts in censuses])]:
        sys.exit(f"These grew: {'; '.join(grown)}.")


def _has_grown(counts: list[int]) -> bool:
    return min(counts[-3:]) > SLACK * max(counts[: CENSUSES // 2 + 1])


if __name__ == "__main__":
    main()
