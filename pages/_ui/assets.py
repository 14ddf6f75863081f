"""The app's own scripts and styles."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parents[2] / "assets"


@cache
def text(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")
