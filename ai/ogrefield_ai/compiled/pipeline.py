"""numba's pipeline, changed to suit kernels, which do a little work on each of many small records."""

import functools
from typing import Any

from llvmlite import ir as llvm
from numba import types
from numba.core import compiler, compiler_machinery, ir, lowering, targetconfig, typed_passes, untyped_passes

from ogrefield_ai.compiled.linking import Part, Whole, short_name

# These serve `with` blocks, numba's own inlining and its listings, none of which kernels use.
_NEEDLESS = (
    untyped_passes.WithLifting,
    untyped_passes.InlineInlinables,
    typed_passes.InlineOverloads,
    typed_passes.AnnotateTypes,
)


class Pipeline(compiler.CompilerBase):
    def define_pipelines(self) -> list[Any]:
        # The rewrites that give way are of array expressions, which would allocate.
        changed = {
            typed_passes.NopythonRewrites: _UnsignedIndices,
            typed_passes.NativeLowering: _HintedLowering,
        }
        usual = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        manager = _Passes(usual.pipeline_name)
        manager.passes = [
            (changed.get(step, step), about) for step, about in usual.passes if step not in _NEEDLESS
        ]
        manager.finalize()
        return [manager]


class _Passes(compiler_machinery.PassManager):
    def run(self, state: Any) -> None:
        """numba compiles a function afresh for each set of options among its callers, so all get one."""
        options = state.flags.copy()
        options.forceinline, options.no_cpython_wrapper, options.release_gil = True, True, False
        with targetconfig.ConfigStack().enter(options):
            super().run(state)

    def _runPass(self, index: int, step: Any, state: Any) -> None:
        """Without numba's timers and checks on itself, which take a tenth of its time."""
        step.analysis = self._analysis
        step.run_pass(state)


@compiler_machinery.register_pass(mutates_CFG=False, analysis_only=False)
class _UnsignedIndices(compiler_machinery.FunctionPass):
    """A negative index doesn't count from the end: allowing for that costs every access three instructions.

    Without it, bounds checking also catches a -1 that was meant as "none".
    """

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


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class _HintedLowering(typed_passes.NativeLowering):
    _name = "hinted_lowering"

    @property
    def lowering_class(self) -> type:
        return _Hints

    def run_pass(self, state: Any) -> bool:
        kind = Part if state.flags.no_cpython_wrapper else Whole
        state.library = kind(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        state.targetctx = state.targetctx.subtarget(mangler=short_name)
        return super().run_pass(state)


class _Hints(lowering.Lower):
    """Tells LLVM that loops are short, and which reads and writes can't touch the same memory."""

    def lower_inst(self, statement: Any) -> None:
        block = self.builder.block
        written = len(block.instructions)
        super().lower_inst(statement)
        if isinstance(statement, ir.Jump | ir.Branch) and not self._counts_to_a_constant:
            self.builder.block.terminator.set_metadata("llvm.loop", self._short_loop)
        elif place := self._place(statement):
            for instruction in block.instructions[written:]:
                if _reaches_data(instruction):
                    mark_place(instruction, place)

    @functools.cached_property
    def _counts_to_a_constant(self) -> bool:
        """Whether a loop runs to a constant, as over a board. LLVM is left to judge such a kernel."""
        calls = (call for block in self.blocks.values() for call in block.find_exprs("call"))
        ranges = [call for call in calls if getattr(self.typeof(call.func.name), "typing_key", None) is range]
        return any(isinstance(self.typeof(call.args[:2][-1].name), types.Literal) for call in ranges)

    @functools.cached_property
    def _short_loop(self) -> Any:
        """Preparing to unroll or vectorise a loop of two or three turns takes longer than running it."""
        hints = [["llvm.loop.unroll.runtime.disable"], ["llvm.loop.isvectorized", llvm.IntType(32)(1)]]
        loop = self.module.add_metadata(["loop", *map(self.module.add_metadata, hints)])
        # LLVM knows a loop's hints by their pointing at themselves.
        loop.operands = (loop, *loop.operands[1:])
        return loop

    def _place(self, statement: Any) -> str | None:
        """A name for the field, or the type of array element, that a statement reads or writes."""
        match statement:
            case ir.SetAttr(target=owner, attr=field):
                return _field_name(self.typeof(owner.name), field)
            case ir.Assign(value=ir.Expr(op="getattr") as read):
                return _field_name(self.typeof(read.value.name), read.attr)
            case ir.SetItem(target=owner) | ir.StaticSetItem(target=owner):
                return _element_name(self.typeof(owner.name))
            case ir.Assign(value=ir.Expr(op="getitem" | "static_getitem") as read):
                return _element_name(self.typeof(read.value.name))
        return None


def _field_name(owner: Any, field: str) -> str | None:
    if isinstance(owner, types.Record) and not isinstance(owner.typeof(field), types.Array):
        return f"{field} at {owner.offset(field)} of {owner.size}"
    return None


def _element_name(owner: Any) -> str | None:
    """An array with gaps may be a column of records, and so overlap a field."""
    plain = isinstance(owner, types.Array) and owner.is_contig and isinstance(owner.dtype, types.Number)
    return str(owner.dtype) if plain else None


def mark_place(access: Any, name: str) -> None:
    """Loads and stores marked with different names never overlap, so a store needn't force a reload."""
    module = access.module
    kind = module.add_metadata([name, module.add_metadata(["kernels"])])
    access.set_metadata("tbaa", module.add_metadata([kind, kind, llvm.IntType(64)(0)]))


def _reaches_data(instruction: Any) -> bool:
    """Whether it is a load or a store, and not of a local variable."""
    if not isinstance(instruction, llvm.LoadInstr | llvm.StoreInstr):
        return False
    address = instruction.operands[-1]
    while isinstance(address, llvm.GEPInstr | llvm.CastInstr):
        address = address.operands[0]
    return not isinstance(address, llvm.AllocaInstr)
