"""Shaders must suit stricter drivers than the one that draws these tests."""

import re
import shutil
import subprocess
import sys

import pytest

from ogrefield.paths import ASSETS
from ogrefield.view.scene.resources import shader_source
from ogrefield.view.shaders import stages
from ogrefield.view.widgets.box_batch import SHADER
from tests.view.driver import NO_DISPLAY, lacks_graphics, require_offscreen

EVERYWHERE = "SHADOW_MAP"  # the stage adds it to any other switch
SOURCES = {path: path.read_text("utf-8") for path in sorted(ASSETS.glob("shaders/*.glsl"))}
PARTS = {"common", *re.findall(r'#include "(\w+)"', "".join(SOURCES.values()))}  # checked within the others
FILES = [path for path in SOURCES if path.stem not in PARTS]


def variants(source):
    """With each switch that it tests for, and with none."""
    conditions = " ".join(re.findall(r"^\s*#\s*(?:if|ifdef|ifndef|elif)\b(.*)", source, re.MULTILINE))
    switches = set(re.findall(r"\b[A-Z][A-Z_0-9]+\b", conditions)) - {"VERTEX"}
    alone = [(), *((switch,) for switch in sorted(switches - {EVERYWHERE}))]
    return alone + [(*some, EVERYWHERE) for some in alone if EVERYWHERE in switches]


def complaints(source, switches, folder):
    if not shutil.which("glslangValidator"):
        lacks_graphics("Checking shaders needs this Debian package: glslang-tools")
    files = [folder / "shader.vert", folder / "shader.frag"]
    for file, stage in zip(files, stages(source, switches), strict=True):
        file.write_text(stage, "utf-8")
    done = subprocess.run(["glslangValidator", "-l", *files], capture_output=True, text=True)
    return done.stdout if done.returncode else ""


@pytest.mark.parametrize("path", [*FILES, SHADER], ids=lambda path: path.stem)
def test_the_reference_compiler_accepts_every_variant(path, tmp_path):
    source = path.read_text("utf-8") if path == SHADER else shader_source(path.stem)
    for switches in variants(source):
        assert not complaints(source, switches, tmp_path), switches


def test_a_fault_behind_a_switch_is_found(tmp_path):
    source = shader_source("sky") + "\n#if defined(RARE)\nfloat x = undeclared;\n#endif\n"
    assert ("RARE",) in [switches for switches in variants(source) if complaints(source, switches, tmp_path)]


def test_a_shader_that_the_driver_rejects_is_reported(tmp_path):
    require_offscreen()
    (tmp_path / "a.yaml").write_text("ogres: {a: {control: nearest}}")
    program = (
        "from ogrefield.view.scene import resources as r; from ogrefield.cli.main import main\n"
        "s = r.shader_source\n"
        "r.shader_source = lambda name: s(name) + 'float x = undeclared;' * (name == 'ogre'); main()"
    )
    options = ["--screenshot", "a.png", "--size", "160x160", "--quality", "low", "--seconds", "0.1"]
    command = [sys.executable, "-c", program, "watch", "a.yaml", *options]
    done = subprocess.run(command, cwd=tmp_path, env=NO_DISPLAY, capture_output=True, text=True)
    assert (done.returncode, (tmp_path / "a.png").exists()) == (2, False)
    assert "rejected its shaders: ogre" in done.stderr
    assert "undeclared" in done.stderr
