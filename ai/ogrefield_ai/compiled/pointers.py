"""Calling a kernel by its address, so that the caller's machine code doesn't depend on the kernel's.

Nothing checks such a call: both sides must go by one signature.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numba
from numba.core import cgutils

from ogrefield_ai.compiled.kernels import OPTIONS


def emit_address(context: Any, builder: Any, function: Callable[..., Any], signature: Any) -> Any:
    """For an intrinsic. It compiles the function into the entry point that is being made."""
    dispatcher = numba.njit(no_cpython_wrapper=True, **OPTIONS)(function)
    dispatcher.compile(signature)
    (compiled,) = dispatcher.overloads.values()
    context.add_linking_libs([compiled.library])
    return builder.ptrtoint(context.declare_function(builder.module, compiled.fndesc), cgutils.intp_t)


def emit_call(context: Any, builder: Any, address: Any, signature: Any, arguments: Sequence[Any]) -> Any:
    """For an intrinsic. An error in the function is raised in the caller."""
    convention, shape = context.call_conv, (signature.return_type, signature.args)
    function = builder.inttoptr(address, convention.get_function_type(*shape).as_pointer())
    status, value = convention.call_function(builder, function, *shape, arguments)
    with cgutils.if_unlikely(builder, status.is_error):
        convention.return_status_propagate(builder, status)
    return value
