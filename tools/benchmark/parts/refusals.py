"""`check` on a level that is past each stated limit."""

import re
from importlib import import_module

from ogrefield.level import limits
from tools.benchmark.bench import Bench
from tools.benchmark.process import MeasurementError
from tools.tables import Rows, print_table

BAD_INPUT = 2
LARGEST_FILES = {
    "file size": ("#" * (limits.FILE_BYTES + 1), "MB"),
    "a whole file of values": (f"ogres: [{'1,' * (limits.FILE_BYTES // 2 - 10)}]", f"{limits.VALUES:,}"),
}


def past_the_limits() -> dict[str, tuple[str, str]]:
    """Each level's text, and a pattern that its refusal must match. The tests keep one for each limit."""
    return LARGEST_FILES | import_module("tests.level.test_limits").PAST_THE_LIMITS


def _rows(bench: Bench) -> Rows:
    yield ["Refusal", "The file's bytes", "Seconds", "Peak MB"]
    figures = []
    for name, (text, words) in past_the_limits().items():
        size = (bench.folder / "refused.yaml").write_bytes(text.encode())
        usage = bench.run("check", "refused.yaml", status=BAD_INPUT)
        if not re.search(words, said := usage.output + usage.messages):
            raise MeasurementError(f"`{name}` was refused for another reason: {said}")
        figures.append((usage.seconds, usage.megabytes))
        yield [name, f"{size:,}", f"{usage.seconds:.2f}", f"{usage.megabytes:.0f}"]
    seconds, megabytes = map(max, zip(*figures, strict=True))
    yield [f"The worst of these {len(figures)}", "", f"{seconds:.2f}", f"{megabytes:.0f}"]


def refusals(bench: Bench) -> None:
    print_table(_rows(bench))
