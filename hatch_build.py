"""Compiles the catalogues into the wheel, which is installed where nothing can be written."""

import runpy
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        runpy.run_path(f"{self.root}/config/translations/compiling.py")["compile_changed"]()
