"""A number as a student types it: a decimal, or an expression such as -9/14*log2(9/14)."""

import ast
import math
import operator
import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

from simpleeval import InvalidExpression, SimpleEval

from dtcore.messages import InputError

LONGEST = 1500  # characters. With floats alone and no loops, that bounds the work.
LOG_OF_ZERO = -1e200  # finite, so that 0 × log 0 is 0, as the books define it
NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?"
TOKEN = re.compile(rf"{NUMBER}|log2|log10|log|ln|lg|sqrt|max|min|\*\*|[-+*/(),%]")
# Before Unicode's normal form, which would make an ordinary 2 of ² and ₂.
RAISED = {"²": "^2 ", "₁₀": "10 ", "₂": "2 ", "_{2}": "2 ", "_2": "2 ", "_10": "10 "}
SIGNS = str.maketrans("−–—×·⋅∗÷⁄。[]{}【】", "---****//.()()()") | {ord("^"): "**", ord("√"): "sqrt"}
OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


def log2(x: float) -> float:
    return math.log2(x) if x else LOG_OF_ZERO


FUNCTIONS = {
    "log2": log2,
    "log": lambda x, base=None: log2(x) if base is None else math.log(x, base),  # a bare log is the course's
    "ln": lambda x: log2(x) / log2(math.e),
    "lg": lambda x: log2(x) / log2(10),
    "log10": lambda x: log2(x) / log2(10),
    "sqrt": math.sqrt,
    "max": max,
    "min": min,
}


@dataclass(frozen=True)
class Typed:
    value: float
    unit: float  # of the last digit: 0.001 for 0.940, and 0 for an expression


def read_number(text: str) -> Typed:
    """
    >>> read_number("０，９４０"), read_number("25%"), read_number("H = −1/2 log₂ 1/2 × 2")
    (Typed(value=0.94, unit=0.001), Typed(value=0.25, unit=0.01), Typed(value=1.0, unit=0.0))
    """
    if len(text) > LONGEST:
        raise InputError("practice.too_long")
    for sign, plain in RAISED.items():
        text = text.replace(sign, plain)
    text = unicodedata.normalize("NFKC", text).translate(SIGNS).lower()
    text = re.sub(r"(bits?|比特)$", "", re.split("[=≈]", text.strip().rstrip("="))[-1]).strip()
    for spelling in (text, text.replace(",", ".")):  # a comma parts arguments, or else it is a decimal point
        try:
            value = SimpleEval(OPERATORS, FUNCTIONS, {}).eval(as_python(spelling))
        except (
            InvalidExpression,
            ArithmeticError,
            ValueError,
            TypeError,
            SyntaxError,
            RecursionError,
            MemoryError,
        ):
            continue
        if isinstance(value, float) and abs(value) < 1e150:
            return Typed(value, last_digit(spelling))
    raise InputError("practice.unreadable")


def last_digit(text: str) -> float:
    decimal = re.fullmatch(rf"[+-]? *({NUMBER}) *(%?)", text)
    if not decimal:
        return 0.0
    return 10.0 ** min(int(Decimal(decimal[1]).as_tuple().exponent) - 2 * len(decimal[2]), 150)


def as_python(text: str) -> str:
    """Every number a float, with the brackets and the times signs that handwriting leaves out."""
    if TOKEN.sub("", text).strip() or re.search(r"e[+-]?\d{4}", text):
        raise ValueError(text)
    spaced = " ".join(TOKEN.findall(text))
    spaced = re.sub(rf"(log\d*|ln|lg) ({NUMBER}(?: / {NUMBER})?)", r"\1 ( \2 )", spaced)
    tokens = re.sub(rf"sqrt ({NUMBER})", r"sqrt ( \1 )", spaced).split()
    python = []
    for before, token in zip(["(", *tokens], tokens, strict=False):
        ends, number = before in ")%" or re.fullmatch(NUMBER, before), re.fullmatch(NUMBER, token)
        if ends and (token == "(" or token in FUNCTIONS or (number and before == ")")):
            python.append("*")
        if token == "%" and re.fullmatch(NUMBER, before):
            python[-1] = f"({python[-1]} / 100)"
        else:
            python.append(repr(float(token)) if number else token)
    return " ".join(python)
