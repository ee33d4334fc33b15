"""`check` on a level that is past each stated limit."""

from collections.abc import Iterable

from game.level import limits
from tools.benchmark.bench import Bench
from tools.benchmark.process import MeasurementError
from tools.tables import Rows, print_table

BAD_INPUT = 2
SOLO = "ogres: {a: }\n"


def _ogres(count: int) -> str:
    return "ogres:\n" + "".join(f"  o{n}: {{speed: 1.5}}\n" for n in range(count))


def _groups(members: Iterable[str]) -> str:
    lines = (f"  g{n}: {{combine: sum, members: [{listed}]}}\n" for n, listed in enumerate(members))
    return "groups:\n" + "".join(lines)


def past_the_limits() -> dict[str, tuple[str, int]]:
    """Each level's text, and the limit that its refusal must name."""
    each = limits.MEMBERS // 1000 + 1
    many_members = _ogres(each) + _groups([",".join(f"o{n}" for n in range(each))] * 1000)
    tower = _groups(["a", *(f"g{n}" for n in range(limits.GROUPS - 1))])
    crowd = f"ogres: {{a: {{count: {limits.OGRES}}}}}\n"
    aliases = "x0: &x0 [1]\n" + "".join(f"x{n + 1}: &x{n + 1} [{f'*x{n}, ' * 9}]\n" for n in range(20))
    formula = f"groups: {{g: {{formula: {'a+' * limits.FORMULA_LENGTH}a, members: [a]}}}}"
    return {
        "File size": (SOLO + "#" * limits.FILE_BYTES, limits.FILE_BYTES // 10**6),
        "Nesting": ("ogres: " + "[" * 200_000, limits.NESTING),
        "Keys and values": (f"ogres: [{'1,' * (limits.FILE_BYTES // 2 - 10)}]", limits.VALUES),
        "Aliases written out": (aliases, limits.VALUES),
        "Length of a name": (f"ogres: {{{'x' * (limits.NAME_LENGTH + 1)}: }}", limits.NAME_LENGTH),
        "Ogres, each named": (_ogres(limits.OGRES + 1), limits.OGRES),
        "Pickups": (SOLO + f"pickups: {{count: {limits.PICKUPS + 1}, spacing: 0}}", limits.PICKUPS),
        "Groups": (SOLO + _groups(["a"] * (limits.GROUPS + 1)), limits.GROUPS),
        "Levels of groups": (SOLO + tower, limits.GROUP_DEPTH),
        "Members listed": (many_members, limits.MEMBERS),
        "Pairs of an ogre and a group": (crowd + _groups(["a"] * limits.GROUPS), limits.SEATS),
        "Field size": (SOLO + f"field: {{size: {limits.LARGEST_FIELD + 1}}}", limits.LARGEST_FIELD),
        "Actions in an episode": (crowd + "episode: {actions: 1000000}", limits.EPISODE_ACTIONS),
        "Length of a formula": (SOLO + formula, limits.FORMULA_LENGTH),
    }


def _rows(bench: Bench) -> Rows:
    yield ["Refusal past the limit on", "The file's bytes", "Seconds", "Peak MB"]
    for name, (text, limit) in past_the_limits().items():
        size = (bench.folder / "refused.yaml").write_text(text)
        usage = bench.run("check", "refused.yaml", status=BAD_INPUT)
        if str(limit) not in (usage.output + usage.messages).replace(",", ""):
            raise MeasurementError(f"{name} was refused for another reason: {usage.messages}")
        yield [name, f"{size:,}", f"{usage.seconds:.2f}", f"{usage.megabytes:.0f}"]


def refusals(bench: Bench) -> None:
    print_table(_rows(bench))
