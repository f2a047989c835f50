"""Lists what a wheel and a bundle must both hold. pyproject.toml is the one list of the data."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def data_files() -> list[str]:
    """List the data files, as `bundled()` names them."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    found = (file.relative_to(ROOT) for folder in wheel["sources"] for file in (ROOT / folder).rglob("*"))
    singles: list[str] = wheel["hooks"]["custom"]["files"]
    return singles + sorted(
        file.as_posix()
        for file in found
        if (ROOT / file).is_file() and not any(part.startswith((".", "__pycache__")) for part in file.parts)
    )


def modules() -> list[str]:
    """List every module. Some are imported only by name, which PyInstaller cannot see."""
    files = (file.relative_to(ROOT).with_suffix("") for file in (ROOT / "gm_screen").rglob("*.py"))
    return sorted(".".join(file.parts).removesuffix(".__init__") for file in files if file.name != "__main__")
