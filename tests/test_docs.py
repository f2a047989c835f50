"""The manual against the files that it points to, and the keys that it lists."""

import re
import runpy

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QImage

from gm_screen.gui.actions.registry import MENUS
from gm_screen.gui.help.markdown_style import anchors, blocks, parsed, runs
from tests.support import ROOT

pytestmark = pytest.mark.usefixtures("qapp")

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]


def read(page):
    return page.read_text(encoding="utf-8")


def targets(page):
    document = parsed(read(page))
    looks = [look for block in blocks(document) for _, look in runs(block)]
    written = [look.toImageFormat().name() if look.isImageFormat() else look.anchorHref() for look in looks]
    return [link for link in map(QUrl, filter(None, written)) if not link.scheme()]


def file_of(page, link):
    return (page.parent / link.path()).resolve() if link.path() else page


def resolves(page, link):
    file = file_of(page, link)
    return file.exists() and (not link.fragment() or link.fragment() in anchors(parsed(read(file))))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_picture_and_anchor_resolves(page):
    assert [link.toString() for link in targets(page) if not resolves(page, link)] == []


def test_headings_are_named_as_on_github():
    document = parsed("# Other programs' files\n\n## `set`, again\n\n## Rana\n\n## Rana\n\n```\n# no\n```\n")
    assert list(anchors(document)) == ["other-programs-files", "set-again", "rana", "rana-1"]


def test_the_readme_leads_to_every_page():
    assert set(PAGES[1:]) - {file_of(PAGES[0], link) for link in targets(PAGES[0])} == set()


def test_the_pictures_are_those_that_the_script_takes_and_each_is_shown():
    script = runpy.run_path(str(ROOT / "packaging" / "screenshots.py"))
    pictures = set((DOCS / "images").iterdir())
    assert {each.stem for each in pictures} == set(script["SCENES"])
    assert pictures <= {file_of(page, link) for page in PAGES for link in targets(page)}
    assert {QImage(str(each)).size().toTuple() for each in pictures} == {script["SIZE"]}


@pytest.mark.parametrize("menu", MENUS)
def test_the_key_tables_list_exactly_the_keys_of_the_menus(menu):
    section = read(DOCS / "window.md").partition(f"\n### {menu}\n")[2].partition("\n#")[0]
    rows = re.findall(r"^\| (.+?) \| (.+?) \|", section, re.MULTILINE)[1:]
    assert {text: set(keys.split(", ")) for keys, text in rows} == {
        entry.text.rstrip("…"): set(entry.keys.replace("Return", "Enter").split())
        for entry in MENUS[menu]
        if entry and entry.keys
    }
