"""Sets the simple sums that rules have between dollar signs, such as `$2 \\times STR$`, as text."""

import re
from html import escape

from markdown_it.rules_inline import StateInline

from sheetgen.markdown.reading import push_markup, push_warning

# As in Pandoc, a space inside either sign or a digit after the last shows that they are prices.
# So does a number with a word after it.
MATHS = (
    r"\$\$(?P<display>[^$]{1,2000})\$\$"
    r"|(?<![\w$])\$(?![\s\[.,;:)/]|[0-9.,]+ +\w)(?P<inline>[^$\n]{1,500})(?<![\s(/])\$(?![\w$])"
)

_SYMBOLS = {
    "times": "×", "cdot": "·", "div": "÷", "pm": "±", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥",
    "ne": "≠", "neq": "≠", "approx": "≈", "to": "→", "rightarrow": "→", "dots": "…", "ldots": "…",
    "min": "min", "max": "max", "left": "", "right": "", "quad": " ",
    "%": "%", ",": " ", ";": " ", " ": " ",
}  # fmt: skip
_COMMAND = re.compile(r"\\([A-Za-z]+|.)")
# Each of these matches only where no braces are inside its own, so they are read inside out.
_WORDS = re.compile(r"\\(?:text(?:bf|it|rm)?|math(?:bf|it|rm)) *\{([^{}]*)\}")
_FRACTION = re.compile(r"\\[dt]?frac *\{([^{}]*)\} *\{([^{}]*)\}")
_RAISED_OR_LOWERED = re.compile(r"([_^])(?:\{([^{}]*)\}|(\w))")
_MOST_NESTING = 5


def read_maths(state: StateInline, found: re.Match[str]) -> None:
    """Add a sum as text; or as code, with a warning, if it needs more than a line of text has."""
    typed = (found["display"] or found["inline"]).strip()
    html = _COMMAND.sub(lambda command: _SYMBOLS.get(command[1], command[0]), escape(typed))
    for _ in range(_MOST_NESTING):
        html = _WORDS.sub(r"\1", html)
        html = _RAISED_OR_LOWERED.sub(_raised_or_lowered, html)
        html = _FRACTION.sub(_on_one_line, html)
    if re.search(r"[\\{}^]", html):
        push_warning(state, "A book can't set this maths, so it is shown as code. Use words.")
        html = f"<code>{escape(typed)}</code>"
    push_markup(state, html)


def _raised_or_lowered(found: re.Match[str]) -> str:
    tag = "sup" if found[1] == "^" else "sub"
    return f"<{tag}>{found[2] or found[3] or ''}</{tag}>"


def _on_one_line(fraction: re.Match[str]) -> str:
    """Write a fraction with a slash, in as many brackets as keep its meaning beside any term."""
    parts = (part.strip() for part in fraction.groups())
    above, below = (part if re.fullmatch(r"[\w ]+", part) else f"({part})" for part in parts)
    is_whole_sum = fraction[0] == fraction.string
    return f"{above}/{below}" if is_whole_sum else f"({above}/{below})"
