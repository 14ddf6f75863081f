"""The `lingam-explorer` command: start the app from any folder, with Streamlit's own flags."""

import sys
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the app inside the package; a checkout has it one folder up.
APP_FOLDER = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent


def main() -> None:
    from streamlit.web import cli

    cli.main(["run", str(APP_FOLDER / "app.py"), *sys.argv[1:]], prog_name="lingam-explorer")
