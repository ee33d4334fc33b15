"""Rebuilds the built assets, into assets/ or the folder given."""

import sys
from pathlib import Path

from ogrefield.paths import ASSETS

from . import loot, music, ogre, places, plants, pond, props, sounds, tavern, textures


def build(folder: Path) -> None:
    for kind in ("models", "textures", "sounds", "music"):
        (folder / kind).mkdir(parents=True, exist_ok=True)
    for name, mesh in (
        loot.models()
        | ogre.models()
        | places.models()
        | plants.models()
        | props.models()
        | pond.models()
        | tavern.models()
    ).items():
        mesh.save(folder / "models" / f"{name}.npz")
        print(f"{name}: {len(mesh.triangles)} triangles")
    for name, image in textures.images().items():
        image.save(folder / "textures" / f"{name}.png", optimize=True)
    for name, samples in sounds.recordings().items():
        sounds.save(samples, folder / "sounds" / f"{name}.wav")
    for name, samples in music.pieces().items():
        music.save(samples, folder / "music" / f"{name}.ogg")


if __name__ == "__main__":
    build(Path(sys.argv[1]) if len(sys.argv) > 1 else ASSETS)
