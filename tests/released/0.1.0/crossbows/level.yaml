version: 1
kind: forage
title: Shootout
about: Two archers learn to stun two unarmed runners, to get ahead of them.
field: {size: 160.0, hills: 6.0, seed: 1, noise: 0.2}
pickups: {count: 20, spacing: 20.0, clearance: 10.0, reach: 3.0}
episode: {actions: 100}
crossbows: {range: 40.0, stun: 3.0, reload: 5.0}
conductor: false
ogres:
  archer: {count: 2, colour: red, speed: 1.0, control: learn, crossbow: true}
  runner: {count: 2, colour: yellow, speed: 1.0, control: learn, crossbow: false}
groups:
  archers:
    combine: sum
    members: {archer: 1.0}
    ratio: 1.0
  runners:
    combine: sum
    members: {runner: 1.0}
    ratio: 1.0
  feud:
    combine: greater
    members: {archers: 1.0, runners: 0.0}
    ratio: 1.2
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
