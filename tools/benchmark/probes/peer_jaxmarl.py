"""JaxMARL's simple_spread, stepping only."""

import time
from typing import Any

import jax
from jaxmarl import make

AGENTS = 4
WORLDS = 1024
STEPS = 200
REPEATS = 5


def speed() -> float:
    env = make("MPE_simple_spread_v3", num_agents=AGENTS, num_landmarks=AGENTS)

    def step(state: Any, key: Any) -> tuple[Any, Any]:
        action_key, step_key = jax.random.split(key)
        moves = jax.random.randint(action_key, (AGENTS, WORLDS), 0, 5)
        actions = dict(zip(env.agents, moves, strict=True))
        seen, state, rewards, _, _ = jax.vmap(env.step)(jax.random.split(step_key, WORLDS), state, actions)
        # Consuming the outputs keeps the compiler from dropping the work that makes them.
        return state, sum(seen[agent].sum() + rewards[agent].sum() for agent in env.agents)

    rollout = jax.jit(lambda state, key: jax.lax.scan(step, state, jax.random.split(key, STEPS))[1].sum())
    _, start = jax.vmap(env.reset)(jax.random.split(jax.random.PRNGKey(0), WORLDS))
    rollout(start, jax.random.PRNGKey(0)).block_until_ready()
    times = []
    for repeat in range(REPEATS):
        began = time.process_time()
        rollout(start, jax.random.PRNGKey(repeat)).block_until_ready()
        times.append(time.process_time() - began)
    return AGENTS * WORLDS * STEPS / sorted(times)[REPEATS // 2]
