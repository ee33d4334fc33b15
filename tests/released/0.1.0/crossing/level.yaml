version: 1
kind: crossing
title: The slippery stones
about: Two ogres want the same stone, and there is only one sure way to it.
grid: {width: 3, height: 3}
barriers:
- {stone: 0, move: up, passes: 0.5}
- {stone: 2, move: up, passes: 0.5}
rewards: {goal: 100.0, collision: -1.0}
ogres:
  left: {start: 0, goal: 7, colour: red, control: first-nash}
  right: {start: 2, goal: 7, colour: blue, control: first-nash}
groups: {}
learning: {episodes: 600, gamma: 0.99, alpha_power: null, epsilon: 1.0, starts: random}
