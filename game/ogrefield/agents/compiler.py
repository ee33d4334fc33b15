from ogrefield.compiler import COMPILER

__all__ = ["COMPILER"]
