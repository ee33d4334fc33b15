"""Marking functions for numba. A kernel compiles as part of whichever entry point calls it."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

from numba.extending import overload, register_jitable

from ogrefield_ai.compiled.pipeline import Pipeline

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels never allocate, so they need no reference counting, which would cost more than their work.
OPTIONS: dict[str, Any] = {
    "_nrt": False,
    "error_model": "numpy",
    "fastmath": {"contract"},  # a multiply and an add may be one instruction
    "no_cfunc_wrapper": True,
    "pipeline_class": Pipeline,
}


def kernel(function: Function) -> Function:
    """A function on the hot path, inlined into its callers."""
    return register_jitable(forceinline=True, **OPTIONS)(function)


def rare_kernel(function: Function) -> Function:
    """A large function off the hot path, which LLVM is free to leave as a call."""
    return register_jitable(forceinline=False, **OPTIONS)(function)


class Generic:
    """A kernel with one body for each kind of first argument, a NamedTuple, chosen when it compiles.

    A kind with no body of its own gets the declaration's.
    """

    def __init__(self, declaration: Callable[..., Any]) -> None:
        functools.update_wrapper(self, declaration)
        self._declaration = declaration
        self._bodies: dict[type, Callable[..., Any]] = {}

        @overload(self, jit_options={"forceinline": True, **OPTIONS}, strict=False)
        def choose(*arguments: Any) -> Callable[..., Any]:
            return self._bodies.get(arguments[0].instance_class, declaration)

    def of(self, kind: type) -> Callable[[Function], Function]:
        def register(body: Function) -> Function:
            self._bodies[kind] = body
            return body

        return register

    def __call__(self, subject: Any, *arguments: Any) -> Any:
        return self._bodies.get(type(subject), self._declaration)(subject, *arguments)
