levels: [2v1]
seeds: 2
tests: 2
test_episodes: 10
set: {learning.episodes: 50}
vary:
  ogres.loner.speed: [1, 2]
