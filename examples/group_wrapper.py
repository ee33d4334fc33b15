"""Add a hierarchy to someone else's PettingZoo environment: three hunters, paid as a pack."""

from mpe2 import simple_tag_v4

from ogrefield_ai import Group
from ogrefield_ai.pettingzoo import GroupRewardsWrapper

hunters = ["adversary_0", "adversary_1", "adversary_2"]
env = GroupRewardsWrapper(simple_tag_v4.parallel_env(), {"pack": Group("average", hunters)})
env.reset(seed=0)
while env.agents:
    actions = {agent: env.action_space(agent).sample() for agent in env.agents}
    observations, rewards, terminations, truncations, infos = env.step(actions)
print("Last rewards:", rewards)
print("Totals:", env.groups.totals)
