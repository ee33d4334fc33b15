version: 1
kind: forage
title: Three against one
about: Three ogres learn to keep level with a lone rival.
field: {size: 160.0, hills: 6.0, seed: 1, noise: 0.2}
pickups: {count: 20, spacing: 20.0, clearance: 10.0, reach: 3.0}
episode: {actions: 100}
conductor: false
ogres:
  grunt: {count: 3, colour: red, speed: 1.0, control: learn, crossbow: true}
  loner: {count: 1, colour: blue, speed: 1.0, control: learn, crossbow: true}
groups:
  horde:
    combine: sum
    members: {grunt: 1.0}
    ratio: 1.0
  match:
    combine: balance
    members: {horde: 3.0, loner: 1.0}
    ratio: 1.0
learning:
  preset: deep
  episodes: 320
  steps: 4000000
  algorithm: sarsa
  alpha: 0.005
  alpha_falls_by: 0.995
  gamma: 0.92
  lambda: 0.6
  traces: replacing
  trace_length: 20
  task: continuing
  exploration: epsilon-greedy
  epsilon: 0.1
  epsilon_falls_by: 0.8
  temperature: 0.1
  values: deep
  width: 16
  depth: 2
  worlds: 16
  batch: 1024
  update: traces
  start: zero
  senses: default
  nearest: 1
  others: any
  standing: side
  team_reward: shared
  without: []
crossbows: false
