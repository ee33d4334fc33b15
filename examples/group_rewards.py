"""Group utilities for a game of your own: two miners who should keep level with a third."""

from ogrefield_ai import Group, GroupRewards

groups = GroupRewards(
    ["ann", "bob", "cat"],
    {
        "pair": Group("sum", ["ann", "bob"]),
        "contest": Group("balance", {"pair": 2, "cat": 1}),
    },
)
print(groups.step({"ann": 1, "bob": 0, "cat": 0}))  # {'ann': 1.0, 'bob': 1.0, 'cat': 0.0}
print(groups.step({"ann": 0, "bob": 2, "cat": 0}))  # {'ann': 2.0, 'bob': 1.0, 'cat': 0.0}
print(groups.utilities)  # {'pair': 2.0, 'contest': -1.5}
groups.reset()  # before the next episode
