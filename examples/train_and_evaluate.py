"""Load a level, train it, test it, and open the saved run again."""

from ogrefield import evaluate, load_level, load_run, train

level = load_level("3v1", ["ogres.grunt.count=2"])
brain = train(level, seed=1, episodes=1000, out="runs/from-python", resume=True)
result = evaluate(level, brain).summary()
print(f"{result['pickups']:.1f} pickups, with a gap of {result['groups']['match']['gap']:.2f}")

faster, brain = load_run("runs/from-python", ["ogres.loner.speed=2"])
print(f"{evaluate(faster, brain).pickups.mean():.1f} pickups with a faster loner")
