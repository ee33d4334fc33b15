"""`sweep`: a grid of levels, settings and seeds, on this machine's cores or on a Dask cluster."""

import json
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ogrefield.cli.options import JsonOption, SetOption
from ogrefield.errors import INTERRUPTED, InputError
from ogrefield.extras import require
from ogrefield.paths import users_path, with_home

if TYPE_CHECKING:
    from ogrefield.sweeps.journal import Journal
    from ogrefield.sweeps.trial import Trial

SOME_FAILED = 1

SweepArgument = Annotated[
    str,
    typer.Argument(
        parser=with_home,
        metavar="FILE|NAME",
        help="A sweep file, or a bundled sweep's name.",
        show_default=False,
    ),
]
OutOption = Annotated[
    Path | None,
    typer.Option(
        parser=users_path,
        metavar="DIR",
        help="The sweep's folder; it resumes there. Usually one under runs/.",
    ),
]
WorkersOption = Annotated[
    int | None,
    typer.Option(min=1, max=1024, metavar="N", help="Processes to use. Usually one for each core."),
]
SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on the Dask cluster whose scheduler is here.")
]
KeepOption = Annotated[
    bool, typer.Option("--keep-runs", help="Save each run's folder, not only its metrics.")
]
QuickOption = Annotated[bool, typer.Option("--quick", help="Run the file's short form, with few seeds.")]
OnlyOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="STUDY", help="Run just this study of the file. May be repeated.", show_default=False
    ),
]


def sweep(
    source: SweepArgument,
    out: OutOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    keep_runs: KeepOption = False,
    quick: QuickOption = False,
    only: OnlyOption = None,
    overrides: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Run a grid of levels, settings and seeds, and write its tables and report."""
    if workers and scheduler is not None:
        raise InputError("--workers is for this machine. With --scheduler, the cluster has its own.")
    if scheduler is not None:
        require("cluster", "--scheduler")

    from ogrefield.cli.progress import say
    from ogrefield.files import file_stem
    from ogrefield.sweeps.journal import OTHER_VERSION, open_journal
    from ogrefield.sweeps.plan import plan_sweep
    from ogrefield.training.runs import RUNS

    plan = plan_sweep(source, overrides or (), quick, only or ())
    folder = out or RUNS / f"sweep-{file_stem(Path(source).stem)}-{plan.fingerprint[:8]}"
    with open_journal(folder, plan) as journal:
        trials = journal.still_to_run(keep_runs)
        if journal.is_other_version:
            say(f"{folder} {OTHER_VERSION} These are its results. To sweep afresh, give another --out.")
        elif len(trials) < len(plan.trials):
            say(f"{len(plan.trials) - len(trials):,} of {len(plan.trials):,} runs are in {folder} already.")
        if trials and not _work_through(trials, journal, workers, scheduler, keep_runs):
            say(f"Stopped. The runs that finished are in {folder}, and the same command goes on from them.")
            raise typer.Exit(INTERRUPTED)

        from ogrefield.cli.sweep_results import SweepResults

        results = SweepResults(journal, len(trials))
        results.write()
    if as_json:
        print(json.dumps(results.as_json()))
    else:
        results.show()
    if results.counts["failed"]:
        raise typer.Exit(SOME_FAILED)


def _work_through(
    trials: "list[Trial]", journal: "Journal", workers: int | None, scheduler: str | None, keep_runs: bool
) -> bool:
    """False if it was asked to stop first."""
    from ogrefield.cli.progress import console, progress_bar, say
    from ogrefield.sweeps.cluster import ClusterPool
    from ogrefield.sweeps.dispatch import dispatch
    from ogrefield.sweeps.local import LocalPool
    from ogrefield.training.checkpoints import stop_requests
    from ogrefield.training.cores import usable_cores

    pool = LocalPool(workers or usable_cores()) if scheduler is None else ClusterPool(scheduler)
    bar = progress_bar(f"Sweeping {journal.plan.title}", len(trials), "run", journal.plan.tally(trials))
    with closing(pool), stop_requests() as stop, bar as show:
        if isinstance(pool, ClusterPool) and not pool.threads():
            say("The cluster has no workers yet. The sweep starts when one joins.")
        done = mishaps = 0
        for outcomes in dispatch(pool, trials, keep_runs, stop):
            journal.record(outcomes)
            tenths = 10 * done // len(trials)
            done += len(outcomes)
            mishaps += sum(outcome.status != "done" for outcome in outcomes)
            show(done, f"{mishaps:,} failed or diverged" if mishaps else "")
            if not console.is_terminal and 10 * done // len(trials) > tenths:
                say(f"{done:,} of {len(trials):,} runs done.")
    return done == len(trials)
