# Every experiment in the thesis, and studies of what it left open. docs/thesis.md reads the results.
#   ogrefield sweep thesis            all of it
#   ogrefield sweep thesis --quick    the headline table
title: The thesis, reproduced
about: >-
  The experiments of Jay Bradley's "Reinforcement Learning for Qualitative Group Behaviours Applied to
  Non-player Computer Game Characters" (Edinburgh, 2010). Section and figure numbers are the thesis's.

# Keys up here are defaults for every study. A run that several studies ask for is done once.
levels: [1v1, 2v2, 3v3, 2v1, 3v1]
seeds: 4
tests: 8
test_episodes: 30
set:
  learning.preset: thesis-table

studies:
  significance:
    title: Free against balanced, in the reference set-up (6.5)
    about: Constant ε = 1 and the smallest state. The network uses the update as the thesis prints it.
    seeds: 100
    quick: 10
    vary:
      values: &values   # an anchor, so that later studies can use this axis too
        table: {}
        network: &printed {learning.preset: thesis-network, learning.update: printed}
      match: &match
        free: {groups.match.combine: none}
        balanced: {}

  default:
    title: Ogrefield's default learner on the same line-ups
    seeds: 12
    set: {learning.preset: default}
    vary: {match: *match}

  alone:
    title: One ogre (figures 6.27 and 6.38)
    levels: [solo]
    seeds: 100
    set: &alone {learning.others: none}
    vary: {values: *values}

  exploration:
    title: One ogre, by ε (figures 4.6 and 6.4)
    levels: [solo]
    set: *alone
    vary:
      values: *values
      schedule: &schedule
        constant: {}
        falling: {learning.epsilon_falls_by: 1}
      learning.epsilon: [1, 0.8, 0.6, 0.4, 0.2, 0]

  learning-rate:
    title: One ogre, by α (4.3.2 and 6.2.2)
    about: ε falls from 1 to 0.
    levels: [solo]
    set: {<<: *alone, learning.epsilon_falls_by: 1}
    vary:
      values: *values
      learning.alpha: [0.1, 1, 0.01, 0.001, 0.0001, 0.00001, 0.000001]

  state-size:
    title: One ogre, by the pickups in its state (figures 4.7 and 6.5)
    levels: [solo]
    seeds: 20
    set: *alone
    vary:
      values: *values
      schedule: *schedule
      learning.nearest: [1, 2, 3]

  run-length:
    title: One ogre with three pickups in its state, by length of training (figures 4.8 and 6.7)
    levels: [solo]
    set: {<<: *alone, learning.nearest: 3}
    vary:
      values: *values
      schedule: *schedule
      learning.episodes: [1000, 3000, 10000]

  tables:
    title: Chapter 5, with tables
    about: >-
      A state is named for its number of pickups, and for the other ogres that it describes: the one nearest
      to any pickup, the one nearest to each pickup in view, or both.
    compare: match
    vary: &grid
      match: *match
      ε:
        constant 1: {learning.epsilon: 1}
        falling from 1: {learning.epsilon: 1, learning.epsilon_falls_by: 1}
        constant 0.8: {learning.epsilon: 0.8}
        falling from 0.8: {learning.epsilon: 0.8, learning.epsilon_falls_by: 1}
        constant 0.6: {learning.epsilon: 0.6}
        falling from 0.6: {learning.epsilon: 0.6, learning.epsilon_falls_by: 1}
        constant 0.4: {learning.epsilon: 0.4}
        falling from 0.4: {learning.epsilon: 0.4, learning.epsilon_falls_by: 1}
        constant 0.2: {learning.epsilon: 0.2}
        falling from 0.2: {learning.epsilon: 0.2, learning.epsilon_falls_by: 1}
        constant 0: {learning.epsilon: 0}
        falling from 0: {learning.epsilon: 0, learning.epsilon_falls_by: 1}
      state:
        1 any: {learning.nearest: 1, learning.others: any}
        1 each: {learning.nearest: 1, learning.others: each}
        1 both: {learning.nearest: 1, learning.others: both}
        2 any: {learning.nearest: 2, learning.others: any}
        2 each: {learning.nearest: 2, learning.others: each}
        2 both: {learning.nearest: 2, learning.others: both}

  networks:
    title: Chapter 6, with networks
    compare: match
    set: *printed
    vary: *grid

  update:
    title: Is the printed update why networks fail on even sides? (7.2)
    about: The printed update puts the TD error inside the trace. `traces` is true gradient sarsa(λ).
    seeds: 100
    set: {learning.preset: thesis-network}
    vary:
      learning.update: [printed, traces]
      match: *match

  update-controls:
    title: Even sides, with no trace at all and with longer training
    levels: [1v1, 2v2, 3v3]
    seeds: 12
    set: {learning.preset: thesis-network}
    vary:
      learner:
        one-step: {learning.lambda: 0}
        printed, 5 times as long: {learning.update: printed, learning.episodes: 5000}
        traces, 5 times as long: {learning.update: traces, learning.episodes: 5000}
      match: *match

  shortfall:
    title: Why do free teams collect less than the thesis's?
    about: The changes take away noise from team-mates' pickups, or the states that are too seldom met.
    seeds: 20
    set: {groups.match.combine: none}
    vary:
      change:
        none: {}
        α 0.02: {learning.alpha: 0.02}
        5 times as long: {learning.episodes: 5000}
        own pay: &own {learning.team_reward: own}
        own pay, 5 times as long: {<<: *own, learning.episodes: 5000}
        own pay, no other ogre sensed: {<<: *own, learning.others: none}

  readings:
    title: Other readings of the thesis, with tables
    about: Each changes one thing that the thesis leaves unclear.
    seeds: 20
    vary:
      match: *match
      reading:
        ours: {}
        own pay: *own
        collector's bootstrap ends: {learning.task: collector}
        no bootstrap ends: {learning.task: continuing}
        own score against a mate's: {learning.standing: individual}
        exact steps: {field.noise: 0}
        reach 2 m: {pickups.reach: 2}
        trace of 10: {learning.trace_length: 10}
