"""Builds the bundle for this system, tries the unpacked archive, and only then puts it in dist/."""

import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import icons
from contents import ROOT
from gm_screen import __version__
from trial import Trial

_HERE, _WORK, _DIST = ROOT / "packaging", ROOT / "build" / "bundle", ROOT / "dist"
_SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
_COMMAND = {"windows": "gm-screen.exe", "macos": "GM Screen.app/Contents/MacOS/gm-screen"}.get(
    _SYSTEM, "gm-screen"
)
_WINDOWED = "GM Screen.exe" if _SYSTEM == "windows" else _COMMAND


def _freeze(folder: Path) -> None:
    frozen = _WORK / "frozen"
    options = ("--log-level", "WARN", "--workpath", str(_WORK), "--distpath", str(frozen))
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, _HERE / "gm-screen.spec"], check=True)
    if _SYSTEM == "macos":
        folder.mkdir()
        shutil.move(frozen / "GM Screen.app", folder)
    else:
        shutil.move(frozen / "gm-screen", folder)
    shutil.move(_WORK / "gm-screen" / "licences", folder)
    for name in ("LICENSE", "NOTICES.md"):
        shutil.copy(ROOT / name, folder)


def add_desktop_files(folder: Path) -> None:
    shutil.copytree(_HERE / "linux", folder / "desktop")
    shutil.move(folder / "desktop" / "install.sh", folder)
    icons.write_theme(folder / "desktop" / "icons")


def _strip(folder: Path) -> None:
    """Strip Python's libraries, which are mostly debugging symbols. Qt's have none, and stay as they came."""
    for file in (folder / "_internal").rglob("*.so*"):
        if not file.is_symlink() and {"PySide6", "shiboken6"}.isdisjoint(file.parts):
            subprocess.run(["strip", "--strip-debug", file], check=True)


def _check_links(folder: Path) -> None:
    """Check that trimming broke no library's links, since the trial loads one platform plugin only."""
    plugins = folder / "_internal" / "PySide6" / "Qt" / "plugins"
    needed = [plugins / "platforms" / "libqxcb.so", *plugins.glob("platforms/libqwayland*.so")]
    assert len(needed) > 1, "Wayland's platform is missing"
    assert (folder / "_internal" / "libxcb-cursor.so.0").exists(), "libxcb-cursor is missing"
    links = subprocess.check_output(["ldd", *needed, *plugins.glob("*/*.so")], text=True)
    lost = {line.split()[0] for line in links.splitlines() if "libQt" in line and "not found" in line}
    assert not lost, f"left out, but needed: {lost}"


def _unowned(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    return entry


def _pack(folder: Path) -> Path:
    stem = _WORK / f"{folder.name}-{_SYSTEM}-{platform.machine().lower()}"
    if _SYSTEM == "windows":
        return Path(shutil.make_archive(str(stem), "zip", folder.parent, folder.name))
    # Python's zip files lose symbolic links and the right to execute.
    file = Path(f"{stem}.tar.gz")
    with tarfile.open(file, "w:gz", compresslevel=6) as archive:
        archive.add(folder, folder.name, filter=_unowned)
    return file


def _try(archive: Path, name: str) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        scratch = Path(temporary, "Mistrz Gry żółć")
        shutil.unpack_archive(archive, scratch)
        trial = Trial(scratch, scratch / name / _COMMAND)
        trial.run(tour=[scratch / name / _COMMAND, "--tour"])
        trial.double_click(scratch / name / _WINDOWED)


def main() -> None:
    shutil.rmtree(_WORK, ignore_errors=True)
    folder = _WORK / f"gm-screen-{__version__}"
    print("Building the bundle.", flush=True)
    _freeze(folder)
    if _SYSTEM == "linux":
        add_desktop_files(folder)
        _strip(folder)
        _check_links(folder)
    archive = _pack(folder)
    print("Trying it.", flush=True)
    _try(archive, folder.name)
    _DIST.mkdir(exist_ok=True)
    archive = Path(shutil.move(archive, _DIST / archive.name))
    unpacked = sum(file.lstat().st_size for file in folder.rglob("*") if not file.is_dir())
    sizes = f"{archive.stat().st_size / 1e6:.0f} MB, or {unpacked / 1e6:.0f} MB unpacked"
    print(f"The bundle works: {archive.relative_to(ROOT)} ({sizes})")


if __name__ == "__main__":
    main()
