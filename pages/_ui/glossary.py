"""Help for every technical term, at the place where it appears. The words are in glossary.toml."""

import html
import re
import tomllib

from pages._ui import assets

# A heading lists a term's spellings, parted by "|"; the first is its name.
_ENTRIES: dict[str, str] = tomllib.loads(assets.text("glossary.toml"))
TERMS = {heading.split("|")[0]: meaning for heading, meaning in _ENTRIES.items()}
_MEANINGS = {
    spelling.lower(): meaning
    for heading, meaning in _ENTRIES.items()
    for spelling in heading.split("|")
}
_SPELLINGS = "|".join(map(re.escape, sorted(_MEANINGS, key=len, reverse=True)))
# Escapes, formulas, code, links and directives are matched first, so that they are left alone.
_FINDER = re.compile(
    rf"\\.|\$[^$]*\$|`[^`]*`|\]\([^)]*\)|:[\w/-]+[:\[]|(?<![\w-])(?P<term>{_SPELLINGS})s?(?![\w-])",
    re.IGNORECASE,
)


def meaning(term: str) -> str:
    """For a widget's `help`."""
    return _MEANINGS[term.lower()]


def annotate(markdown: str) -> str:
    """Attach its meaning to the first use of each term."""
    explained: set[str] = set()

    def attach(match: re.Match[str]) -> str:
        text = _MEANINGS.get((match["term"] or "").lower())
        if text is None or text in explained:
            return match.group()
        explained.add(text)
        return f'<abbr tabindex="0" aria-label="{html.escape(text)}">{match.group()}</abbr>'

    return _FINDER.sub(attach, markdown)
