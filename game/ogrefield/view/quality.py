"""How much detail to draw."""

from dataclasses import dataclass, replace

from direct.showbase.ShowBase import ShowBase

SOFTWARE_RENDERERS = (
    "llvmpipe",
    "softpipe",
    "swrast",
    "swiftshader",
    "software",
    "basic render",
    "gdi generic",
)
MODEST_RENDERERS = (
    "intel",
    "radeon graphics",
    "radeon(tm) graphics",
    "vega",
    "v3d",
    "mali",
    "adreno",
    "svga",
    "virgl",
)


@dataclass(frozen=True)
class Quality:
    name: str
    shadow_map: int  # pixels along its side; with 0, ogres' shadows are flattened models instead
    multisamples: int  # for each pixel; 0 draws straight to the window
    fine_textures: bool  # filtered across mipmaps and at a slant
    ground_cells: int  # across each ring of the ground; a multiple of 8
    grass_reach: tuple[float, ...]  # metres from the camera, for each layer of grass
    tree_spacing: float  # metres
    tree_reach: tuple[float, float]  # metres within which the finest and the middle models are used
    ogre_reach: tuple[float, float, float]  # metres within which each model is used, finest first
    ogre_limits: tuple[int, int, int]  # how many ogres may use each model; the rest are pins


QUALITIES = {
    "low": Quality(
        name="low",
        shadow_map=0,
        multisamples=0,
        fine_textures=False,
        ground_cells=40,
        grass_reach=(55, 36, 25),
        tree_spacing=10,
        tree_reach=(42, 120),
        ogre_reach=(24, 260, 450),
        ogre_limits=(2, 6, 40),
    ),
    "medium": Quality(
        name="medium",
        shadow_map=2048,
        multisamples=2,
        fine_textures=True,
        ground_cells=64,
        grass_reach=(100, 70, 55, 45, 35, 28),
        tree_spacing=8.5,
        tree_reach=(130, 330),
        ogre_reach=(55, 260, 700),
        ogre_limits=(12, 60, 600),
    ),
    "high": Quality(
        name="high",
        shadow_map=4096,
        multisamples=4,
        fine_textures=True,
        ground_cells=128,
        grass_reach=(130, 110, 90, 80, 70, 60, 55, 50, 45, 40, 36, 33, 30, 28, 26, 24),
        tree_spacing=7.5,
        tree_reach=(330, 700),
        ogre_reach=(100, 400, 900),
        ogre_limits=(40, 200, 2000),
    ),
}


def _renderer_is(base: ShowBase, names: tuple[str, ...]) -> bool:
    renderer = base.win.get_gsg().get_driver_renderer().lower()
    return any(name in renderer for name in names)


def made_safe(quality: Quality, base: ShowBase) -> Quality:
    """Mesa's software renderer can spend minutes filtering a texture that it sees edge on."""
    return replace(quality, fine_textures=False) if _renderer_is(base, SOFTWARE_RENDERERS) else quality


def automatic_quality(base: ShowBase) -> str:
    """Low for software rendering, medium for graphics built into the processor, or else high."""
    if _renderer_is(base, SOFTWARE_RENDERERS):
        return "low"
    return "medium" if _renderer_is(base, MODEST_RENDERERS) else "high"
