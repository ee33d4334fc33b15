"""What the manual says can be typed, loaded or followed. `python -m tools.manual` runs it all."""

import ast
import re
import shlex
from importlib.util import find_spec
from urllib.parse import unquote, urlsplit

import pytest
import typer

from ogrefield.cli.app import app
from ogrefield.level import load_any_level, parse_any_level
from ogrefield.level.reading.load import bundled_files
from ogrefield.sweeps.read import read_sweep
from tools.samples import PAGES, ROOT, samples, tokens

GAME = typer.main.get_command(app)
SOURCE_PATH = re.compile(r"(ai|game|tools|tests|levels|assets|examples|docs)/[\w./*-]*")

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def game_commands(page, kind):
    for sample in samples(page):
        program, *words = shlex.split(sample.text) if sample.kind == kind else [""]
        if (
            program in ("ogrefield", "./run")
            and words
            and words[0] != "test"
            and not words[0].startswith("-")
        ):
            yield words


def anchors(page):
    """As GitHub makes them."""
    blocks = [token for token, _ in tokens(page) if token.block]
    titles = (blocks[index + 1].content for index, token in enumerate(blocks) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def test_every_kind_of_sample_is_found():
    kinds = {sample.kind for page in PAGES for sample in samples(page)}
    assert kinds == {"command", "mention", "python", "level", "sweep"}


@every_page
def test_commands_parse_and_their_settings_fit(page):
    for name, *words in game_commands(page, "command"):
        given = GAME.commands[name].make_context(name, list(words)).params
        if given.get("overrides") and name != "sweep" and words[0] in bundled_files():
            assert load_any_level(words[0], given["overrides"]).title


@every_page
def test_options_that_prose_mentions_exist(page):
    for name, *words in game_commands(page, "mention"):
        known = {option for parameter in GAME.commands[name].params for option in parameter.opts}
        assert {word for word in words if word.startswith("--")} <= known | {"--help"}


@every_page
def test_levels_and_sweeps_load_and_code_compiles(page, tmp_path):
    for sample in samples(page):
        if sample.kind == "level":
            assert parse_any_level(sample.text, f"{page.name}, from line {sample.line}").title
        elif sample.kind == "sweep":
            (tmp_path / "sweep.yaml").write_text(sample.text)
            assert read_sweep(tmp_path / "sweep.yaml").studies
        elif sample.kind == "python":
            assert ast.parse(sample.text).body


@every_page
def test_links_and_anchors_lead_somewhere(page):
    for token, line in tokens(page):
        link = urlsplit(unquote(token.attrs.get("href") or token.attrs.get("src") or ""))
        if not link.scheme:
            target = page.parent / link.path if link.path else page
            assert target.exists(), f"line {line}"
            assert not link.fragment or link.fragment in anchors(target), f"line {line}"


@every_page
def test_source_paths_and_tools_exist(page):
    for token, line in tokens(page):
        if token.type == "code_inline" and SOURCE_PATH.fullmatch(token.content):
            assert list(ROOT.glob(token.content)), f"line {line}: {token.content}"
    for module in re.findall(r"python -m (tools[\w.]*\w)", page.read_text("utf-8")):
        assert find_spec(module), module
