version: 1
kind: forage
title: Two against one
about: Two ogres learn to keep level with a lone rival.
field: {size: 160.0, hills: 6.0, seed: 1, noise: 0.2}
pickups: {count: 20, spacing: 20.0, clearance: 10.0, reach: 3.0}
episode: {actions: 100}
conductor: false
ogres:
  grunt: {count: 2, colour: red, speed: 1.0, control: learn, crossbow: true}
  loner: {count: 1, colour: blue, speed: 1.0, control: learn, crossbow: true}
groups:
  horde:
    combine: sum
    members: {grunt: 1.0}
    ratio: 1.0
  match:
    combine: balance
    members: {horde: 2.0, loner: 1.0}
    ratio: 1.0
learning:
  preset: thesis-table
  episodes: 400
  steps: 4000000
  algorithm: sarsa
  alpha: 0.1
  alpha_falls_by: 0.0
  gamma: 0.9
  lambda: 0.9
  traces: replacing
  trace_length: 20
  task: episodic
  exploration: epsilon-greedy
  epsilon: 1.0
  epsilon_falls_by: 0.0
  temperature: 0.1
  values: tiles
  width: 32
  depth: 2
  worlds: 256
  batch: 1024
  update: traces
  start: zero
  senses: thesis
  nearest: 1
  others: any
  standing: side
  team_reward: shared
  without: []
crossbows: false
