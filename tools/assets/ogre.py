"""The ogre, at three levels of detail. assets/shaders/ogre.glsl poses it, and knows its parts and joints."""

from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike

from . import gear
from .mesh import Mesh, Paint, ball, join, lathe, loft, ramp, tube
from .props import bolt, crossbow, star
from .sculpt import curve, melted, occluded

SKIN: Paint = (0.09, 0.07, 0.09, 0.92)
BELLY: Paint = (0.46, 0.40, 0.32, 0.58)
BLUSH: Paint = (0.26, 0.12, 0.12, 0.80)
HAIR: Paint = (0.10, 0.06, 0.06, 0.13)
IVORY: Paint = (1.0, 0.96, 0.82, 0)
WHITE: Paint = (1.0, 1.0, 0.97, 0)
PUPIL: Paint = (0.07, 0.04, 0.05, 0)
MOUTH: Paint = (0.25, 0.04, 0.08, 0)
LEATHER: Paint = (0.40, 0.24, 0.15, 0)
FUR: Paint = (0.80, 0.64, 0.42, 0)
GOLD: Paint = (1.0, 0.78, 0.22, 0)
IRON: Paint = (0.50, 0.53, 0.60, 0)

HEAD_AT = (0.0, 0.36, 2.92)
HEAD_SCALE = 1.2
FIST_AT = (1.47, 0.12, 0.98)


class Part(IntEnum):
    BODY = 0
    LEG = 1  # weight: 0 at the hip, 1 at the foot
    ARM = 2  # weight: 0 above the elbow, 1 below
    BOLT = 3
    STAR = 4  # weight: its place in the circle
    HEAD = 5
    JAW = 6
    EYE = 7
    BROW = 8
    EAR = 9  # weight: 0 at the root, 1 at the tip
    CROWN = 10
    CROSSBOW = 11
    QUIVER = 12
    CLUB = 13
    SACK = 14
    HELMET = 15
    CLOAK = 16  # weight: 0 at the collar, 1 at the hem


def _pair(mesh: Mesh) -> Mesh:
    return join([mesh, mesh.mirrored()])


class Sculptor:
    """`detail` scales every count of sides. Small features are left off the coarser models."""

    def __init__(self, detail: float, armed: bool = True) -> None:
        self.detail, self.armed = detail, armed
        self.trimmed = detail > 0.3
        self.fine = detail > 0.7

    def sides(self, full: int) -> int:
        return max(4, round(full * self.detail))

    def ball(self, centre: ArrayLike, radii: ArrayLike, paint: Paint, sides: int, boxy: float = 0.0) -> Mesh:
        return ball(centre, radii, paint, self.sides(sides), boxy)

    def tube(self, path: list[tuple[float, float, float, float]], paint: Paint, sides: int) -> Mesh:
        steps = max(2, round(len(path) * 2 * self.detail))
        return tube(curve(path, steps), paint, self.sides(sides))

    def torso(self) -> Mesh:
        belly = self.ball((0, 0.17, 1.66), (0.98, 0.95, 0.80), SKIN, 26)
        chest = self.ball((0, -0.08, 2.24), (0.98, 0.70, 0.62), SKIN, 20)
        torso = melted(join([belly, chest]), 0.3)
        from_navel = np.linalg.norm((torso.points - (0, 1.05, 1.75)) * (1, 0.8, 1), axis=1)
        navel = [self.ball((0, 1.1, 1.6), (0.06, 0.03, 0.05), BLUSH, 8)] if self.fine else []
        return join([torso.painted(BELLY, ramp(0.85, 0.62, from_navel)), *navel])

    def clothes(self) -> Mesh:
        kilt = [(0, 0.8), (0.7, 0.85), (1.03, 0.66), (0.98, 0.98), (0.86, 1.28), (0, 1.3)]
        parts = [lathe(kilt, 2 * self.sides(11), FUR, scallop=0.13).moved((0, 0.1, 0))]
        if self.trimmed:
            belt = [(0, 1.1), (0.93, 1.1), (0.99, 1.2), (0.98, 1.35), (0, 1.4)]
            parts += [
                lathe(belt, self.sides(24), LEATHER).moved((0, 0.02, 0), turn=(-5, 0, 0)),
                self.ball((0, 1.08, 1.16), (0.24, 0.07, 0.18), GOLD, 12, boxy=0.5),
                self.strap(),
                *([self.quiver()] if self.armed else []),
            ]
        if self.fine:
            parts.append(self.ball((0, 1.13, 1.16), (0.13, 0.04, 0.08), LEATHER, 8, boxy=0.5))
        return join(parts)

    def strap(self) -> Mesh:
        """Runs over the left shoulder, lying on whichever of the belly and the chest stands out further."""
        angle = np.linspace(0, 2 * np.pi, self.sides(32), endpoint=False)[:, None]
        middle, slant, across = np.array([0, 0, 1.95]), np.array([-0.7, 0, 0.714]), np.array([0.714, 0, 0.7])
        rays = slant * np.cos(angle) + np.array([0, -1, 0]) * np.sin(angle)
        lengths = np.linspace(0, 1.5, 150)[:, None, None]
        rings = []
        for shift, lift in ((-0.11, -0.05), (-0.1, 0.045), (0.1, 0.045), (0.11, -0.05)):
            points = middle + across * shift + rays * lengths
            in_belly = np.linalg.norm((points - (0, 0.17, 1.66)) / (0.98, 0.95, 0.80), axis=-1) < 1
            in_chest = np.linalg.norm((points - (0, -0.08, 2.24)) / (0.98, 0.70, 0.62), axis=-1) < 1
            depth = (lengths[:, :, 0] * (in_belly | in_chest)).max(axis=0)[:, None]
            rings.append(middle + across * shift + rays * (depth + lift))
        return loft(np.array(rings), middle, middle, LEATHER)

    def quiver(self) -> Mesh:
        case = tube(
            [(0, 0, 0, 0.17), (0, 0, 0.8, 0.22), (0, 0, 0.95, 0.25)], LEATHER, self.sides(10), cap=0.1
        )
        spares = [bolt().moved((x, y, 0.75), turn=(-90, 0, 0)) for x, y in ((-0.09, 0.04), (0.09, -0.04))]
        return join([case, *spares]).moved((0.3, -0.93, 1.6), turn=(0, -35, 0)).rigged(Part.QUIVER)

    def leg(self) -> Mesh:
        shin = [(0.44, 0.05, 1.15, 0.42), (0.5, 0.06, 0.66, 0.35), (0.52, -0.02, 0.2, 0.27)]
        parts = [self.tube(shin, SKIN, 12), self.ball((0.54, 0.15, 0.17), (0.34, 0.47, 0.19), SKIN, 12, 0.25)]
        if self.fine:
            for x, y, radius in ((0.35, 0.56, 0.135), (0.57, 0.6, 0.115), (0.75, 0.52, 0.1)):
                parts.append(self.ball((x, y, radius), radius, SKIN, 8))
                parts.append(self.ball((x, y + radius * 0.55, radius * 1.35), radius * 0.52, IVORY, 6))
        leg = melted(join(parts), 0.12)
        return _pair(leg.rigged(Part.LEG, np.clip((1.1 - leg.points[:, 2]) / 0.75, 0, 1)))

    def arms(self) -> Mesh:
        path = [(1.0, -0.05, 2.42, 0.34), (1.24, -0.07, 2.1, 0.33), (1.37, -0.08, 1.82, 0.27)]
        path += [(1.44, 0.0, 1.52, 0.33), (1.47, 0.08, 1.15, 0.25)]
        parts = [self.tube(path, SKIN, 12), self.ball(FIST_AT, (0.3, 0.35, 0.32), SKIN, 12, boxy=0.25)]
        if self.trimmed:
            parts.append(self.ball((1.0, -0.05, 2.4), (0.45, 0.44, 0.42), SKIN, 14))
        if self.fine:
            parts += [self.ball((1.4, y, 0.76), (0.2, 0.105, 0.14), SKIN, 8) for y in (-0.08, 0.12, 0.32)]
            parts.append(self.ball((1.27, 0.38, 1.0), (0.12, 0.13, 0.19), SKIN, 8))
        parts = [melted(join(parts), 0.15)]
        if self.trimmed:
            cuff = [(1.47, 0.07, 1.2, 0.32), (1.46, 0.05, 1.3, 0.345), (1.45, 0.02, 1.43, 0.36)]
            parts.append(tube(cuff, LEATHER, self.sides(12), cap=0))
        whole = join([_pair(join(parts)), *([self.pauldron()] if self.trimmed else [])])
        below_elbow = np.maximum(ramp(2.0, 1.62, whole.points[:, 2]), whole.points[:, 1] > 0.42)
        rigged = whole.rigged(Part.ARM, below_elbow * (whole.points[:, 2] < 2.0))
        return join([rigged, self.weapon()]) if self.trimmed and self.armed else rigged

    def weapon(self) -> Mesh:
        parts = [
            crossbow(self.sides(8)).rigged(Part.CROSSBOW),
            bolt().moved((0, 0.62, 0.14)).rigged(Part.BOLT),
        ]
        return join(parts).moved(np.add(FIST_AT, (0, 0.33, -0.1)), turn=(-90, 0, 0))

    def pauldron(self) -> Mesh:
        plate = [(0, 0), (0.53, -0.02), (0.54, 0.07), (0.47, 0.1), (0.38, 0.27), (0.2, 0.37), (0, 0.4)]
        spike = lathe([(0, 0.3), (0.14, 0.34), (0.09, 0.54), (0, 0.72)], self.sides(8), IVORY)
        return join([lathe(plate, self.sides(14), IRON), spike]).moved((-1.05, -0.05, 2.5), turn=(0, -35, 0))

    def head(self) -> Mesh:
        skull = [self.ball((0, 0, 0.08), (0.5, 0.47, 0.5), SKIN, 20)]
        jaw = [self.ball((0, 0.17, -0.25), (0.58, 0.5, 0.25), SKIN, 18, boxy=0.2)]
        ear = self.ball((0.26, 0, 0), (0.33, 0.07, 0.17), SKIN, 10)
        ear.points[:, 2] *= 1.35 - 1.5 * ear.points[:, 0]
        ear = ear.painted(BLUSH, ramp(0.6, 0.9, ear.normals[:, 1])).rigged(Part.EAR, ear.points[:, 0] / 0.6)
        tusk = [(0.36, 0.52, -0.14, 0.09), (0.43, 0.6, 0.02, 0.075), (0.43, 0.6, 0.22, 0.012)]
        parts = [_pair(ear.moved((0.42, -0.03, 0.1), turn=(0, -22, -10)))]
        if self.trimmed:
            lip = [(0.5, 0.27, -0.06, 0.05), (0.4, 0.52, -0.11, 0.07), (0, 0.65, -0.14, 0.075)]
            lip += [(-x, y, z, radius) for x, y, z, radius in lip[1::-1]]
            jaw += [self.tube(lip, BLUSH, 7), _pair(self.tube(tusk, IVORY, 8))]
            jaw.append(self.ball((0, 0.24, -0.07), (0.44, 0.37, 0.08), MOUTH, 12))
            horn = [(0.27, 0.05, 0.44, 0.1), (0.38, 0.07, 0.58, 0.075), (0.37, 0.1, 0.74, 0.01)]
            skull += [self.nose(), _pair(self.tube(horn, IVORY, 8)), self.hair()]
            parts += [self.eyes(), self.crown()]
        if self.fine:
            jaw.append(_pair(self.ball((0.12, 0.58, -0.06), (0.06, 0.03, 0.06), IVORY, 8, boxy=0.5)))
        parts += [join(skull).rigged(Part.HEAD), join(jaw).rigged(Part.JAW)]
        return join(parts).moved(HEAD_AT, scale=HEAD_SCALE)

    def nose(self) -> Mesh:
        nostrils = _pair(self.ball((0.13, 0.47, 0.06), (0.09, 0.08, 0.07), BLUSH, 8))
        return melted(join([self.ball((0, 0.51, 0.1), (0.14, 0.14, 0.115), BLUSH, 12), nostrils]), 0.07)

    def hair(self) -> Mesh:
        tufts = [
            [(0.0, y, z, 0.12), (0.0, y - 0.02, z + 0.17, 0.1), (0.0, y - 0.17, z + tall, 0.01)]
            for y, z, tall in ((0.13, 0.5, 0.36), (-0.07, 0.5, 0.32), (-0.26, 0.41, 0.27))
        ]
        return join([self.tube(tuft, HAIR, 7) for tuft in tufts])

    def eyes(self) -> Mesh:
        eye = [
            self.ball((0.2, 0.37, 0.27), (0.145, 0.11, 0.145), WHITE, 14),
            self.ball((0.185, 0.455, 0.26), (0.068, 0.035, 0.075), PUPIL, 12),
        ]
        if self.fine:
            eye.append(self.ball((0.205, 0.485, 0.29), 0.02, WHITE, 6))
        brow = [(0.06, 0.44, 0.385, 0.05), (0.21, 0.42, 0.435, 0.065), (0.38, 0.3, 0.41, 0.035)]
        return _pair(join([join(eye).rigged(Part.EYE), self.tube(brow, HAIR, 6).rigged(Part.BROW)]))

    def crown(self) -> Mesh:
        band = lathe([(0, -0.08), (0.26, -0.08), (0.28, 0.08), (0.34, 0.28), (0, 0.02)], 12, GOLD)
        band.points[band.points[:, 2] > 0.2, 2] += np.tile([0.09, -0.1], 6)
        return band.faceted().moved((0, 0, 0.6), turn=(8, 0, 0)).rigged(Part.CROWN)

    def ogre(self) -> Mesh:
        body = occluded(join([self.torso(), self.clothes(), self.leg(), self.arms(), self.head()]), 0.45)
        stars = [star().rigged(Part.STAR, place / 4) for place in range(4 * self.trimmed)]
        return join([body, *stars])

    def gear(self) -> Mesh:
        cloak = gear.cloak(self.sides(12))
        helmet = gear.helmet(self.sides(14), self.sides(9)).moved(HEAD_AT, scale=HEAD_SCALE)
        return join(
            [
                gear.club(self.sides(10), self.trimmed).moved(FIST_AT).rigged(Part.CLUB),
                gear.sack(2 * self.sides(8), self.trimmed).rigged(Part.SACK),
                helmet.rigged(Part.HELMET),
                cloak.rigged(Part.CLOAK, cloak.rig[:, 1]),
            ]
        )


def models() -> dict[str, Mesh]:
    """Gear is a model of its own, which levels without any needn't draw."""
    sculptors = dict(enumerate(Sculptor(detail) for detail in (1.1, 0.5, 0.24)))
    ogres = {f"ogre_{level}": sculptor.ogre() for level, sculptor in sculptors.items()}
    return ogres | {f"gear_{level}": sculptor.gear() for level, sculptor in sculptors.items()}
