"""Formulas and text in TeX's notation, for the LaTeX and the Markdown export."""

import re
from collections.abc import Callable

from dtcore.explain.document import Formula, Frac, Math, Name, Root, Sub
from dtcore.explain.graphviz import UNPRINTABLE

# Signs that TeX's text fonts lack. Each is a command of math mode.
SIGNS = {
    "−": "-",
    "×": r"\times ",
    "≤": r"\le ",
    "≥": r"\ge ",
    "≠": r"\ne ",
    "≈": r"\approx ",
    "∈": r"\in ",
    "→": r"\to ",
    "⇒": r"\Rightarrow ",
    "⋯": r"\cdots ",
    "∞": r"\infty ",
    "✓": r"\checkmark ",
    "²": "^{2}",
    "₂": "_{2}",
    "ₜ": "_{t}",
    "ᵥ": "_{v}",
    "ŷ": r"\hat{y}",
    "′": r"{}^\prime ",
    "✗": r"\times ",
    "Σ": r"\sum ",
    "Δ": r"\Delta ",
    "α": r"\alpha ",
    "ε": r"\varepsilon ",
    "ρ": r"\rho ",
    "ȳ": r"\bar{y}",
    "D̃": r"\tilde{D}",
}
IN_MATH = SIGNS | {
    "log": r"\log ",
    "max": r"\max ",
    "|": r"\vert ",
    "%": r"\%",
    "_": r"\_",
    "{": r"\{",
    "}": r"\}",
    "…": r"\ldots ",
}
IN_TEXT = (
    {sign: f"${command}$" for sign, command in SIGNS.items()}
    | {special: "\\" + special for special in "#$%&_{}"}
    | {joiner: f"{{{joiner}}}" for joiner in "-[]*'<>,"}  # braces stop ligatures and optional arguments
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"`": r"\textasciigrave{}", '"': r"\textquotedbl{}", "Σ": r"$\Sigma$"}
)


def text_tex(text: str) -> str:
    r"""
    >>> print(text_tex("$5 & a_b ≤ 100%"))
    \$5 \& a\_b $\le $ 100\%
    """
    tex = re.sub(r"D̃|,(?=,)|[^,]", lambda found: IN_TEXT.get(found[0], found[0]), UNPRINTABLE.sub(" ", text))
    return re.sub("  +", lambda spaces: "~" * len(spaces[0]), tex)


def _own(found: re.Match[str]) -> str:
    part = found[0]
    if part in IN_MATH:
        return IN_MATH[part]
    if part.isascii():
        return rf"\mathrm{{{part}}}" if len(part) > 1 else part
    return rf"\text{{{part}}}"


def math_tex(math: Math, name: Callable[[str], str]) -> str:
    r"""`name` writes a user's word, which each format protects in its own way.

    >>> print(math_tex(("−", Frac("9", "14"), " log₂ p", Sub("k")), str))
    -\frac{9}{14} \log _{2} p_{k}
    """
    match math:
        case str():
            return re.sub(r"D̃|[A-Za-z]+|[\u2e80-\uffef]+|.", _own, math)
        case Name(text):
            return name(text)
        case Sub(index):
            return f"_{{{math_tex(index, name)}}}"
        case Root(inside):
            return rf"\sqrt{{{math_tex(inside, name)}}}"
        case Frac(top, bottom):
            return rf"\frac{{{math_tex(top, name)}}}{{{math_tex(bottom, name)}}}"
    return "".join(math_tex(part, name) for part in math)


def formula_tex(formula: Formula, name: Callable[[str], str]) -> str:
    return " = ".join(math_tex(side, name).strip() for side in formula.sides)
