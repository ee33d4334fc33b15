"""A numba pipeline in which array indices are unsigned, so a negative one doesn't count from the end.

Allowing for that costs every access three more instructions. Without it, bounds checking also catches a -1
that was meant as "none".
"""

from typing import Any

from numba import types
from numba.core import compiler, compiler_machinery, ir, typed_passes


@compiler_machinery.register_pass(mutates_CFG=False, analysis_only=False)
class UnsignedIndices(compiler_machinery.FunctionPass):
    _name = "unsigned_indices"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        # Lowering casts each argument to the type in the operation's signature, so changing that is enough.
        for operation, signature in list(state.calltypes.items()):
            indexes = isinstance(operation, ir.SetItem) or getattr(operation, "op", None) == "getitem"
            if indexes and isinstance(signature.args[0], types.Array):
                array, index, *value = signature.args
                del state.calltypes[operation]
                state.calltypes[operation] = signature.replace(args=(array, _unsigned(index), *value))
        return True


def _unsigned(index: Any) -> Any:
    if isinstance(index, types.BaseTuple):
        return types.BaseTuple.from_types([_unsigned(part) for part in index])
    return types.uintp if isinstance(index, types.Integer) else index


class Pipeline(compiler.CompilerBase):
    def define_pipelines(self) -> list[Any]:
        passes = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.add_pass_after(UnsignedIndices, typed_passes.NopythonRewrites)
        passes.finalize()
        return [passes]
