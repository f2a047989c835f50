"""5etools' JSON and Fantasy Statblocks' YAML give what the same monster's text gives."""

import json

import pytest

from gm_screen.domain.messages import Refusal
from gm_screen.importers.statblock.tags import untagged
from gm_screen.rules import rule_set
from gm_screen.services.files import importing
from gm_screen.text.render import explain, say
from tests.importers.samples import HOOK, MIST, OPEN5E, TWICE

TOOLS = {
    "name": "Bog Ferryman", "source": "mine", "size": ["L"], "type": {"type": "fey", "tags": ["fen"]},
    "ac": [{"ac": 15, "from": ["natural armor"]}], "hp": {"average": 52, "formula": "7d10+14"},
    "speed": {"walk": 25, "swim": {"number": 40, "condition": "(in bogs)"}}, "cr": {"cr": "2", "lair": "3"},
    "str": 17, "dex": 14, "con": 15, "int": 8, "wis": 13, "cha": 6, "save": {"con": "+4"}, "resist": ["cold"],
    "action": [
        {"name": "Multiattack", "entries": [TWICE]},
        {"name": "Hook", "entries": ["{@atk mw} {@hit 5} to hit, reach 10 ft., one target. "
                                     "{@h}7 ({@damage 1d8 + 3}) piercing damage."]},
        {"name": "Mist {@recharge 5}", "entries": [MIST.replace("DC 12", "{@dc 12}")]},
    ],
}  # fmt: skip
YAML = f"""name: Bog Ferryman
size: Large
type: fey
ac: 15
ac_class: natural armor
hp: 52
hit_dice: 7d10+14
speed: 25 ft., swim 40 ft.
stats: [17, 14, 15, 8, 13, 6]
saves:
  - constitution: 4
damage_resistances: "[[Damage types|cold]]"
cr: 2
actions:
  - name: Multiattack
    desc: {TWICE}
  - [Hook, "{HOOK}"]
  - name: Mist (Recharge 5-6)
    desc: "{MIST}"
"""
NOTE = f"Met at the ford.\n\n```statblock\n{YAML}```\n"
PATHFINDER = """```statblock
layout: Basic Pathfinder 1e Layout
name: Weir Eel
size: Large
type: magical beast
AC: 15, touch 10, flat-footed 14 (dex +1, natural +5, size -1)
HP: 30
HD: 4d10+8
saves: Fort +6, Ref +5, Will +1
resist: cold 10
DR: 5/silver
speed: 20 ft.
melee: bite +7 (1d8+6 plus grab)
pf1e_stats: [18, 12, 15, -, 10, 4]
BAB: 4
```"""


def read(text, rules="levels"):
    text = text if isinstance(text, str) else json.dumps(text)
    return importing.read(importing.PastedText(text), rule_set(rules))


def refusal(text):
    with pytest.raises(Refusal) as caught:
        read(text)
    return explain(caught.value)


@pytest.mark.parametrize(
    "form",
    [
        {"monster": [TOOLS]},
        TOOLS,
        NOTE,
        "".join(f"> {line}\n" for line in NOTE.splitlines()),
        f"---\nstatblock: true\n{YAML}---\n```statblock\ncreature: Bog Ferryman\n```",
    ],
    ids=["5etools", "one of 5etools", "note", "callout", "properties"],
)
def test_each_form_gives_the_same_sheet(form):
    [found] = read(form).found
    assert (found.creature.sheet, found.remarks) == (read(OPEN5E).found[0].creature.sheet, ())


@pytest.mark.parametrize(
    ("tagged", "shown"),
    [
        ("{@atkr m,r} {@hit -1}", "Melee or Ranged Attack Roll: -1"),
        ("{@atk rs}", "Ranged Spell Attack:"),
        ("{@actSave dex} {@dc 13}. {@actSaveFail 2}", "Dexterity Saving Throw: DC 13. Second Failure:"),
        ("{@recharge}", "(Recharge 6)"),
        ("{@variantrule Cone [Area of Effect]|XPHB|Cone}", "Cone"),
        ("{@i {@condition prone|XPHB}}", "prone"),
    ],
)
def test_a_tag_becomes_its_words(tagged, shown):
    assert untagged(tagged) == shown


def test_a_copy_takes_its_base_and_names_the_changes_that_are_not_made():
    changes = {"action": {"mode": "removeArr", "names": "Multiattack"}, "_": {"mode": "scalarAddHit"}}
    copy = {"name": "Young", "str": 12, "_copy": {"name": "Bog Ferryman", "source": "mine", "_mod": changes}}
    imported = read({"monster": [TOOLS, copy, {"name": "Stray", "_copy": {"name": "Ogre", "source": "MM"}}]})
    young = imported.found[1]
    assert (young.creature.sheet.abilities["str"], young.creature.sheet.routine) == (12, ())
    assert "scalarAddHit" in say(young.remarks[0])
    assert "(Stray): It only changes “Ogre”" in explain(imported.skipped[0])


def test_5etools_spell_lists_and_provisos_are_read():
    casting = {
        "name": "Spellcasting",
        "daily": {"2e": ["{@spell blur}"]},
        "spells": {"1": {"slots": 3, "spells": ["{@spell sleep|XPHB}"]}},
    }
    immune = [{"immune": ["slashing"], "note": "from nonmagical attacks"}]
    sheet = read(TOOLS | {"spellcasting": [casting], "immune": immune}).found[0].creature.sheet
    assert [each.spell for each in sheet.spells] == ["blur", "sleep"]
    assert {("Blur", 2), ("Slot 1", 3)} <= {(each.name, each.uses) for each in sheet.counters}
    assert [(each.type, each.unless) for each in sheet.immunities] == [("slashing", ("magic",))]


def test_the_pathfinder_layout_is_a_35_block():
    [found] = read(PATHFINDER, "grim").found
    sheet = found.creature.sheet
    assert (sheet.natural_armour, sheet.abilities["int"], sheet.damage_reduction.amount) == (5, None, 5)
    assert (sheet.attacks[0].features[0].name, found.remarks) == ("Improved grab", ())
    assert "3.5 monsters" in refusal(PATHFINDER)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("speed: fly: fast", "line 11, column 11: This is not valid YAML"),
        ("speed: !!python/object/apply:len [[]]", "not valid YAML"),
        ("speed: [&a [1], *a]", "not valid YAML"),
        ("speed: " + "[" * 200 + "]" * 200, "nested"),
        ("extends: Ogre", "only changes “Ogre”"),
    ],
    ids=["a colon", "an object", "an alias", "nesting", "a base"],
)
def test_unsound_yaml_is_refused_with_its_place(line, said):
    assert said in refusal(NOTE.replace("speed: 25 ft., swim 40 ft.", line))
