"""Builds the SRD 5.1's monsters: each is imported as any 5e-bits file is, and then amended."""

import json
import re
import tempfile
import zipfile
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from msgspec import structs

from gm_screen.domain.creature import Creature, Sheet
from gm_screen.domain.features.model import Feature, RemindStep, parts_of
from gm_screen.domain.structs import replace
from gm_screen.importers.detect import read_file
from gm_screen.importers.statblock.features.drafts import SEE_TEXT
from gm_screen.rules import rule_set
from gm_screen.srd.glossary import read_resource
from monster_entries import Table, features_of, with_entry

_LISTS = ("special_abilities", "actions", "reactions", "legendary_actions")
_AMENDMENTS = ("corrections", "traits", "actions", "riders", "multiattacks")
_SCANNED_DICE = re.compile(r"\(([\dlS]+) ?d([\dOl]+)")
_SCANNED = str.maketrans("OlS", "015")


def entries(wheel: Path, kind: str) -> list[Table]:
    with zipfile.ZipFile(wheel) as files:
        names = sorted(each for each in files.namelist() if f"/json_cache/api_{kind}_" in each)
        return [json.loads(files.read(each)) for each in names]


def _amendments(indexes: list[str]) -> dict[str, list[Table]]:
    """Lists the entries for each monster. An entry's key is one or more indexes, where `*` is any text."""
    found: dict[str, list[Table]] = {each: [] for each in indexes}
    for file in _AMENDMENTS:
        for key, entry in read_resource(f"bestiary/srd51/{file}.toml").items():
            for pattern in key.split():
                if not (named := [each for each in indexes if fnmatchcase(each, pattern)]):
                    raise SystemExit(f"{file}.toml: no monster is {pattern}")
                for index in named:
                    found[index].append(dict(entry))
    return found


def _mend_text(monster: Table, misprints: dict[str, str]) -> None:
    """Removes the letters and gaps that scanning left inside dice, and the data's own wrong figures."""
    for action in (each for listed in _LISTS for each in monster.get(listed, ())):
        text = re.sub(
            r"\(([\dlS]+) ?d([\dOl]+)",
            lambda dice: f"({dice[1]}d{dice[2]}".translate(_SCANNED),
            action["desc"],
        )
        for wrong, right in misprints.items():
            text = text.replace(wrong, right)
        action["desc"] = text


def _notes(monster: Table) -> str:
    """Lists the figures that the sheet has no place for."""
    speeds = [mode if feet is True else f"{mode} {feet}" for mode, feet in monster["speed"].items()]
    skills = ((each["proficiency"]["name"], each["value"]) for each in monster["proficiencies"])
    lines = {
        "Speed": speeds * (len(speeds) > 1 or "walk" not in monster["speed"]),
        "Skills": [f"{name[7:]} {bonus:+}" for name, bonus in skills if name.startswith("Skill: ")],
        "Senses": [f"{sense.replace('_', ' ')} {reach}" for sense, reach in monster["senses"].items()],
    }
    return "\n".join(f"{heading}: {', '.join(items)}" for heading, items in lines.items() if items)


def _without_sources(sheet: Sheet) -> Sheet:
    """Drops the book's sentences, which the reader keeps beside what it makes of them."""

    def bare(features: tuple[Feature, ...]) -> tuple[Feature, ...]:
        return tuple(structs.replace(each, source="") for each in features)

    attacks = tuple(replace(each, features=bare(each.features)) for each in sheet.attacks)
    return replace(sheet, features=bare(sheet.features), attacks=attacks)


def _needs_source(feature: Feature) -> bool:
    refers = any(isinstance(each, RemindStep) and each.text == SEE_TEXT for each in parts_of(feature))
    return refers or not (feature.has_mechanics or feature.gist)


def srd51_monsters(wheel: Path) -> Iterator[Creature]:
    rules, monsters = rule_set("levels", {}), entries(wheel, "monsters")
    library = read_resource("features/srd51.toml")
    amendments = _amendments([each["index"] for each in monsters])
    for monster in monsters:
        misprints = (each.pop("misprints", {}) for each in amendments[monster["index"]])
        _mend_text(monster, {wrong: right for each in misprints for wrong, right in each.items()})
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "monsters.json")
        path.write_text(json.dumps(monsters), encoding="utf-8")
        imported = read_file(path, rules.edition)
    for monster, found in zip(monsters, imported.found, strict=True):
        creature = found.creature
        original = {
            "ac": str(max(each["value"] for each in monster["armor_class"] if each["type"] != "spell")),
            "hp": str(monster["hit_points"]),
            "challenge": creature.sheet.original["challenge"],
        }
        for entry in amendments[monster["index"]] or [{}]:
            original |= entry.pop("original", {})
            creature = with_entry(creature, entry, rules, library)
        sheet = replace(_without_sources(creature.sheet), original=original)
        if unsaid := [each.name for each in features_of(sheet) if _needs_source(each)]:
            raise SystemExit(f"{creature.name}: amend what only the book's text says: {', '.join(unsaid)}")
        yield Creature(creature.name, notes=_notes(monster), sheet=sheet)
