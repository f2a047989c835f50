"""Decides what a bundle leaves out of all that PyInstaller finds."""

import re
from pathlib import PurePath

from gm_screen.text.i18n import LANGUAGES

UNUSED_MODULES = [
    *(f"PySide6.Qt{name}" for name in ("DBus", "Network", "OpenGL", "OpenGLWidgets")),
    # The program opens no connection, and hashlib has its own code for use without OpenSSL.
    *("ssl", "_ssl", "_hashlib"),
    # Our libraries import these where they are installed, as some are among the tools in .venv.
    *("PIL", "babel", "lxml", "mypy", "numpy", "pygments", "pytest", "setuptools", "tomlkit"),
    *("pydoc_data", "readline", "tkinter"),
]

_WHOLE_PLUGIN_FOLDERS = {
    "iconengines",
    "platformthemes",
    "printsupport",
    "styles",
    "wayland-decoration-client",
}
_PLUGINS = re.compile(
    # The input contexts give dead keys and the Compose key.
    r"(lib)?(q(xcb|wayland.*|offscreen|windows|cocoa|svg|jpeg)|xdg-shell|(compose|ibus)platforminput.*)"
)
_UNUSED_LIBRARIES = re.compile(
    r"(lib)?Qt6?(EglFS|EglFs|Network|Pdf|Qml|Quick|VirtualKeyboard|WlShell)|opengl32sw"
)
# A desktop may lack these. Its own copies of all others must win: its drivers, fonts and themes need them.
# The two xkbcommon libraries share private structures, so they come as a pair.
_SYSTEM_LIBRARIES = re.compile(
    r"lib(python|sqlite3|ffi|bz2|lzma|xkbcommon|xcb-(cursor|icccm|image|keysyms|render-util|shape|util|xkb))"
)


def is_system_library(source: str) -> bool:
    path = PurePath(source)
    in_system = any(path.is_relative_to(folder) for folder in ("/lib", "/lib64", "/usr/lib", "/usr/lib64"))
    return in_system and path.name.startswith("lib") and "site-packages" not in path.parts


def is_wanted(destination: str, source: str) -> bool:
    path = PurePath(destination)
    if path.parts[0] == "gm_screen":
        return True
    if "plugins" in path.parts:
        return path.parent.name in _WHOLE_PLUGIN_FOLDERS or bool(_PLUGINS.fullmatch(path.stem))
    if path.suffix == ".qm":
        return path.stem in {f"qtbase_{code}" for code in LANGUAGES}
    if is_system_library(source):
        return bool(_SYSTEM_LIBRARIES.match(path.name))
    return not any(_UNUSED_LIBRARIES.match(part) for part in path.parts)
