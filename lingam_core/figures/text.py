"""Keep users' text literal and legible wherever it would be read as markup."""

import html
import re
import unicodedata
from collections.abc import Sequence
from os.path import commonprefix

# Streamlit finds links, emoji and arrows in Markdown even after backslashes are removed.
_PATTERNS = re.compile(r"(?<=:)(?=\S)|(?<=www)(?=\.)|(?<=@)|(?<=[-<>~])(?=[->=])", re.IGNORECASE)
_WORD_JOINER = "\u2060"
_RIGHT_TO_LEFT = re.compile(r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def left_to_right(text: str) -> str:
    """Stop two Arabic or Hebrew names from being shown swapped round the arrow between them."""
    if not _RIGHT_TO_LEFT.search(text):
        return text
    return "\u200e" + text.replace("→", "\u200e→") + "\u200e"


def markdown_text(text: str) -> str:
    r"""Escape text for anything that Streamlit reads as Markdown.

    >>> print(markdown_text("**$a$**"))
    \*\*\$a\$\*\*
    """
    text = _PATTERNS.sub(_WORD_JOINER, left_to_right(" ".join(text.split())))
    return re.sub(r"([\\`*_{}\[\]<>#|~$&!:]|^[-+]|(?<=\d)[.)](?= ))", r"\\\1", text)


def plotly_text(text: str) -> str:
    """Escape text for plotly, which reads HTML, $…$ as TeX, and %{…} in hover templates.

    >>> plotly_text("<b>$5</b>")
    '&lt;b&gt;&#36;5&lt;/b&gt;'
    """
    text = html.escape(left_to_right(text), quote=False)
    return text.replace("$", "&#36;").replace("%{", "&#37;{")


def text_width(text: str) -> float:
    """About how wide text is drawn, in Latin lower-case letters."""
    return sum(map(_character_width, text))


def _character_width(character: str) -> float:
    if unicodedata.combining(character):
        return 0
    if unicodedata.east_asian_width(character) in "WF" or character in "MW@%…":
        return 1.9
    return 1.3 if character.isupper() or character in "mw" else 1


def shorten(name: str, width: float = 22) -> str:
    """Cut the middle out of a long name, since its two ends tell it from its neighbours.

    >>> shorten("temperature at the inlet, 2020", 16)
    'tempera…et, 2020'
    """
    name = " ".join(name.split())
    if text_width(name) <= width:
        return name
    start = _fitting(name, width / 2)
    return f"{start}…{_fitting(name[::-1], width / 2)[::-1]}"


def short_names(names: Sequence[str], width: float = 22) -> list[str]:
    """Shortened names. Those that come out alike show where they differ, or else get numbers.

    >>> short_names([f"pressure at the {end} end of the pipe" for end in ("north", "south")])
    ['pressure…north end of…', 'pressure…south end of…']
    """
    short = {name: shorten(name, width) for name in names}
    for alike in _alike(short):
        shared = commonprefix(alike)  # noqa: RUF071 (these are not paths)
        shared = re.sub(r"(?<=[ _])[^ _]{1,5}$", "", shared)  # back to the start of a word
        for name in alike:
            rest = name[len(shared) :]
            part = _fitting(rest, min(0.6 * width, 16))
            label = f"{_fitting(name, 0.4 * width)}…{part.rstrip()}{'…' * (part != rest)}"
            short[name] = " ".join(label.split())
    for alike in _alike(short):
        short |= {name: f"{short[name]} #{at}" for at, name in enumerate(alike, start=1)}
    return [short[name] for name in names]


def _alike(labels: dict[str, str]) -> list[list[str]]:
    """The names that share a label, sorted, so that figures agree whatever their order."""
    groups: dict[str, list[str]] = {}
    for name in sorted(labels):
        groups.setdefault(labels[name], []).append(name)
    return [group for group in groups.values() if len(group) > 1]


def tick_labels(names: Sequence[str], width: float = 22) -> list[str]:
    """Short, distinct and escaped names for a plotly axis."""
    return [plotly_text(name) for name in short_names(names, width)]


def wrap(text: str, width: float) -> tuple[str, ...]:
    """Break text into lines, at spaces and joining marks where it has them.

    >>> wrap("fixed acidity", 9), wrap("温度と湿度の差", 8), wrap("speed(km)", 8)
    (('fixed', 'acidity'), ('温度と湿', '度の差'), ('speed', '(km)'))
    """
    lines = []
    while text_width(text) > width:
        line = _fitting(text, width)
        if (
            whole_words := re.match(r".{3,}(?:[ _\-/…]|(?=\())", text[: len(line) + 1])
        ) is not None:
            line = whole_words.group()
        lines.append(line.rstrip())
        text = text[len(line) :]
    return (*lines, text) if text or not lines else tuple(lines)


def _fitting(text: str, width: float) -> str:
    for count, character in enumerate(text):
        width -= _character_width(character)
        if width < 0:
            return text[: max(count, 1)]
    return text
