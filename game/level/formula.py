"""Arithmetic that a designer writes, read into steps for a stack. It is parsed, and never run as Python."""

import ast
import functools
import warnings
from collections.abc import Iterator

from game.level import limits
from game.level.problems import quote

# ("number", 2.0), ("name", "red"), or an operation such as ("add", None), whose operands come before it.
Step = tuple[str, float | str | None]

ARITHMETIC = {ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply", ast.Div: "divide", ast.Pow: "power"}
COMPARISONS = {ast.Lt: "below", ast.LtE: "at_most", ast.Gt: "above", ast.GtE: "at_least", ast.Eq: "equal"}
OF_ONE, OF_MANY = ("abs", "sqrt"), ("min", "max")
AS_TYPED = str.maketrans(
    {"−": "-", "\u2013": "-", "\u00a0": " ", "×": "*", "÷": "/", "^": "**", "≥": ">=", "≤": "<=", "\n": " "}
)
ALLOWED = "numbers, names, + - * / ^, brackets, comparisons, and, or, not, min, max, abs and sqrt"


@functools.lru_cache(maxsize=1024)
def read_formula(text: str) -> tuple[Step, ...]:
    """Raises ValueError, whose text is the remedy."""
    if len(text) > limits.FORMULA_LENGTH:
        raise ValueError(f"Shorten it to {limits.FORMULA_LENGTH} characters, putting parts into groups.")
    source = text.translate(AS_TYPED).strip()
    try:
        with warnings.catch_warnings(action="ignore"):
            return tuple(_steps(ast.parse(source, mode="eval").body, source))
    except SyntaxError as error:
        place = f" near character {error.offset}" if error.offset else ""
        raise ValueError(
            f"The arithmetic goes wrong{place}. Match the brackets, write * to multiply, and put "
            "quotes round a name that isn't one plain word: 'red team'."
        ) from None
    except (RecursionError, MemoryError):
        raise ValueError("It is nested too deeply. Simplify it, putting parts into groups.") from None


def names_in(text: str) -> list[str]:
    """Each once, in the order of their first use."""
    return list(dict.fromkeys(str(operand) for kind, operand in read_formula(text) if kind == "name"))


def _steps(node: ast.expr, source: str) -> Iterator[Step]:
    def fold(operation: str, operands: list[ast.expr]) -> Iterator[Step]:
        for index, operand in enumerate(operands):
            yield from _steps(operand, source)
            if index or len(operands) == 1:
                yield operation, None

    match node:
        case ast.Name():
            yield "name", ast.get_source_segment(source, node)  # as typed: `id` is normalised
        case ast.Constant(value=str(name)):
            yield "name", name
        case ast.Constant(value=int(number) | float(number)) if abs(number) <= limits.WEIGHT:
            yield "number", float(number)
        case ast.UnaryOp(op=ast.UAdd(), operand=operand):
            yield from _steps(operand, source)
        case ast.UnaryOp(op=ast.USub() | ast.Not() as sign, operand=operand):
            yield from fold("negate" if isinstance(sign, ast.USub) else "not", [operand])
        case ast.BinOp(left, symbol, right) if type(symbol) in ARITHMETIC:
            yield from fold(ARITHMETIC[type(symbol)], [left, right])
        case ast.Compare(left, [symbol], [right]) if type(symbol) in COMPARISONS:
            yield from fold(COMPARISONS[type(symbol)], [left, right])
        case ast.BoolOp(joint, operands):
            yield from fold("and" if isinstance(joint, ast.And) else "or", operands)
        case ast.Call(ast.Name(name), [operand], []) if name.lower() in OF_ONE:
            yield from fold(name.lower(), [operand])
        case ast.Call(ast.Name(name), [_, _, *_] as operands, []) if name.lower() in OF_MANY:
            yield from fold(name.lower(), operands)
        case _:
            raise ValueError(f"{quote(ast.get_source_segment(source, node) or source)} {_remedy(node)}")


def _remedy(node: ast.expr) -> str:
    match node:
        case ast.Tuple():
            return "has a stray comma. Write decimals with a point: 0.5."
        case ast.Constant(value=int() | float()):
            return f"is too large. Keep numbers within {limits.WEIGHT:,}."
        case ast.Call(func=ast.Name(name)) if name.lower() in OF_ONE + OF_MANY:
            return "has the wrong number of values: abs and sqrt take one, min and max two or more."
        case ast.Compare():
            return "can't be used. Compare two values at a time with < <= > >= or ==, joined by `and`."
    return f"can't be used. Keep to {ALLOWED}."
