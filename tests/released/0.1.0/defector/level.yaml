version: 1
kind: forage
title: The turncoat
about: One red ogre pities the losers, and goes over to them.
field: {size: 160.0, hills: 6.0, seed: 1, noise: 0.2}
pickups: {count: 20, spacing: 20.0, clearance: 10.0, reach: 3.0}
episode: {actions: 100}
conductor: false
ogres:
  red: {count: 2, colour: red, speed: 1.0, control: learn, crossbow: true}
  turncoat:
    count: 1
    colour: red
    speed: 1.0
    control: learn
    crossbow: true
    defects: {from: reds, to: blues, when: reds - blues >= 6 or progress > 0.6}
  blue: {count: 2, colour: blue, speed: 1.0, control: learn, crossbow: true}
groups:
  reds:
    combine: sum
    members: {red: 1.0, turncoat: 1.0}
    ratio: 1.0
  blues:
    combine: sum
    members: {blue: 1.0}
    ratio: 1.0
  match:
    combine: none
    members: {reds: 1.0, blues: 1.0}
    ratio: 1.0
learning:
  preset: default
  episodes: 600
  steps: 4000000
  algorithm: sarsa
  alpha: 0.01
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
  values: network
  width: 32
  depth: 2
  worlds: 256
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
