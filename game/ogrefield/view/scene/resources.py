"""Turns the files in assets/, and arrays, into Panda3D's meshes, textures and shaders."""

import re
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray
from panda3d.core import (
    Geom,
    GeomEnums,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    SamplerState,
    Shader,
    Texture,
)
from PIL import Image

from ogrefield.paths import ASSETS
from ogrefield.view.shaders import make_shader

Floats = NDArray[np.float32]

COLUMNS = {"vertex": 3, "facing": 3, "paint": 4, "rig": 3}  # as assets/shaders/common.glsl declares them
SLANT_SAMPLES = 8


@cache
def _vertex_format() -> GeomVertexFormat:
    columns = GeomVertexArrayFormat()
    for name, width in COLUMNS.items():
        columns.add_column(name, width, Geom.NT_float32, Geom.C_point if name == "vertex" else Geom.C_other)
    return GeomVertexFormat.register_format(GeomVertexFormat(columns))


def make_geom(vertices: ArrayLike, triangles: ArrayLike) -> Geom:
    """Each row of `vertices` holds the COLUMNS in order; those left off the end are zero."""
    given = np.asarray(vertices)
    rows = np.zeros((len(given), sum(COLUMNS.values())), np.float32)
    rows[:, : given.shape[1]] = given
    data = GeomVertexData("mesh", _vertex_format(), GeomEnums.UH_static)
    data.modify_array_handle(0).set_data(rows.tobytes())
    faces = GeomTriangles(GeomEnums.UH_static)
    faces.set_index_type(GeomEnums.NT_uint32)
    faces.modify_vertices().modify_handle().set_data(np.asarray(triangles, np.uint32).tobytes())
    geom = Geom(data)
    geom.add_primitive(faces)
    return geom


def grid_triangles(rows: int, columns: int) -> NDArray[np.int64]:
    """[cell row, cell column, triangle, corner], over vertices that are numbered row by row."""
    first = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1, None, None]
    return first + np.array([[0, 1, columns + 1], [0, columns + 1, columns]])


@cache
def cards(count: int) -> Geom:
    """Squares for a shader to place: x and y run from -1 to 1, and z is the card's number."""
    vertices = [(x, y, card) for card in range(count) for y in (-1, 1) for x in (-1, 1)]
    return make_geom(vertices, np.arange(count)[:, None] * 4 + grid_triangles(2, 2).ravel())


@cache
def sheet(rows: int, columns: int) -> Geom:
    """A grid for a shader to bend: x and y run from -1 to 1."""
    x, y = np.meshgrid(np.linspace(-1, 1, columns), np.linspace(-1, 1, rows))
    return make_geom(np.column_stack([x.ravel(), y.ravel()]), grid_triangles(rows, columns))


@cache
def model(name: str) -> Geom:
    with np.load(ASSETS / "models" / f"{name}.npz") as file:
        return make_geom(file["vertices"], file["triangles"])


def memory_of(texture: Texture, kind: DTypeLike) -> NDArray[Any]:
    """To write in. It starts as zeros. `set_ram_image` would copy byte by byte, and hold up the frame."""
    return np.frombuffer(memoryview(texture.modify_ram_image()), kind)  # type: ignore[arg-type]


def make_texture(pixels: NDArray[np.uint8], fine: bool) -> Texture:
    """A repeating texture from [row from the bottom, column, up to four of RGBA]."""
    (rows, columns, channels), texture = pixels.shape, Texture("pixels")
    texture.setup_2d_texture(columns, rows, Texture.T_unsigned_byte, Texture.F_rgba8)
    bgra = memory_of(texture, np.uint8).reshape(rows, columns, 4)
    for channel in range(channels):
        bgra[..., (2, 1, 0, 3)[channel]] = pixels[..., channel]
    return filtered(texture, fine)


def filtered(texture: Texture, fine: bool) -> Texture:
    texture.set_minfilter(
        SamplerState.FT_linear_mipmap_linear if fine else SamplerState.FT_linear_mipmap_nearest
    )
    texture.set_anisotropic_degree(SLANT_SAMPLES if fine else 1)
    return texture


@cache
def picture(name: str, fine: bool) -> Texture:
    with Image.open(ASSETS / "textures" / f"{name}.png") as image:
        return make_texture(np.asarray(image)[::-1], fine)


@cache
def shader(name: str, switches: tuple[str, ...] = ()) -> Shader:
    return make_shader(name, shader_source(name), switches)


def shader_source(name: str) -> str:
    """One file holds both stages, under `#ifdef VERTEX`. It is compiled after common.glsl."""
    return _read_shader("common") + _read_shader(name)


def _read_shader(name: str) -> str:
    source = (ASSETS / "shaders" / f"{name}.glsl").read_text("utf-8")
    return re.sub(r'#include "(\w+)"', lambda found: _read_shader(found[1]), source)
