"""sarsa(λ), one decision at a time (Sutton and Barto; thesis, 4.2.4), with Watkins's Q(λ) as a variant."""

from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from ogrefield_ai.compiled.hints import keep_branch
from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.compiled.streams import Stream, restart, uniform
from ogrefield_ai.learning.exploration import NOT_EXPLORING, best_value, explore, greedy, softmax
from ogrefield_ai.learning.observation import Observation
from ogrefield_ai.learning.values import Update, evaluate, expect_softmax, reinforce

LONG_ACTION = 1.5  # steps. A shorter one is discounted as one step, which saves working out a power
LARGEST_REWARD = 1e5  # that is learned from: huge affiliations times huge ratios would overflow the values


class Settings(Record):
    learning: bool  # if not, it acts greedily and changes nothing
    off_policy: bool  # Q-learning
    gamma: float
    lambda_: float
    # α, ε and the temperature each move in a straight line from first to last, over this many episodes.
    episodes: int
    first_alpha: float
    last_alpha: float
    first_epsilon: float
    last_epsilon: float
    first_temperature: float
    last_temperature: float
    epsilon_skew: float  # above zero, an episode's ε is scaled by a random share to this power
    alpha: float
    epsilon: float
    temperature: float  # above zero, softmax takes greedy's place


class Memory(Record):
    acting: bool  # the agent has an action whose outcome is yet to be learned from
    reward: float  # for it, which the caller adds up
    elapsed: float  # since it began, in steps. The caller fills it in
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
    cooling = done * (settings.last_temperature - settings.first_temperature)
    settings.temperature = (settings.first_temperature + cooling) * settings.learning
    expect_softmax(learner.values, settings.temperature)
    restart(learner.stream, episode)
    if settings.epsilon_skew > 0:
        settings.epsilon *= uniform(learner.stream) ** settings.epsilon_skew
    for memory in learner.memories:
        memory.acting, memory.reward = False, 0.0


@kernel
def decide(learner: Learner, agent: int, observation: Observation, terminal: bool) -> int:
    """Picks the agent's next action. `learn` must follow.

    After a `terminal` reward nothing is bootstrapped, and the trace starts afresh.
    """
    settings, memory, update = learner.settings, learner.memories[agent], learner.update
    update.due, update.agent = settings.learning, agent
    update.target = min(max(memory.reward, -LARGEST_REWARD), LARGEST_REWARD)
    update.alpha = settings.alpha * memory.alpha_scale if memory.acting else 0.0
    update.discount = 0.0 if terminal else settings.gamma
    if memory.elapsed > LONG_ACTION:
        keep_branch()
        update.discount **= memory.elapsed
    update.decay = update.discount * settings.lambda_ if memory.acting else 0.0
    memory.acting, memory.reward = True, 0.0

    epsilon = settings.epsilon * memory.epsilon_scale if settings.learning else 0.0
    action = explore(observation, epsilon, learner.stream)
    update.evaluated = action == NOT_EXPLORING
    if update.evaluated:
        evaluate(learner.values, agent, observation)
        if settings.temperature > 0:
            action = softmax(observation, settings.temperature, learner.stream)
        else:
            action = greedy(observation, learner.stream)
    observation.chosen = action
    return action


@kernel
def conclude(learner: Learner, agent: int) -> None:
    """In place of `decide`, after the agent's last action of an episode."""
    memory, update = learner.memories[agent], learner.update
    update.due, update.agent, update.evaluated = learner.settings.learning and memory.acting, agent, True
    update.target = min(max(memory.reward, -LARGEST_REWARD), LARGEST_REWARD)
    update.alpha, update.discount, update.decay = learner.settings.alpha * memory.alpha_scale, 0.0, 0.0


@kernel
def learn(learner: Learner, observation: Observation) -> None:
    """Carries out the latest decision's update, if that is still to do, while its observation stands.

    It is apart from `decide` so that a caller can put it where the processor would otherwise sit waiting.
    """
    update = learner.update
    if not update.due:
        return
    update.due = False
    if not update.evaluated:
        evaluate(learner.values, update.agent, observation)
    next_value = observation.values[observation.chosen]
    # Q(λ) learns about the greedy policy, so an exploring action cuts its trace.
    if learner.settings.off_policy and best_value(observation) > next_value:
        next_value, update.decay = best_value(observation), 0.0
    update.target += update.discount * next_value
    reinforce(learner.values, update, observation)
