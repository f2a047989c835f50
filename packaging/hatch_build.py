"""Adds to every wheel the compiled translations, and the single files that Help shows."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompleteWheel(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        runpy.run_path(str(Path(self.root, "packaging", "catalogues.py")))["compile_all"]()
        # An editable install reads the checkout, and would only get stale copies.
        if version != "editable":
            for name in self.config["files"]:
                build_data["force_include"][str(Path(self.root, name))] = f"gm_screen/_bundled/{name}"
