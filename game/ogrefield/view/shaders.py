"""Makes shaders, and notices any that the graphics driver turns down."""

from panda3d.core import Shader

from ogrefield.errors import InputError

_made: dict[str, Shader] = {}


def stages(source: str, switches: tuple[str, ...] = ()) -> tuple[str, str]:
    """The vertex and the fragment stage of a source that holds both, under `#ifdef VERTEX`."""
    header = "#version 150\n" + "".join(f"#define {switch}\n" for switch in switches)
    return f"{header}#define VERTEX\n{source}", header + source


def make_shader(name: str, source: str, switches: tuple[str, ...] = ()) -> Shader:
    shader = _made[" ".join([name, *switches])] = Shader.make(Shader.SL_GLSL, *stages(source, switches))
    return shader


def check_shaders() -> None:
    """Call after rendering. Panda3D compiles a shader when it is first drawn, and draws on if that fails."""
    if rejected := [name for name, shader in _made.items() if shader.get_error_flag()]:
        raise InputError(
            f"The game can't be drawn. The graphics driver rejected its shaders: {', '.join(rejected)}.\n"
            "Update the driver, or try another --quality. If neither helps, please report the lines above."
        )
