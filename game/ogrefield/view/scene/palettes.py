"""The colours and plants of the land, for each value of `field.palette`."""

from dataclasses import dataclass, field

Rgb = tuple[float, float, float]
Rgba = tuple[float, float, float, float]


@dataclass(frozen=True)
class Palette:
    grass: tuple[Rgb, Rgb, Rgb]  # from the hollows to the hilltops
    conifers: list[Rgb]
    broadleaves: list[Rgb]
    rare_leaves: list[Rgb]
    haze: Rgb = (0.66, 0.81, 0.97)
    sunlight: Rgb = (0.66, 0.54, 0.33)
    earth: Rgb = (0.80, 0.68, 0.47)  # of trails, banks and camps
    verge: Rgb = (0.62, 0.68, 0.28)  # beside a trail
    mud: Rgb = (0.43, 0.30, 0.19)
    rock: Rgb = (0.63, 0.62, 0.64)
    forest_floor: Rgb = (0.17, 0.38, 0.21)
    water: tuple[Rgb, Rgb] = ((0.40, 0.80, 0.78), (0.10, 0.48, 0.72))  # shallow, then deep
    moss: Rgba = (0.42, 0.60, 0.24, 0.75)  # what lies on top of crags, and how thickly
    snow: float = 0.0  # how thickly that lies on trees and roofs too
    tufts: float = 1.0  # the share of the grass that grows
    woods: float = 1.0  # and of the trees round the field
    flowers: float = 1.0
    mountains: tuple[Rgb, Rgb, Rgb] = ((0.22, 0.47, 0.29), (0.50, 0.52, 0.64), (1.0, 1.0, 1.0))  # foot first
    models: dict[str, str] = field(default_factory=dict)  # plants that stand in for others

    def model_for(self, name: str) -> str:
        """`name` may end in a level of detail, as oak_1 does."""
        plant, bar, detail = name.partition("_")
        return self.models.get(plant, plant) + bar + detail

    def for_shaders(self) -> list[Rgba]:
        """In the order of `palette` in assets/shaders/common.glsl."""
        plain = [self.earth, self.verge, self.mud, self.rock, self.forest_floor, *self.water]
        return [
            (*self.haze, self.snow),
            (*self.sunlight, self.tufts),
            (*self.grass[0], self.flowers),
            *((*colour, 0.0) for colour in (*self.grass[1:], *plain)),
            self.moss,
        ]


PALETTES = {
    "meadow": Palette(
        grass=((0.20, 0.49, 0.27), (0.41, 0.64, 0.24), (0.68, 0.73, 0.30)),
        conifers=[(0.14, 0.46, 0.31), (0.21, 0.53, 0.29), (0.13, 0.41, 0.34)],
        broadleaves=[(0.36, 0.64, 0.20), (0.27, 0.56, 0.22), (0.48, 0.68, 0.18), (0.31, 0.60, 0.21)],
        rare_leaves=[(0.95, 0.62, 0.16), (0.90, 0.44, 0.16), (0.92, 0.74, 0.20), (0.96, 0.62, 0.68)],
    ),
    "autumn": Palette(
        grass=((0.36, 0.45, 0.22), (0.60, 0.59, 0.25), (0.80, 0.69, 0.35)),
        conifers=[(0.17, 0.38, 0.26), (0.27, 0.43, 0.23), (0.78, 0.62, 0.20)],
        broadleaves=[(0.93, 0.60, 0.14), (0.84, 0.42, 0.13), (0.92, 0.74, 0.18), (0.74, 0.46, 0.16)],
        rare_leaves=[(0.70, 0.20, 0.14), (0.55, 0.58, 0.18)],
        haze=(0.90, 0.82, 0.76),
        sunlight=(0.72, 0.54, 0.28),
        earth=(0.78, 0.64, 0.46),
        verge=(0.74, 0.60, 0.28),
        mud=(0.38, 0.26, 0.18),
        rock=(0.60, 0.58, 0.58),
        forest_floor=(0.50, 0.32, 0.15),
        water=((0.42, 0.72, 0.70), (0.12, 0.40, 0.58)),
        moss=(0.56, 0.56, 0.22, 0.7),
        flowers=0.25,
        mountains=((0.56, 0.40, 0.20), (0.54, 0.50, 0.58), (1.0, 0.98, 0.95)),
    ),
    "winter": Palette(
        grass=((0.69, 0.75, 0.83), (0.76, 0.79, 0.84), (0.80, 0.82, 0.85)),
        conifers=[(0.11, 0.36, 0.31), (0.16, 0.42, 0.33), (0.12, 0.33, 0.35)],
        broadleaves=[(0.42, 0.56, 0.56), (0.50, 0.60, 0.64), (0.34, 0.50, 0.48)],
        rare_leaves=[(0.62, 0.68, 0.78), (0.60, 0.50, 0.50)],
        haze=(0.80, 0.87, 0.96),
        sunlight=(0.66, 0.52, 0.34),
        earth=(0.66, 0.62, 0.60),
        verge=(0.78, 0.79, 0.82),
        mud=(0.42, 0.36, 0.33),
        rock=(0.47, 0.49, 0.57),
        forest_floor=(0.56, 0.66, 0.72),
        water=((0.52, 0.78, 0.86), (0.10, 0.32, 0.55)),
        moss=(0.93, 0.95, 0.99, 1.0),
        snow=0.9,
        tufts=0.1,
        flowers=0.0,
        mountains=((0.66, 0.75, 0.80), (0.52, 0.56, 0.68), (1.0, 1.0, 1.0)),
    ),
    "desert": Palette(
        grass=((0.76, 0.58, 0.37), (0.86, 0.71, 0.45), (0.93, 0.82, 0.57)),
        conifers=[(0.30, 0.55, 0.32), (0.38, 0.58, 0.30), (0.28, 0.50, 0.38)],
        broadleaves=[(0.36, 0.58, 0.22), (0.46, 0.62, 0.22), (0.30, 0.52, 0.24)],
        rare_leaves=[(0.58, 0.62, 0.26)],
        haze=(0.93, 0.87, 0.78),
        sunlight=(0.66, 0.53, 0.32),
        earth=(0.72, 0.56, 0.39),
        verge=(0.82, 0.66, 0.43),
        mud=(0.48, 0.32, 0.21),
        rock=(0.76, 0.50, 0.37),
        forest_floor=(0.52, 0.56, 0.27),
        water=((0.42, 0.88, 0.80), (0.05, 0.55, 0.70)),
        moss=(0.90, 0.74, 0.52, 0.7),
        tufts=0.12,
        woods=0.4,
        flowers=0.0,
        mountains=((0.80, 0.62, 0.42), (0.76, 0.47, 0.35), (0.90, 0.72, 0.54)),
        models={"oak": "palm", "pine": "cactus"},
    ),
}
