"""Finds data and documents, which a wheel or a bundle keeps inside the package and a checkout beside it."""

from pathlib import Path
from typing import Any

import rtoml

_PACKAGE = Path(__file__).resolve().parent


def bundled(*parts: str) -> Path:
    inside = _PACKAGE / "_bundled"
    return (inside if inside.is_dir() else _PACKAGE.parent).joinpath(*parts)


def read_toml(*parts: str) -> dict[str, Any]:
    """Read a data file. Every start reads several, and tomllib takes eight times as long."""
    return rtoml.loads(bundled(*parts).read_text(encoding="utf-8"))
