"""A kernel, a constant or a Generic's body that a program replaces is never ignored, and poisons no cache."""

import dis
import sys
import types

import pytest

from ogrefield.agents.loop import play
from ogrefield.level import parse_level
from ogrefield.training import cache
from ogrefield.training.trainer import Trainer
from ogrefield_ai.compiled import reach, streams
from ogrefield_ai.compiled.entries import Compiler
from ogrefield_ai.compiled.reach import OverrideError

LIBRARY = """
import enum, types
from typing import NamedTuple
import numpy as np
from ogrefield_ai.compiled.kernels import Generic, kernel

class Plain(NamedTuple):
    number: int
class Special(NamedTuple):
    number: int
class Size(enum.IntEnum):
    LARGE = 1

CONSTANT, TABLE, PAIR = 1, np.array([1]), (0, 1)
other = types.ModuleType("other")
other.CONSTANT = 1

@kernel
def callee(number=1):
    return number
def replacement(subject=None):
    return 2
def adding(number):
    return kernel(lambda: number)
made = adding(1)

@Generic
def operation(subject):
    return 1
operation.of(Special)(lambda subject: 1)

@kernel
def middle(plain, special):
    constants = CONSTANT + TABLE[0] + PAIR[1] + other.CONSTANT + Size.LARGE
    return constants + callee() + made() + operation(plain) + operation(special)
def entry(plain, special):
    return middle(plain, special)
"""
OVERRIDES = {
    "constant": "CONSTANT = 2",
    "array, in place": "TABLE[0] = 2",
    "tuple": "PAIR = (0, 2)",
    "module's attribute": "other.CONSTANT = 2",
    "enum": "Size = enum.IntEnum('Size', {'LARGE': 2})",
    "kernel": "callee = kernel(replacement)",
    "code": "callee.__code__ = (lambda number=1: 2).__code__",
    "default": "callee.__defaults__ = (2,)",
    "closure": "made = adding(2)",
    "cell": "made.__closure__[0].cell_contents = 2",
    "body": "operation.of(Special)(lambda subject: 2)",
    "first body": "operation.of(Plain)(lambda subject: 2)",
}


class Program:
    """As a process of its own would be: fresh functions, and only the folder in common."""

    def __init__(self, folder):
        sys.modules["library"] = types.ModuleType("library")
        self.space = vars(sys.modules["library"])
        exec(LIBRARY, self.space)
        self.compiler, self.compiled = Compiler(folder, []), []
        self.compiler.announce = lambda: self.compiled.append(True)

    def answer(self):
        arguments = self.space["Plain"](0), self.space["Special"](0)
        return self.compiler.entry(self.space["entry"], *arguments)(*arguments)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compiled")
    assert Program(folder).answer() == 9
    return folder


@pytest.mark.parametrize("override", OVERRIDES.values(), ids=OVERRIDES)
def test_an_early_override_takes_effect_and_a_late_one_is_refused(folder, override):
    early = Program(folder)
    exec(override, early.space)
    assert early.answer() == 10

    later = Program(folder)
    assert (later.answer(), later.compiled) == (9, [])
    exec(override, later.space)
    with pytest.raises(OverrideError, match=r"library.* has changed|other\.CONSTANT has changed"):
        later.answer()
    later.compiler = Compiler(folder, [])
    with pytest.raises(OverrideError):
        later.answer()


def test_what_an_entry_point_cannot_reach_may_change(folder):
    program = Program(folder)
    program.answer()
    exec("replacement = None\nclass Third(NamedTuple): pass\noperation.of(Third)(print)", program.space)
    program.compiler = Compiler(folder, [])
    assert (program.answer(), program.compiled) == (9, [])


def test_a_cached_brain_is_not_served_to_a_program_that_overrides_a_kernel(tmp_path, monkeypatch):
    monkeypatch.setenv("OGREFIELD_CACHE", str(tmp_path))
    level = parse_level("ogres: {a: }\nlearning: {episodes: 1}")
    cache.remember(brain := Trainer(level).train())
    with monkeypatch.context() as patch:
        patch.setattr(streams, "_STRIDE", streams._STRIDE + 2)
        for use in (lambda: cache.recall(level, 0), lambda: cache.remember(brain), lambda: Trainer(level)):
            with pytest.raises(OverrideError, match="_STRIDE"):
                use()
        patch.setattr(reach, "_FIRST_USES", {})  # as if it had come first
        assert cache.recall(level, 0) is None
    assert cache.recall(level, 0).episodes == 1


def test_globals_are_found_as_the_disassembler_finds_them():
    functions = vars(sys.modules[play.__module__]).values()
    for code in (each.__code__ for each in functions if isinstance(each, types.FunctionType)):
        loads = [step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"]
        assert reach._globals_read(code) == loads
