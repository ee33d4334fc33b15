"""Arithmetic that a designer writes, read into steps for a stack. It is parsed, and never run as Python."""

import ast
import warnings
from collections.abc import Iterator, Sequence

from ogrefield_ai.groups.arithmetic import Instruction, Program
from ogrefield_ai.wording import quote, suggestion

MOST_CHARACTERS = 500
LARGEST_NUMBER = 1_000_000
ARITHMETIC = {ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply", ast.Div: "divide", ast.Pow: "power"}
COMPARISONS = {ast.Lt: "below", ast.LtE: "at_most", ast.Gt: "above", ast.GtE: "at_least", ast.Eq: "equal"}
OF_ONE, OF_MANY = ("abs", "sqrt"), ("min", "max")
SYMBOLS = {"−": "-", "\u2013": "-", "×": "*", "÷": "/", "^": "**", "≥": ">=", "≤": "<="}
AS_PYTHON = str.maketrans(SYMBOLS | dict.fromkeys("\r\n\u00a0", " "))
ALLOWED = "numbers, names, + - * / ^, brackets, comparisons, and, or, not, min, max, abs and sqrt"


def parse_formula(text: str, measures: Sequence[str] | None) -> Program:
    """With no `measures`, any word may be one. Raises ValueError, whose text is the remedy."""
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"Shorten it to {MOST_CHARACTERS} characters, putting parts into groups.")
    source = text.translate(AS_PYTHON).strip()
    try:
        with warnings.catch_warnings(action="ignore"):
            return tuple(_steps(ast.parse(source, mode="eval").body, source.encode(), measures))
    except SyntaxError as error:
        place = f" near character {error.offset}" if error.offset else ""
        raise ValueError(
            f"The arithmetic goes wrong{place}. Match the brackets, write * to multiply, and put "
            "quotes round a name that isn't one plain word: 'red team'."
        ) from None
    except (RecursionError, MemoryError):
        raise ValueError("It is nested too deeply. Simplify it, putting parts into groups.") from None


def _steps(tree: ast.expr, source: bytes, measures: Sequence[str] | None) -> Iterator[Instruction]:
    """With a stack of its own, so that how deep a formula may be doesn't depend on who is calling."""
    waiting: list[ast.expr | Instruction] = [tree]
    while waiting:
        if isinstance(part := waiting.pop(), tuple):
            yield part
        else:
            waiting += reversed(_parts(part, source, measures))


def _parts(node: ast.expr, source: bytes, measures: Sequence[str] | None) -> list[ast.expr | Instruction]:
    match node:
        case ast.Name():
            return [("name", _as_typed(node, source))]  # `id` is normalised
        case ast.Attribute(ast.Name() as owner, measure) if _is_known(measure, measures):
            return [("name", (_as_typed(owner, source), measure.lower()))]
        case ast.Attribute(ast.Constant(value=str(name)), measure) if _is_known(measure, measures):
            return [("name", (name, measure.lower()))]
        case ast.BinOp(left, symbol, right) if type(symbol) in ARITHMETIC:
            return [left, right, (ARITHMETIC[type(symbol)], None)]
        case ast.Constant(value=str(name)):
            return [("name", name)]
        case ast.Constant(value=int(number) | float(number)) if abs(number) <= LARGEST_NUMBER:
            return [("number", float(number))]
        case ast.UnaryOp(op=ast.UAdd(), operand=operand):
            return [operand]
        case ast.UnaryOp(op=ast.USub() | ast.Not() as sign, operand=operand):
            return [operand, ("negate" if isinstance(sign, ast.USub) else "not", None)]
        case ast.Compare(left, [symbol], [right]) if type(symbol) in COMPARISONS:
            return [left, right, (COMPARISONS[type(symbol)], None)]
        case ast.BoolOp(joint, operands):
            return _folded("and" if isinstance(joint, ast.And) else "or", operands)
        case ast.Call(ast.Name(name), [operand], []) if name.lower() in OF_ONE:
            return [operand, (name.lower(), None)]
        case ast.Call(ast.Name(name), [_, _, *_] as operands, []) if name.lower() in OF_MANY:
            return _folded(name.lower(), operands)
    raise ValueError(f"{quote(_as_typed(node, source))} {_remedy(node, measures)}")


def _is_known(measure: str, measures: Sequence[str] | None) -> bool:
    return measures is None or measure.lower() in measures


def _folded(operation: str, operands: list[ast.expr]) -> list[ast.expr | Instruction]:
    parts: list[ast.expr | Instruction] = [operands[0]]
    for operand in operands[1:]:
        parts += operand, (operation, None)
    return parts


def _as_typed(node: ast.expr, source: bytes) -> str:
    """The source is one line. `ast.get_source_segment` would search all of it for others, at every name."""
    return source[node.col_offset : node.end_col_offset].decode()


def _remedy(node: ast.expr, measures: Sequence[str] | None) -> str:
    match node:
        case ast.Attribute(ast.Name() | ast.Constant(value=str()), measure) if measures:
            remedy = suggestion(measure, measures) or "Put quotes round a name that has a dot in it."
            return f"can't be used: the measures are {', '.join(measures)}. {remedy}"
        case ast.Tuple():
            return "has a stray comma. Write decimals with a point: 0.5."
        case ast.Constant(value=int() | float()):
            return f"is too large. Keep numbers within {LARGEST_NUMBER:,}."
        case ast.Call(func=ast.Name(name)) if name.lower() in OF_ONE + OF_MANY:
            return "has the wrong number of values: abs and sqrt take one, min and max two or more."
        case ast.Compare():
            return "can't be used. Compare two values at a time with < <= > >= or ==, joined by `and`."
    return f"can't be used. Keep to {ALLOWED}."
