"""A kart race whose rivals learn to keep it close, however well you drive. It ends by exporting them."""

import random
import statistics

from ogrefield_ai import Group, Learner

RIVALS = ["ann", "bob", "cat"]
RACES, TURNS = 1500, 120
THROTTLES = (0.4, 0.7, 1.0)
TOP_SPEED = 30.0  # metres a turn
GRIP = 20.0  # the speed above which a kart spins in a bend
STRAIGHT, BEND = 400.0, 150.0  # metres, one after the other


class Kart:
    def __init__(self) -> None:
        self.distance = self.speed = 0.0

    @property
    def to_bend(self) -> float:
        """Metres, and below zero in the bend."""
        return STRAIGHT - self.distance % (STRAIGHT + BEND)

    def drive(self, throttle: float) -> float:
        """Returns the metres that it gained."""
        self.speed += 0.4 * (throttle * TOP_SPEED - self.speed)
        if self.to_bend < 0 and self.speed > GRIP + 3:
            self.speed = 2.0
        self.distance += self.speed
        return self.speed


def player(kart: Kart, skill: float) -> float:
    """Stands in for a person, who is quicker on some days than on others."""
    throttle = skill * random.uniform(0.8, 1.2)
    return min(throttle, 0.7 if kart.to_bend < 50 else 1.0)


def race(learner: Learner, skill: float) -> dict[str, Kart]:
    karts = {name: Kart() for name in ["you", *RIVALS]}
    for turn in range(TURNS):
        throttles = {"you": player(karts["you"], skill)}
        for name in RIVALS:
            senses = [karts[name].speed, karts[name].to_bend]
            throttles[name] = THROTTLES[learner.act(name, senses, progress=turn / TURNS)]
        for name, kart in karts.items():
            learner.reward(name, kart.drive(throttles[name]))
    learner.end_episode()
    return karts


def trained(groups: dict[str, Group], seed: int = 0) -> Learner:
    learner = Learner(["you", *RIVALS], groups, senses=2, actions=len(THROTTLES), episodes=RACES, seed=seed)
    for _ in range(RACES):
        race(learner, skill=random.uniform(0.45, 0.95))
    learner.learning = False
    return learner


def gap(karts: dict[str, Kart]) -> float:
    distances = [kart.distance for kart in karts.values()]
    return max(distances) - min(distances)


if __name__ == "__main__":
    random.seed(0)
    free = trained({})
    close = trained({"race": Group("balance", ["you", *RIVALS], tolerance=60)})
    for skill in (0.5, 0.7, 0.9):
        apart, together = (
            statistics.mean(gap(race(each, skill)) for _ in range(30)) for each in (free, close)
        )
        print(f"At skill {skill}, first to last is {together:.0f} m. Racing freely, it is {apart:.0f} m.")
    print(f"Within {close.tolerances['race']:.0f} m in {close.met['race']:.0%} of races.")
    close.save("karts.safetensors")
    close.export("karts.gd")
