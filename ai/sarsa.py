"""sarsa(λ), one decision at a time (Sutton and Barto; thesis, 4.2.4), with Watkins's Q(λ) as a variant."""

from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from ai.compiled.kernels import kernel
from ai.compiled.records import Record, Rows
from ai.compiled.streams import Stream, restart
from ai.exploration import best_value, epsilon_greedy, softmax
from ai.observation import Observation
from ai.values import Update, evaluate, reinforce


class Settings(Record):
    learning: bool  # if not, it acts greedily and changes nothing
    off_policy: bool  # Q-learning
    gamma: float
    lambda_: float
    temperature: float  # above zero, softmax takes ε-greedy's place
    # α and ε each move in a straight line from first to last, over this many episodes.
    episodes: int
    first_alpha: float
    last_alpha: float
    first_epsilon: float
    last_epsilon: float
    alpha: float
    epsilon: float


class Memory(Record):
    acting: bool  # the agent has an action whose outcome is yet to be learned from
    reward: float  # for it, which the caller fills in
    alpha_scale: float
    epsilon_scale: float


class Learner(NamedTuple):
    settings: Settings
    values: Any
    memories: Rows[Memory]
    update: Update
    stream: Stream


def make_memories(agents: int, alpha_scales: ArrayLike = 1, epsilon_scales: ArrayLike = 1) -> Rows[Memory]:
    return Memory.rows(agents, alpha_scale=alpha_scales, epsilon_scale=epsilon_scales)


@kernel
def begin_learning(learner: Learner, episode: int) -> None:
    settings = learner.settings
    # Counting this episode too: in a crowd the last is a large part of training, and must learn gently.
    done = min((episode + 1) / max(settings.episodes, 1), 1.0)
    settings.alpha = settings.first_alpha + done * (settings.last_alpha - settings.first_alpha)
    settings.epsilon = settings.first_epsilon + done * (settings.last_epsilon - settings.first_epsilon)
    restart(learner.stream, episode)
    for memory in learner.memories:
        memory.acting = False


@kernel
def decide(learner: Learner, agent: int, observation: Observation, terminal: bool) -> int:
    """Picks the agent's next action, and the target for its last one's value. `learn` must follow.

    After a `terminal` reward nothing is bootstrapped, and the trace starts afresh.
    """
    settings, memory, update = learner.settings, learner.memories[agent], learner.update
    evaluate(learner.values, agent, observation)
    action = observation.chosen = _choose(settings, memory, observation, learner.stream)

    next_value = best_value(observation) if settings.off_policy else observation.values[action]
    # Q(λ) learns about the greedy policy, so an exploring action cuts its trace.
    carries_on = memory.acting & (not terminal) & (observation.values[action] == next_value)
    update.due, update.agent = settings.learning, agent
    update.alpha = settings.alpha * memory.alpha_scale * memory.acting
    update.target = memory.reward * memory.acting + settings.gamma * (not terminal) * next_value
    update.decay = settings.gamma * settings.lambda_ * carries_on
    memory.acting = True
    return action


@kernel
def _choose(settings: Settings, memory: Memory, observation: Observation, stream: Stream) -> int:
    if settings.learning and settings.temperature > 0:
        return softmax(observation, settings.temperature, stream)
    return epsilon_greedy(observation, settings.epsilon * memory.epsilon_scale * settings.learning, stream)


@kernel
def learn(learner: Learner, observation: Observation) -> None:
    """Carries out the latest decision's update, if that is still to do, while its observation stands.

    It is apart from `decide` so that a caller can put it where the processor would otherwise sit waiting.
    """
    if learner.update.due:
        learner.update.due = False
        reinforce(learner.values, learner.update, observation)
