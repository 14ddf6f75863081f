"""Put the app inside the wheel, so that `app`, `pages` and `assets` never become modules."""

from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

APP_FILES = ("app.py", "pages", "assets", ".streamlit")


class AppHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install finds these files where they are.
        if version != "editable":
            build_data["force_include"] |= {name: f"lingam_core/_app/{name}" for name in APP_FILES}
