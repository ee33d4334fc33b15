"""Runs the headless tests and takes a screenshot as Windows (under Wine) and as ARM Linux (under QEMU).

Usage: python -m tools.platforms [--only windows|arm] [--folder DIR] [--no-picture] [PYTEST'S ARGUMENTS]

It needs x86-64 Debian 12 with micromamba, and: apt install wine wine64 qemu-user-static binutils xvfb xauth
"""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from ogrefield.paths import CHECKOUT
from ogrefield.view.display import OFFSCREEN_PACKAGES

from .floors import project

PYTHON = "3.11"
TEST_TOOLS = ["hypothesis", "jsonschema", "markdown-it-py", "psutil", "pytest", "pytest-xdist"]
EXTRAS = ("env", "video")  # tests that need any other are skipped
NOT_HEADLESS = ("tests/view", "tests/classics/test_windows.py", "tests/tools")  # the benchmark reads /proc
HEADLESS = ["-n0", "-p", "tools.skip_absent", *(f"--ignore={path}" for path in NOT_HEADLESS)]
ARM_PROCESSOR = "neoverse-n1"


class Platform(NamedTuple):
    python: list[str]  # the command that starts it
    environment: dict[str, str]
    root: str = ""  # what it calls this machine's /


def run(*command: str | Path, **environment: str) -> None:
    subprocess.run(command, env=os.environ | environment, stdin=subprocess.DEVNULL, check=True)


def install_wheels(target: Path, tags: list[str], *more: str) -> None:
    extras = [one for extra in EXTRAS for one in project()["optional-dependencies"][extra]]
    wanted = [*project()["dependencies"], *extras, *TEST_TOOLS, *more]
    stamp = target / "installed.txt"
    if stamp.exists() and stamp.read_text() == "\n".join(wanted):
        return
    options = ["--quiet", "--upgrade", "--no-compile", "--only-binary=:all:", f"--python-version={PYTHON}"]
    options += [f"--target={target}", *(f"--platform={tag}" for tag in tags)]
    run(sys.executable, "-m", "pip", "install", *options, *wanted)
    stamp.write_text("\n".join(wanted))


def windows(folder: Path) -> Platform:
    home = folder / "python"
    environment = {
        "WINEPREFIX": str(folder / "prefix"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b",  # numpy crashes in Wine's own C library
    }
    if not (folder / "ready").exists():
        create = ["micromamba", "create", "--quiet", "--yes", "--platform=win-64", "--channel=conda-forge"]
        run(*create, f"--prefix={home}", f"python={PYTHON}")
        # Wine 8 lacks this library, which everything written in Rust needs.
        exports = folder / "random.def"
        exports.write_text(
            "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
        )
        run("ld", "-m", "i386pep", "--shared", "-e", "0", "-o", home / "bcryptprimitives.dll", exports)
        run("wine", "winecfg", "-v", "win10", **environment)
        (folder / "ready").touch()
    # pip reads requirements' markers as Linux's, so what only Windows needs is named here.
    install_wheels(home / "Lib/site-packages", ["win_amd64"], "colorama")
    return Platform(["xvfb-run", "-a", "wine", str(home / "python.exe")], environment, "Z:")


def arm(folder: Path) -> Platform:
    root = folder / "root"
    if not (folder / "ready").exists():
        unpack_debian(folder / "apt", root, [f"python{PYTHON}", "libgomp1", *OFFSCREEN_PACKAGES.split()])
        (folder / "ready").touch()
    tags = [f"manylinux_2_{minor}_aarch64" for minor in range(17, 37)] + ["manylinux2014_aarch64"]
    install_wheels(root / "usr/lib/python3/dist-packages", tags)
    # Python takes this script for itself, so the processes that it starts are emulated too.
    script, real = root / "usr/bin/python", root / f"usr/bin/python{PYTHON}"
    qemu = shlex.join(
        ["qemu-aarch64-static", "-cpu", ARM_PROCESSOR, "-L", str(root), "-0", str(script), str(real)]
    )
    script.write_text(f'#!/bin/sh\nexec {qemu} "$@"\n')
    script.chmod(0o755)
    return Platform([str(script)], {"NUMBA_CPU_NAME": ARM_PROCESSOR, "NUMBA_CPU_FEATURES": ""})


def unpack_debian(state: Path, root: Path, packages: list[str]) -> None:
    """ARM's builds of these and of all that they need. The machine's own packages are left alone."""
    for part in ("lists/partial", "archives/partial"):
        (state / part).mkdir(parents=True, exist_ok=True)
    (state / "status").touch()
    settings = {
        **dict.fromkeys(("APT::Architecture", "APT::Architectures"), "arm64"),
        **dict.fromkeys(("Dir::State", "Dir::Cache"), state),
        "Dir::State::status": state / "status",
    }
    apt = ["apt-get", "-qq", *(f"--option={name}={value}" for name, value in settings.items())]
    run(*apt, "update")
    run(*apt, "install", "--download-only", "--no-install-recommends", *packages)
    for package in sorted(state.glob("archives/*.deb")):
        run("dpkg-deb", "--extract", package, root)


PLATFORMS = {
    "windows": (windows, ("wine", "micromamba", "ld", "xvfb-run")),
    "arm": (arm, ("qemu-aarch64-static", "apt-get")),
}


def passes(platform: Platform, folder: Path, *arguments: str) -> bool:
    own = {
        "OGREFIELD_CACHE": f"{platform.root}{folder}/cache",
        "PYTHONPYCACHEPREFIX": f"{platform.root}{folder}/bytecode",
    }
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    # Through a pipe, since Python under Wine can't use a Linux terminal or file as its own.
    with subprocess.Popen(
        [*platform.python, *arguments],
        cwd=CHECKOUT,
        env=inherited | platform.environment | own,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        assert process.stdout
        for line in process.stdout:
            print(line.decode(errors="replace").rstrip(), flush=True)
    return process.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--only", choices=PLATFORMS)
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir(), "ogrefield-platforms"))
    parser.add_argument("--no-picture", action="store_true")
    options, for_pytest = parser.parse_known_args()
    results = {}
    for name in [options.only] if options.only else PLATFORMS:
        prepare, programs = PLATFORMS[name]
        if missing := [program for program in programs if not shutil.which(program)]:
            parser.error(f"running as {name} needs {', '.join(missing)}. See --help.")
        folder = options.folder.resolve() / name
        folder.mkdir(parents=True, exist_ok=True)
        platform, picture = prepare(folder), folder / "screenshot.png"
        results[f"{name}: tests"] = passes(platform, folder, "-m", "pytest", *HEADLESS, *for_pytest)
        if not options.no_picture:
            watch = ["watch", "3v1", "--size=960x540", "--quality=low", "--seconds=3"]
            results[f"{name}: {picture}"] = passes(
                platform, folder, "main.py", *watch, f"--screenshot={platform.root}{picture}"
            )
    for what, passed in results.items():
        print("ok    " if passed else "FAILED", what)
    return 0 if all(results.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
