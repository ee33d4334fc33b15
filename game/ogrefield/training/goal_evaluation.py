"""How often a level's goal and stars are met in test episodes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ogrefield.agents.budget import episode_work
from ogrefield.level import Level
from ogrefield.training.brain import Brain
from ogrefield.training.goals import Result
from ogrefield.training.match import Match
from ogrefield.world.build import FOREVER

USUAL_EPISODES, MOST_STEPS = 50, 500_000  # the goal is judged outside compiled code, twice a second


def goal_results(
    level: Level, brain: Brain | None, episodes: int | None = None, seed: int = 0
) -> list[Result]:
    """In the first of the episodes that `evaluate` plays. Empty if the level has no goal."""
    if not level.goal:
        return []
    match, results = Match(level, brain, seed, can_rerun=False), []
    for episode in range(episodes or min(max(MOST_STEPS // episode_work(level), 1), USUAL_EPISODES)):
        match.begin(episode)
        match.advance(FOREVER)
        results.append(match.result())
    return [result for result in results if result]


def goal_summary(results: Sequence[Result]) -> dict[str, Any]:
    """As `eval --json` gives it. A star counts only in a match that is won."""
    earned = np.mean([[check.met and result.won for check in result.checks] for result in results], axis=0)
    scores = [result.score for result in results if result.score is not None]
    goal, *stars = results[0].checks
    return {
        "text": goal.text,
        "episodes": len(results),
        "won": float(earned[0]),
        "drawn": float(np.mean([result.drawn for result in results])),
        "mean_stars": float(earned.sum()),
        "stars": {star.text: float(share) for star, share in zip(stars, earned[1:], strict=True)},
        "score": float(np.mean(scores)) if scores else None,
    }


def goal_sentences(level: Level, results: Sequence[Result]) -> list[str]:
    summary = goal_summary(results)
    player = ", with a stand-in for the player" * bool(level.players_entry)
    wins = f"Won in {summary['won']:.0%} of {len(results)} episodes{player}."
    return [
        f"Goal: {summary['text'].rstrip('.')}. {wins}",
        *(f"Star: {text.rstrip('.')}. Earned in {share:.0%}." for text, share in summary["stars"].items()),
    ]
