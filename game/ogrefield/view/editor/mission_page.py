"""The Mission page: the briefing, the goal and its stars, and the orders or the questions for the player."""

from collections.abc import Callable
from functools import partial

from ogrefield.level import Level
from ogrefield.level.editing import map_changes, mission_changes
from ogrefield.level.editing.changes import spelt
from ogrefield.level.editing.completion import names_in_level
from ogrefield.level.editing.keys import key_at, set_key
from ogrefield.level.editing.mission_changes import Path
from ogrefield.level.sections.goal import Goal
from ogrefield.view.editor.form import ROW, Form, Line, split
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect

NAME_WIDTH = 170
ORDERS = "The player gives an order with a key. Its groups are then laid over the level's."
QUESTIONS = (
    "With questions, the player only commands: the answers arrange the groups, and the ogres then learn."
)


class MissionPage:
    def __init__(self, form: Form, open_order: Callable[[Path], None]) -> None:
        self._form, self._state, self._open_order = form, form.state, open_order

    def draw(self, area: Rect) -> None:
        form, level = self._form, self._state.level
        lines = [Line(self._draw_briefing), form.heading("Goal"), *self._goal(level)]
        if level.orders or not level.command:
            lines.append(
                form.heading(
                    "Orders", **{"+ Order": partial(self._add, mission_changes.add_order, ("orders",))}
                )
            )
            lines += [each for name in level.orders for each in self._order(("orders", name))]
            lines += [form.paragraph(ORDERS, area.width)] * (not level.orders)
        if level.command or not level.orders:
            lines.append(
                form.heading("Command", **{"+ Question": partial(self._add, mission_changes.add_question)})
            )
            lines += [each for question in level.command for each in self._question(("command", question))]
            lines += [form.paragraph(QUESTIONS, area.width)] * (not level.command)
        form.page(area, "mission", lines)

    def _add(self, change: Callable[..., None], *arguments: object) -> None:
        self._state.change(change, *arguments)
        self._form.scroll_to_end("mission")

    def _draw_briefing(self, row: Rect) -> None:
        brief = partial(self._state.change, set_key, ("briefing",))
        self._form.text(
            row,
            "Briefing",
            self._state.level.briefing,
            lambda text: brief(text or None),
            "shown before the match",
        )

    def _draw_formula(self, label: str, keys: Path, text: str | None, blank: str, row: Rect) -> None:
        form, level = self._form, self._state.level
        confirm = partial(self._state.change, mission_changes.set_goal, keys)
        kinds = dict.fromkeys(level.pickup_kinds, "how many lie there")
        form.formula(row, label, text or "", confirm, partial(names_in_level, level), kinds, blank)
        form.explain(row, Goal, keys[0])

    def _goal(self, level: Level) -> list[Line]:
        form, change, goal = self._form, self._state.change, level.goal
        ours, theirs = _us_and_them(level)
        lines = [
            Line(
                partial(
                    self._draw_formula,
                    "Win if",
                    ("win",),
                    goal.win if goal else "",
                    f"such as {ours} > {theirs}",
                )
            )
        ]
        if not goal:
            return lines
        reword = partial(change, mission_changes.set_goal, ("text",))
        lines += [
            Line(lambda row: form.text(row, "In words", goal.text, reword, "as the player reads it")),
            Line(partial(self._draw_formula, "End early if", ("ends",), goal.ends, f"such as {ours} >= 20")),
            Line(
                partial(
                    self._draw_formula, "Best score", ("score",), goal.score, f"such as {ours} - {theirs}"
                )
            ),
            form.heading(
                "Stars", **{"+ Star": partial(change, mission_changes.add_star, f"{ours} >= {theirs} + 5")}
            ),
        ]
        return lines + [Line(partial(self._draw_star, name, formula)) for name, formula in goal.stars.items()]

    def _draw_star(self, name: str, formula: str, row: Rect) -> None:
        rest = self._draw_name(row, ("goal", "stars", name))
        self._draw_formula("", ("stars", name), formula, "", rest)

    def _draw_name(self, row: Rect, path: Path, width: float = NAME_WIDTH) -> Rect:
        """And a button that removes it. Returns the room between the two."""
        form, (row, remove) = self._form, split(row, ROW)
        rename = partial(self._state.change, mission_changes.rename_key, path)
        form.field.draw(row._replace(width=width), path[-1], rename, theme.LABEL)
        if form.ui.button(remove, icon="close", hint="Remove it"):
            self._state.change(set_key, path, None)
        return split(row, row.width - width - theme.GAP)[1]

    def _question(self, path: Path) -> list[Line]:
        def draw(row: Rect) -> None:
            if self._form.ui.button(
                self._draw_name(row, path, row.width - 130), "+ Answer", font=theme.SMALL
            ):
                self._state.change(mission_changes.add_order, path)

        answers = self._state.level.command[path[-1]]
        return [Line(draw), *(each for answer in answers for each in self._order((*path, answer)))]

    def _order(self, path: Path) -> list[Line]:
        form, state, level, data = self._form, self._state, self._state.level, self._state.draft.data
        indent = 20 * (len(path) - 2)

        def draw_name(row: Rect) -> None:
            describe = partial(state.change, set_key, (*path, "about"))
            room, about = (
                self._draw_name(split(row, row.width - indent)[1], path),
                key_at(data, (*path, "about")),
            )
            form.field.draw(
                room,
                str(about or ""),
                lambda text: describe(text or None),
                theme.SMALL,
                "a sentence for the player",
            )

        def draw_wish(row: Rect) -> None:
            room, button = split(split(row, row.width - indent)[1], 100)
            wish, followers = mission_changes.wish_of(data, path)[1], _followers(level)
            example = f"such as {spelt(followers[0] if followers else next(iter(level.ogres)))}.stolen"

            def confirm(formula: str) -> bool:
                return formula == wish or state.change(mission_changes.set_wish, path, formula, followers)

            form.formula(room, "Keep high", wish, confirm, partial(names_in_level, level), blank=example)
            label = f"Groups ({len(key_at(data, (*path, 'groups')) or ())})"
            if form.ui.button(
                button, label, hint="Change any group, under this order only", font=theme.SMALL
            ):
                self._open_order(path)

        return [Line(draw_name), Line(draw_wish)]


def _players_side(level: Level) -> str | None:
    return next(
        (side for side in map_changes.sides(level) if level.players_entry in level.ogres_under(side)), None
    )


def _followers(level: Level) -> list[str]:
    """The learners of the player's side."""
    clan = level.ogres_under(side) if (side := _players_side(level)) else ()
    return [name for name, ogre in level.ogres.items() if name in clan and ogre.control == "learn"]


def _us_and_them(level: Level) -> tuple[str, str]:
    """For examples."""
    sides = map_changes.sides(level)
    ours, *others = dict.fromkeys([_players_side(level) or sides[0], *sides[:2]])
    return spelt(ours), spelt(others[0]) if others else "10"
