"""Joining kernels into an entry point, so that LLVM optimises and emits each of them only once.

numba would link every kernel to all that lie below it, optimise that, and emit machine code for it.
"""

from typing import Any

from llvmlite.binding import Linkage
from numba.core import codegen, funcdesc
from numba.core.environment import lookup_environment


def short_name(name: str, _: Any, *, abi_tags: Any = (), uid: int | None = None) -> str:
    """numba's own spells out every type, which for a world takes pages. The uid tells overloads apart."""
    return funcdesc.default_mangler(name, (), uid=uid)


class _Library(codegen.JITCodeLibrary):
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        for function in _defined(module):
            builder = self._codegen._pass_builder()
            builder.getFunctionPassManager().run(function, builder)

    def _link(self, module: Any) -> None:
        """Copies in all that it calls, hidden from other machine code, whose names may be the same."""
        own = {function.name for function in _defined(module)}
        called = list(dict.fromkeys(self._linking_libraries))
        for library in called:  # grows
            if isinstance(library, Part):
                called += [each for each in dict.fromkeys(library._linking_libraries) if each not in called]
                module.link_in(library._final_module, preserve=True)
        # Last, since linking takes from these only what the module already calls.
        for library in called:
            if not isinstance(library, Part):
                module.link_in(library._get_module_for_linking(), preserve=True)
        for function in _defined(module):
            if function.name not in own:
                function.linkage = Linkage.internal


class Part(_Library):
    """A kernel that only kernels call. It has no machine code of its own."""

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        """For a caller that numba compiles in its own way."""
        self._link(module := self._final_module.clone())
        for function in self.get_defined_functions():
            module.get_function(function.name).linkage = Linkage.linkonce_odr
        return module

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> Any:
        """numba asks it only to `set_env`."""
        return self

    def set_env(self, name: str, environment: Any) -> None:
        """Left to each entry point."""


class Whole(_Library):
    """An entry point, with all that it calls."""

    def finalize(self) -> None:
        self._codegen._check_llvm_bugs()
        module = self._final_module
        own = {variable.name for variable in module.global_variables}
        self._link(module)
        # A kernel reaches Python, as to print, through a variable. Few do, so let LLVM drop the rest.
        for variable in module.global_variables:
            if variable.name not in own and lookup_environment(variable.name):
                variable.linkage = Linkage.linkonce_odr
        builder = self._codegen._pass_builder()
        builder.getModulePassManager().run(module, builder)
        self._finalize_final_module()
        for variable in module.global_variables:
            if environment := lookup_environment(variable.name):
                self._codegen.set_env(variable.name, environment)


def _defined(module: Any) -> list[Any]:
    return [function for function in module.functions if not function.is_declaration]
