"""PyInstaller's recipe for the one-folder bundle. `python3 dev.py bundle` runs it and finishes the job."""

import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE

# PyInstaller defines these two names.
HERE, WORK = Path(SPECPATH), Path(workpath)  # noqa: F821
sys.path.insert(0, str(HERE))

import contents
import icons
import licences
import trimming
from gm_screen import __version__

analysis = Analysis(
    [str(HERE / "launcher.py")],
    pathex=[str(contents.ROOT)],
    hiddenimports=contents.modules(),
    # Alembic reads its scripts from disk, so db/ goes in as data too.
    datas=[
        (str(contents.ROOT / name), str(Path("gm_screen", "_bundled", name).parent))
        for name in contents.data_files()
    ],
    excludes=trimming.UNUSED_MODULES,
)
files = [entry for entry in analysis.binaries + analysis.datas if trimming.is_wanted(*entry[:2])]
licences.gather((entry[1] for entry in files + analysis.pure + analysis.scripts), WORK / "licences")
code = PYZ(analysis.pure)


def executable(name, **options):
    return EXE(code, analysis.scripts, exclude_binaries=True, name=name, **options)


if sys.platform == "win32":
    # A Windows program either always has a console or cannot print, so there is one of each.
    icon = str(icons.write_ico(WORK / "gm-screen.ico"))
    programs = [
        executable("GM Screen", console=False, icon=icon),
        executable("gm-screen", console=True, icon=icon),
    ]
else:
    # On macOS a console would keep the application out of the Dock. It prints to a terminal without one.
    programs = [executable("gm-screen", console=sys.platform != "darwin")]
folder = COLLECT(*programs, files, name="gm-screen")

if sys.platform == "darwin":
    campaign_type = "org.gm-screen.campaign"
    BUNDLE(
        folder,
        name="GM Screen.app",
        icon=str(icons.write_icns(WORK / "gm-screen.icns")),
        bundle_identifier="org.gm-screen.app",
        version=__version__,
        info_plist={
            "CFBundleLocalizations": ["en", "pl"],
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "GM Screen campaign",
                    "CFBundleTypeRole": "Editor",
                    "CFBundleTypeIconFile": "gm-screen.icns",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [campaign_type],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": campaign_type,
                    "UTTypeDescription": "GM Screen campaign",
                    "UTTypeConformsTo": ["public.data", "public.content"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["gmscreen"]},
                }
            ],
        },
    )
