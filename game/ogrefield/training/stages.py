"""How far a level's learners have come, in words for an onlooker, from what they do in a few matches."""

from dataclasses import dataclass

import numpy as np

from ogrefield.agents.budget import episode_work
from ogrefield.level import Level
from ogrefield.training.activity import ACTIVITIES, WORDS, activity_of
from ogrefield.training.brain import Brain
from ogrefield.world.measures import HITS, SCORE, STOLEN

WANDERING, GATHERING, FIGHTING, TEAM_PLAY = STAGES = ("Wandering", "Gathering", "Fighting", "Team play")
EPISODES = 3
LEAST_HAUL = 0.5  # of what `nearest` scores in their place
LEAST_RATE = 1.0  # hits, or lifts by several, in a minute
LEAST_THEFT = 0.1  # of their score
LEAST_ESCORTING = 0.05  # of their time
MOSTLY = 0.6
AT_REST = [ACTIVITIES.index(WORDS["guard"]), ACTIVITIES.index("waiting")]


@dataclass(frozen=True)
class Conduct:
    """The learners' together, in an episode."""

    minutes: float
    score: float
    hits: float
    stolen: float
    lifts: float  # of what takes several
    escorting: float  # shares of their time
    resting: float


def conduct_of(level: Level, brain: Brain | None, scripted: bool = False) -> Conduct:
    """If `scripted`, of the script `nearest` in the learners' places."""
    learners = {name: ogre for name, ogre in level.ogres.items() if ogre.learns}
    counts = np.array([ogre.count * (name in learners) for name, ogre in level.ogres.items()])
    if scripted:
        gatherers = {name: ogre.model_copy(update={"control": "nearest"}) for name, ogre in learners.items()}
        level = level.model_copy(update={"ogres": level.ogres | gatherers})
    activity = activity_of(level, brain, EPISODES)
    shares, totals = np.average(activity.shares, 0, counts).tolist(), (counts > 0) @ activity.measures
    return Conduct(
        episode_work(level) / level.actions_per_second / 60,
        score=float(totals[SCORE]),
        hits=float(totals[HITS]),
        stolen=float(totals[STOLEN]),
        lifts=float((counts > 0) @ activity.lifts),
        escorting=shares[ACTIVITIES.index(WORDS["escort"])],
        resting=sum(shares[index] for index in AT_REST),
    )


def stages_of(conduct: Conduct, scripts_score: float) -> dict[str, str]:
    """Those that hold, each with its evidence. Blows and company count only once the ogres can gather."""
    haul = f"They score {conduct.score:,.0f} a match, where a simple script scores {scripts_score:,.0f}."
    if conduct.score <= LEAST_HAUL * scripts_score:
        return {WANDERING: "They mostly stand about. " * (conduct.resting > MOSTLY) + haul}
    stages, often = {GATHERING: haul}, LEAST_RATE * conduct.minutes
    if conduct.hits >= often or conduct.stolen >= LEAST_THEFT * conduct.score:
        stages[FIGHTING] = f"In a match they land {conduct.hits:,.0f} blows, and steal {conduct.stolen:,.0f}."
    if conduct.escorting >= LEAST_ESCORTING:
        stages[TEAM_PLAY] = f"They spend {conduct.escorting:.0%} of their time looking after a mate."
    elif conduct.lifts >= often:
        stages[TEAM_PLAY] = (
            f"They meet to lift what is too heavy for one, {conduct.lifts:,.0f} times a match."
        )
    return stages
