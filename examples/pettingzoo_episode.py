"""Play one episode through PettingZoo's parallel API, and save a picture of its end."""

from PIL import Image

from ogrefield.env import parallel_env

env = parallel_env("3v1", render_mode="rgb_array")
greedy = env.action_names.index("towards nearest pickup")
observations, infos = env.reset(seed=0)
returns = dict.fromkeys(env.agents, 0.0)
while env.agents:
    observations, rewards, terminations, truncations, infos = env.step(dict.fromkeys(env.agents, greedy))
    for agent, reward in rewards.items():
        returns[agent] += reward

for agent, score in zip(returns, env.snapshot().scores, strict=True):
    print(f"{agent} collected {score:g}, and was paid {returns[agent]:.1f}")
picture = env.render()
assert picture is not None
Image.fromarray(picture).save("field.png")
