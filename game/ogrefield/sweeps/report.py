"""A sweep's report: one HTML page that needs no other file."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from xml.etree.ElementTree import Element

from ogrefield.files import write_unless_in_use
from ogrefield.level import Level
from ogrefield.level.checking.outline import counted
from ogrefield.sweeps import curves
from ogrefield.sweeps.batch import Outcome, processors_of
from ogrefield.sweeps.plan import Plan
from ogrefield.sweeps.results import CellResult, StudyResult, TTest
from ogrefield.training.report.diagram import diagram
from ogrefield.training.report.page import Content, folded, note, page, picture, table, tag
from ogrefield.training.report.plots import as_png, plot_style
from ogrefield.training.verdicts import with_margin

REPORT = "report.html"
MOST_DIAGRAMS = 12
OPEN_ROWS = 40  # a longer table starts folded
MOST_ROWS = 1_000
MOST_MISHAPS = 200
SIGNIFICANT = 0.05
METHOD = (
    "Figures are means over the seeds of greedy test episodes after training, ± the 95% confidence interval "
    "of that mean. The bands round the curves are ± one standard error. The t-tests are Welch's, "
    "two-sided, with one sample for each seed and no correction for their number. Bold means p < 0.05."
)


def write_sweep_report(
    folder: Path, plan: Plan, studies: list[StudyResult], outcomes: Mapping[str, Outcome]
) -> None:
    links = (
        tag("li", tag("a", _title(each), href=f"#study-{number}")) for number, each in enumerate(studies)
    )
    body: list[Content] = [
        tag("p", plan.about),
        note(f"{plan.tally(plan.trials.values())}. {METHOD}"),
    ]
    if processors := processors_of(outcomes.values()):
        body.append(note(f"Run on {', '.join(processors)}. Another kind of processor rounds differently."))
    if len(studies) > 1:
        body.append(tag("nav", tag("ol", *links)))
    body += _mishaps(plan, outcomes)
    with plot_style():
        for number, result in enumerate(studies):
            body += [tag("h2", _title(result), id=f"study-{number}"), tag("p", result.study.options.about)]
            body += [_diagrams(result, number == 0), *_plots(result), *_results(result)]
    write_unless_in_use(folder / REPORT, page(plan.title, *body))


def _title(result: StudyResult) -> str:
    return result.study.options.title or result.study.name


def _mishaps(plan: Plan, outcomes: Mapping[str, Outcome]) -> Iterator[Element]:
    rows: dict[str, list[Content]] = {
        trial.key: [
            cell.study.name,
            ", ".join(cell.labels.values()) + script,
            str(trial.seed),
            tag("p", outcome.error),
        ]
        for cell in plan.cells
        for script, trials in (
            ("", cell.trials),
            *((f", script {name}", each) for name, each in cell.baselines.items()),
        )
        for trial in trials
        if (outcome := outcomes[trial.key]).status != "done"
    }
    if rows:
        shown = table(
            ["study", "cell", "seed", "what happened"], list(rows.values())[:MOST_MISHAPS], labels=4
        )
        heading = f"Failed or diverged, and left out of the means: {counted(len(rows), 'run')}"
        yield folded(heading, shown, note("results.csv has the status of every run."))


def _diagrams(result: StudyResult, is_open: bool) -> Content:
    """One for each hierarchy, captioned with what all the cells that have it share."""
    alike: dict[str, tuple[Level, list[CellResult]]] = {}
    for each in result.cells:
        if isinstance(level := each.cell.level, Level):
            alike.setdefault(level.model_dump_json(include={"ogres", "groups"}), (level, []))[1].append(each)
    if not alike:
        return ""
    drawn = []
    for level, (first, *others) in list(alike.values())[:MOST_DIAGRAMS]:
        labels = first.cell.labels.items()
        shared = (label for axis, label in labels if all(each.cell.labels[axis] == label for each in others))
        drawn.append(diagram(level, ", ".join(shared)))
    some = f"{len(drawn)} of {len(alike):,}" if len(drawn) < len(alike) else len(drawn)
    return folded(f"Hierarchies ({some})", tag("div", *drawn, class_="beside"), is_open=is_open)


def _plots(result: StudyResult) -> Iterator[Element]:
    study, panels = result.study, curves.panels_of(result)
    if panels:
        yield note(f"There is a line for each choice of {study.lines}.")
    for figure in curves.figures(result, panels[: curves.MOST_PANELS]):
        yield picture(as_png(figure), f"Curves of {' and '.join(result.main_metrics)}, by {study.lines}")
    if len(panels) > curves.MOST_PANELS:
        yield note(f"These are the first {curves.MOST_PANELS} of {len(panels):,} panels. curves.csv has all.")
    if len(study.choices[study.lines]) > curves.MOST_LINES:
        yield note(f"Only the first {curves.MOST_LINES} choices of {study.lines} are drawn.")


def _results(result: StudyResult) -> Iterator[Element]:
    study, metrics = result.study, result.main_metrics
    control, *others = study.choices[study.compared]
    scripts = list(dict.fromkeys(script for cell in result.cells for script in cell.baselines))
    headings = [*study.choices, "runs"]
    for metric in metrics:
        headings += [metric, *([f"t against {control}"] if others else []), *scripts]
    headings += [f"t of {metric} against {script}" for metric in metrics[:1] for script in scripts[:1]]

    def row(cell: CellResult) -> list[Content]:
        runs, finished = len(cell.outcomes), len(cell.finished)
        contents: list[Content] = [
            *cell.cell.labels.values(),
            f"{finished}" + f" of {runs}" * (finished < runs),
        ]
        for metric in metrics:
            contents.append(with_margin(cell.metrics[metric], 2) if metric in cell.metrics else "")
            contents += [_t_test(result.t_test(cell, metric))] if others else []
            samples = (cell.baselines.get(script, {}).get(metric) for script in scripts)
            contents += ["" if each is None else f"{each.mean():.2f}" for each in samples]
        floors = (
            (cell.baselines.get(script, {}), metric) for metric in metrics[:1] for script in scripts[:1]
        )
        return contents + [_t_test(cell.against(*floor)) for floor in floors]

    whole = table(headings, map(row, result.cells[:MOST_ROWS]), labels=len(study.choices))
    yield whole if len(result.cells) <= OPEN_ROWS else folded(f"Results ({len(result.cells):,} rows)", whole)
    if len(result.cells) > MOST_ROWS:
        yield note(f"The table stops at {MOST_ROWS:,} rows. summary.csv has all.")


def _t_test(test: TTest | None) -> Content:
    if test is None:
        return ""
    text = f"{test.t:.1f} ({'p < 0.001' if test.p < 0.001 else f'p = {test.p:.3f}'})"
    return tag("b", text) if test.p < SIGNIFICANT else text
