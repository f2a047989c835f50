"""The bestiary sheet of the DnD-battler simulator, whose columns mean other things than the roster's."""

import csv
import io
import re

from gm_screen.domain import limits
from gm_screen.domain.creature import ABILITIES, Attack
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Refusal, message
from gm_screen.domain.names import one_line
from gm_screen.domain.numbers import whole_number
from gm_screen.domain.structs import replace
from gm_screen.importers.external import common, json_values
from gm_screen.importers.native import roster_csv
from gm_screen.importers.notation import cells
from gm_screen.importers.result import ImportedCreature, ImportResult, Progress, each_entry
from gm_screen.importers.statblock.model import FIFTH, StatBlock
from gm_screen.srd.edition import Edition

_HEADER = re.compile(r"^.*([,;\t])[ \"]*attack[ _-]?parameters\b", re.MULTILINE | re.IGNORECASE)
_ATTACK = re.compile(r"\[([^\[\]]+)\]")
_FIGURES = ("ac", "stated_ac", "hp", "stated_hp", "level", "hd", *ABILITIES)
_TOP = 2000


def looks_like(text: str) -> bool:
    return bool(_HEADER.search(text[:_TOP]))


def read(text: str, file: str, edition: Edition, progress: Progress) -> ImportResult:
    common.require_fifth(edition)
    header = _HEADER.search(text[:_TOP])
    assert header is not None
    sheet = io.StringIO(text[header.start() :])
    titles, *rows = csv.reader(sheet, delimiter=header[1], skipinitialspace=True)
    names = [re.sub("[ -]", "_", title.strip().lower()) for title in titles]
    filled = (row for row in rows if "".join(row).strip() and row != titles)
    entries = [dict(zip(names, map(str.strip, row), strict=False)) for row in filled]
    imported = each_entry(entries, lambda row: _read_row(row, edition), file, progress)
    imported.remarks.append(message("sheet-without-details", file=file))
    return imported


def _capitalised(name: str) -> str:
    return name.title().replace("'S", "'s").replace(" Of ", " of ") if name.islower() else name


def _figure(name: str, cell: str) -> str:
    try:
        figure = whole_number(roster_csv.without_exponent(cell), 0, limits.AMOUNT)
    except Refusal as refusal:
        raise refusal.at(message("in-field", field=name)) from None
    # The sheet has 0 for a figure that it lacks.
    return str(figure or "")


def _read_row(row: dict[str, str], edition: Edition) -> ImportedCreature:
    if roster_csv.is_totals(row.get("name", "")):
        raise Refusal("row-of-totals")
    row = row | {name: _figure(name, row[name]) for name in _FIGURES if row.get(name)}
    size, _space, swarm = row.get("size", "").partition(" ")
    armour, ac = row.get("armour_name", ""), row.get("ac") or row.get("stated_ac", "")
    count, die = json_values.number(row.get("level")), json_values.number(row.get("hd"))
    fields = {
        "size": size,
        "type": f"{swarm} {row.get('type', '')}".strip(),
        "alignment": row.get("alignment", ""),
        "ac": ac and (f"{ac} {armour}" if armour[:1] in ("", "(") else f"{ac} ({armour})"),
        "hp": row.get("hp") or row.get("stated_hp", ""),
        "hit_dice": f"{count}d{die}" if count and die else str(count or ""),
        "speed": row.get("speed") or "30 ft.",
        **{ability: row.get(ability, "") for ability in ABILITIES},
        "challenge": json_values.challenge(row.get("cr", "").replace(",", ".")),
        "also called": row.get("alt", ""),
        "not simulated": row.get("log", ""),
    }
    found = common.monster(StatBlock(_capitalised(row.get("name", "")), FIFTH, fields), edition)
    try:
        made = [_attack(each, edition) for each in _ATTACK.findall(row.get("attack_parameters", ""))]
    except Refusal as refusal:
        raise refusal.at(message("in-field", field="attack_parameters")) from None
    routine = tuple(each.name for each in made[: limits.ATTACKS]) if len(made) > 1 else ()
    sheet = replace(found.creature.sheet, attacks=tuple(dict.fromkeys(made)), routine=routine)
    remarks = tuple(each for each in found.remarks if not (made and each.code == "block-no-attacks"))
    return replace(found, creature=replace(found.creature, sheet=sheet), remarks=remarks)


def _attack(listed: str, edition: Edition) -> Attack:
    """Reads an attack's list: a name, the bonus, the damage modifier, then the sides of each die."""
    name, *figures = listed.split(",")
    if len(figures) < 2:
        raise Refusal("field-of-wrong-kind")
    bonus, modifier, *sides = (whole_number(each, -limits.BONUS, limits.BONUS) for each in figures)
    groups = [f"{sides.count(each)}d{each}" for each in dict.fromkeys(sides) if each > 1]
    name = _capitalised(one_line(re.sub(r"^\W+|[^\w)]+$", "", name))) or "?"
    weapon = edition.weapons.get(weapon_id := cells.find_gear(edition.weapon_names, name) or "")
    damage = Dice.parse("+".join(groups) or "0").plus(modifier + sides.count(1))
    kind, ranged = (weapon.type, "ranged" in weapon.tags) if weapon else ("", False)
    return Attack(name, weapon_id, bonus, damage, kind, ranged)
