"""Invented creatures, laid out as books, sites and PDFs lay them out."""

import random
import re
import textwrap
import time

import pytest

from gm_screen.domain.creature import DamageReduction, Gear, Resistance, Resource
from gm_screen.domain.messages import Refusal
from gm_screen.importers.statblock import reader
from gm_screen.rules import rule_set
from gm_screen.srd.well_known_35 import fast_healing
from gm_screen.text.render import explain, say

SCORES = "STR DEX CON INT WIS CHA\n16 (+3) 12 (+1) 14 (+2) 8 (-1) 11 (+0) 9 (-1)"
WARDEN = f"""Bog Warden
Large giant (fen), neutral evil
Armor Class 16 (chain shirt, shield)
Hit Points 45 (6d10 + 12)
Speed 40 ft., swim 20 ft.
{SCORES}
Saving Throws Con +4
Damage Resistances cold; bludgeoning, piercing, and slashing from nonmagical attacks that aren't silvered
Senses darkvision 60 ft., passive Perception 10
Challenge 3 (700 XP)
Regeneration. The warden regains 5 hit points at the start of its turn, unless it takes fire damage.
Actions
Multiattack. The warden makes two attacks with its peat spade.
Peat Spade. Melee Weapon Attack: +5 to hit, reach 10 ft., one target. Hit: 12 (2d8 + 3) slashing damage.
Clod. Ranged Weapon Attack: +3 to hit, range 30 ft., one target. Hit: 4 (1d6 + 1) bludgeoning damage.
Marsh Gas (Recharge 5–6). Each creature near it must make a DC 12 Constitution saving throw, taking \
10 (3d6) poison damage on a failed save, or half as much damage on a successful one.
"""
PAIRS = list(zip(SCORES.split()[:6], re.findall(r"\d+ \(..\)", SCORES), strict=True))
LABELS = r"(?m)^(Armor Class|Hit Points|Speed|Saving Throws|Damage Resistances|Senses|Challenge) "
NAMES = r"(?m)^(Regeneration|Multiattack|Peat Spade|Clod|Marsh Gas \(.*?\))\. "


def marked(label, name, scores=SCORES):
    return re.sub(NAMES, name, re.sub(LABELS, label, WARDEN)).replace(SCORES, scores)


def wrapped(width):
    return "\n".join(textwrap.fill(line, width) for line in WARDEN.splitlines())


def html(scores, label=r"<b>\1</b> "):
    rows = marked(label, r"<em><strong>\1.</strong></em>&nbsp;", scores).splitlines()
    body = "".join(f"<div class='row'>\n  {row}\n</div>" for row in rows[1:])
    return f"<!DOCTYPE html><style>p {{ hp: 1 }}</style><!-- AC 3 --><h2>{rows[0]}</h2>{body}"


GRID = "|" + "|".join(a for a, _ in PAIRS) + "|\n|:-:|:-:|\n|" + "|".join(b for _, b in PAIRS) + "|"
LAYOUTS = {
    "windows": "\ufeff" + WARDEN.replace("\n", "\r\n"),
    "terminal colours": WARDEN.replace("Marsh Gas", "\x1b[31mMarsh Gas\x1b[0m"),
    "british": WARDEN.replace("Armor", "Armour"),
    "colons": marked(r"\1: ", r"\1: "),
    "capitals": re.sub(f"{LABELS}|Bog Warden|Actions", lambda match: match[0].upper(), WARDEN),
    "short labels": WARDEN.replace("Armor Class", "AC").replace("Hit Points", "HP"),
    "fields on one line": WARDEN.replace("\nHit Points", " Hit Points").replace("\nSpeed", " Speed"),
    "fields between bars": WARDEN.replace("\nHit Points", " | Hit Points").replace("\nSpeed", " | Speed"),
    "one paragraph": WARDEN.replace("\n", " "),
    "scores down the page": WARDEN.replace(SCORES, "\n".join(f"{a}\n{b}" for a, b in PAIRS)),
    "scores cut small": WARDEN.replace(SCORES, "\n\n".join(SCORES.split())),
    "scores in a sentence": WARDEN.replace(SCORES, ", ".join(f"{a.title()}: {b}" for a, b in PAIRS) + "."),
    "bare scores": WARDEN.replace(SCORES, re.sub(r" \(..\)", "", SCORES)),
    "scores first": WARDEN.replace(f"{SCORES}\n", "").replace("Armor Class", f"{SCORES}\nArmor Class"),
    "values below labels": marked(r"\1\n", r"\1. "),
    "names above prose": marked(r"\1 ", r"\1.\n"),
    "names as headings": marked(r"\1 ", r"#### \1\n"),
    "no heading": WARDEN.replace("Actions\n", ""),
    "no spaces": marked(r"\1", r"\1."),
    "narrow column": wrapped(38),
    "double spaced": wrapped(52).replace("\n", "\n\n"),
    "page break": wrapped(45).replace("slashing damage", "slash-\n112\nChapter 3: Fens\ning damage"),
    "flavour": WARDEN.replace("\nLarge", "\nA hulk of peat and reeds rises from the water.\nLarge"),
    "rating in the title": WARDEN.replace("Bog Warden", "Bog Warden (CR 3)").replace(
        "Challenge 3 (700 XP)\n", ""
    ),
    "size with the name": WARDEN.replace("Warden\nLarge", "Warden, Large"),
    "size labelled": WARDEN.replace("Large giant (fen), neutral evil", "Size: Large\nType: giant"),
    "marker wrapped": WARDEN.replace("Weapon Attack", "\nWeapon Attack"),
    "names with dashes": WARDEN.replace(". Melee", " - Melee").replace(". Ranged", " Ranged"),
    "labels over values": re.sub(r"Armor Class (.*)\nHit Points (.*)", r"|AC|HP|\n|-|-|\n|\1|\2|", WARDEN),
    "markdown": "## " + marked(r"- **\1:** ", r"\n***\1***. ", GRID),
    "bold names": marked(r"**\1** ", r"**\1** ", GRID),
    "italic names": marked(r"__\1__ ", r"* _\1._ ", GRID),
    "gm binder": "___\n" + textwrap.indent("## " + marked(r"- **\1** ", r"***\1.*** ", GRID), "> "),
    "homebrewery": "{{monster,frame\n## " + marked(r"**\1** :: ", r":\n***\1.*** ", GRID) + "}}\n\\page",
    "html divs": html("".join(f"<div><div>{a}</div><span>{b}</span></div>" for a, b in PAIRS)),
    "html spans": html("".join(f"<span>{a}</span><span>{b}</span>" for a, b in PAIRS)),
    "html table": html(
        "<table>" + "".join(f"<tr><td>{'<td>'.join(row)}" for row in zip(*PAIRS, strict=True)) + "</table>"
    ),
    "html cells": html("<table><tr>" + "".join(f"<td><b>{a}</b><br>{b}</td>" for a, b in PAIRS) + "</table>"),
    "html layout table": f"<table><tr><td>{WARDEN.replace(chr(10), '<br>')}</td></tr></table>",
}
HOUNDS = """Fen Hound

\tFen Hound\tFen Hound Alpha
\tMedium Magical Beast\tLarge Magical Beast
Hit Dice:\t3d10+6 (22 hp)\t6d10+18 (51 hp)
Speed:\t40 ft. (8 squares)\t50 ft. (10 squares)
Armor Class:\t15 (+2 Dex, +3 natural)\t19 (–1 size, +1 Dex, +5 natural, +4 +1 studded leather)
Attack:\tBite +5 melee (1d6+3)\tBite +10 melee (1d8+5/19–20 plus 1d6 cold)
Full Attack:\tBite +5 melee (1d6+3)\tBite +10 melee (1d8+5/19–20 plus 1d6 cold) and 2 claws +5 melee (1d6+2)
Special Attacks:\t—\tBreath weapon
Special Qualities:\tScent\tDamage reduction 5/silver, immunity to poison, resistance to acid 5 and cold 10
Saves:\tFort +5, Ref +5, Will +2\tFort +8, Ref +6, Will +3
Abilities:\tStr 15, Dex 14, Con 15, Int —, Wis 12, Cha 6\tStr 21, Dex 12, Con 17, Int 4, Wis 12, Cha 8
Challenge Rating:\t2\t5

Breath Weapon (Su): 15-foot cone, 2/day, 3d6 points of cold damage, Reflex DC 16 half.
"""
REEVE = """TOLL REEVE CR 4
Male human fighter 4
LE Medium humanoid (human)
Init +1; Senses Listen +1, Spot +1
Languages Common
AC 18, touch 11, flat-footed 17
(+1 Dex, +5 armor, +2 shield)
hp 34 (4 HD); fast healing 2; DR 2/—
Immune fire
Fort +6, Ref +2, Will +2
Speed 20 ft. (4 squares)
Melee mwk longsword +9 (1d8+5/19–20) or
Melee gauntlet +7 (1d3+3)
Ranged +1 light crossbow +6
(1d8+1/19–20)
Base Atk +4; Grp +7
Abilities Str 16, Dex 13, Con 14, Int 10, Wis 12, Cha 8
Feats Improved Initiative, Toughness
Possessions breastplate, heavy steel shield
"""


def read(source, rules="levels", progress=lambda done, total: None):
    return reader.read(source, "book.txt", rule_set(rules).edition, progress)


def creatures(source, rules="levels"):
    imported = read(source, rules)
    assert reader.looks_like(source)
    assert [explain(each) for each in imported.skipped] == []
    return [each.creature for each in imported.found]


def attacks(sheet):
    return [(each.name, each.bonus, str(each.damage), each.ranged) for each in sheet.attacks]


def test_a_5e_block_gives_everything_that_the_rules_can_run():
    (warden,) = creatures(WARDEN)
    sheet = warden.sheet
    assert (warden.name, sheet.size, sheet.type, sheet.hit_dice, sheet.speed) == (
        "Bog Warden",
        "large",
        "giant",
        6,
        40,
    )
    assert list(sheet.abilities.values()) == [16, 12, 14, 8, 11, 9]
    assert (sheet.armour, sheet.shield, sheet.natural_armour) == (
        Gear("chain-shirt"),
        Gear("small-shield"),
        0,
    )
    assert attacks(sheet) == [("Peat Spade", 5, "2d8+3", False), ("Clod", 3, "1d6+1", True)]
    assert (sheet.routine, sheet.overrides) == (("Peat Spade",) * 2, {"save_con": 4})
    assert sheet.resistances[:2] == (Resistance("cold"), Resistance("bludgeoning", 0, ("magic", "silver")))
    assert sheet.counters == (Resource("Marsh Gas", 1, "roll", 5),)
    assert [(each.name, each.is_played) for each in sheet.features] == [
        ("Regeneration", True),
        ("Marsh Gas", True),
    ]
    assert sheet.original == {"ac": "16 (chain shirt, shield)", "hp": "45 (6d10 + 12)", "challenge": "3"}
    assert "Senses: darkvision 60 ft." in warden.notes


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_layout_of_a_block_changes_nothing(layout):
    (expected,) = creatures(WARDEN)
    found = creatures(f"{LAYOUTS[layout]}\n\n" * 2)
    # A name that is a guess stays in the block above as well, in case it belongs there.
    same = found[layout == "flavour" :]
    assert [(each.name, each.sheet) for each in same] == [(expected.name, expected.sheet)] * len(same)
    assert len(found) == 2


@pytest.mark.parametrize(
    ("old", "new", "remark"),
    [
        (" (6d10 + 12)", "", "No Hit Dice are given. Its hit points suggest 6."),
        ("Speed 40 ft., swim 20 ft.\n", "", "No speed is given"),
        (" (chain shirt, shield)", "", "nothing explains, 5,"),
        ("Large giant", "Large or Huge giant", "is read as: large"),
        (SCORES, "STR DEX CON INT WIS CHA\n+3 +1 +2 -1 +0 -1", "Only ability modifiers"),
        ("+5 to hit", "your spell attack modifier to hit", "states no attack bonus"),
        ("2d8 + 3", "2d0 + 3", "could not be read"),
        ("cold;", "cold, spite;", "“spite”"),
    ],
)
def test_a_guess_has_a_remark(old, new, remark):
    assert read(WARDEN).found[0].remarks == ()
    assert remark in " ".join(map(say, read(WARDEN.replace(old, new)).found[0].remarks))


def test_a_bad_block_or_one_of_the_other_edition_is_named_and_the_rest_come_in():
    imported = read(WARDEN.replace(SCORES, "").replace("Bog", "Lame") + REEVE + WARDEN)
    assert [each.creature.name for each in imported.found] == ["Bog Warden"]
    lame, reeve = map(explain, imported.skipped)
    assert lame.startswith("book.txt, line 1 (Lame Warden), field")
    assert "(Toll Reeve): These are 3.5 monsters" in reeve
    with pytest.raises(Refusal, match="other-edition"):
        read(WARDEN, "grim")


def test_35_columns_are_a_creature_each():
    hound, alpha = (each.sheet for each in creatures(HOUNDS, "grim"))
    assert (hound.size, hound.hit_dice, hound.natural_armour, hound.abilities["int"]) == (
        "medium",
        3,
        3,
        None,
    )
    assert (hound.features, alpha.armour, alpha.natural_armour) == ((), Gear("studded-leather", 1), 5)
    assert attacks(alpha) == [("Bite", 10, "1d8+5", False), ("Claw", 5, "1d6+2", False)]
    assert (alpha.routine, alpha.attacks[0].threat) == (("Bite", "Claw", "Claw"), 19)
    assert (alpha.resistances, alpha.immunities) == (
        (Resistance("acid", 5), Resistance("cold", 10)),
        (Resistance("poison"),),
    )
    assert (alpha.damage_reduction, alpha.overrides["reflex"]) == (DamageReduction(5, ("silver",)), 6)
    (save,) = alpha.features[0].steps
    assert (save.on_failure[0].amount, alpha.counters) == ("3d6", (Resource("Breath Weapon", 2),))


@pytest.mark.parametrize(
    "row",
    [
        lambda cells: "| " + " | ".join(cells) + " |",
        lambda cells: "".join(cell.ljust(90) for cell in cells),
        lambda cells: "<table><tr><td>" + "</td><td>".join(cells) + "</td></tr></table>",
    ],
)
def test_35_columns_may_be_a_markdown_or_html_table_or_aligned_with_spaces(row):
    source = "\n".join(row(line.split("\t")) if "\t" in line else line for line in HOUNDS.splitlines())
    assert creatures(source, "grim") == creatures(HOUNDS, "grim")


@pytest.mark.parametrize("width", [200, 40])
def test_a_35_block_may_be_wrapped_or_in_polish(width):
    alpha = re.sub(r"\t.*\t", " ", HOUNDS).removeprefix("Fen Hound\n")
    english = "\n".join(textwrap.fill(line, width) for line in alpha.splitlines())
    assert creatures(english, "grim")[0].sheet == creatures(HOUNDS, "grim")[1].sheet
    (wolf,) = creatures(
        "Wilk bagienny\nŚrednie zwierzę\nKości Wytrzymałości: 2k8+4 (13 pw)\nSzybkość: 15 m (10 pól)\n"
        "Klasa Pancerza: 14 (+2 Zr, +2 naturalny), dotyk 12, nieprzygotowany 12\n"
        "Atak: Ugryzienie +3 wręcz (1k6+1)\nRzuty obronne: Wytrw +5, Ref +5, Wola +1\n"
        "Atrybuty: S 13, Zr 15, Bd 15, Int 2, Rzt 12, Cha 6",
        "grim",
    )
    assert (wolf.sheet.type, wolf.sheet.speed, wolf.sheet.natural_armour) == ("animal", 50, 2)
    assert (attacks(wolf.sheet), wolf.sheet.abilities["str"]) == ([("Ugryzienie", 3, "1d6+1", False)], 13)


def test_a_35_block_may_be_one_paragraph():
    (guard,) = creatures(
        "Gate Guard: CR 1; Medium humanoid; HD 2d8+2; hp 11; Spd 20 ft.; AC 14 (+4 scale mail), touch 10; "
        "Atk +4 melee (1d8+1/19-20, longsword); SV Fort +4; Str 13, Dex 10, Con 12, Int 10, Wis 10, Cha 9.",
        "grim",
    )
    assert (guard.name, guard.sheet.armour) == ("Gate Guard", Gear("scale-mail"))
    assert attacks(guard.sheet) == [("Longsword", 4, "1d8+1", False)]


def test_the_later_35_format_is_read():
    reeve, again = creatures(REEVE * 2, "grim")
    sheet = reeve.sheet
    assert (reeve.name, sheet.hit_dice, sheet.original["challenge"], again) == ("Toll Reeve", 4, "4", reeve)
    assert (sheet.armour, sheet.shield) == (Gear("breastplate"), Gear("heavy-shield"))
    assert attacks(sheet) == [
        ("Mwk longsword", 9, "1d8+5", False),
        ("Gauntlet", 7, "1d3+3", False),
        ("Light crossbow", 6, "1d8+1", True),
    ]
    assert (sheet.damage_reduction, sheet.features) == (DamageReduction(2), (fast_healing(2),))
    assert (sheet.immunities, sheet.bonuses) == ((Resistance("fire"),), {"bonus_hp": 3})


@pytest.mark.parametrize(
    "source",
    [
        "",
        "name,size,ac,hp\nOgre,Large,11,59",
        "Name\tAC\tHP\nOgre\t11\t59",
        "The door has\nAC 15; hp 20.",
        '{"ac": 1}',
    ],
)
def test_other_text_is_not_taken_for_a_stat_block(source):
    assert not reader.looks_like(source)


def test_progress_rises_to_its_total_and_may_cancel():
    calls = []
    read(WARDEN * 3, progress=lambda done, total: calls.append(done / total))
    assert (calls == sorted(calls), calls[-1]) == (True, 1)
    with pytest.raises(ZeroDivisionError):
        read(WARDEN, progress=lambda done, total: 1 / 0)


def test_any_damage_to_a_block_gives_a_result_or_a_refusal():
    chance = random.Random(5)
    junk = [
        *"()\t\n|*<>-+/:;,.0 \ud800²٣İ",
        "9" * 5000,
        "d0",
        "1d",
        " or ",
        "Hit: ",
        "AC 1\n",
        "<td>",
        "&#0;",
    ]
    samples = [*((each, "levels") for each in LAYOUTS.values()), *[(HOUNDS, "grim"), (REEVE, "grim")] * 15]
    for _ in range(400):
        source, rules = chance.choice(samples)
        for _ in range(chance.randint(1, 12)):
            place = chance.randrange(len(source))
            source = source[:place] + chance.choice(junk) + source[place + chance.randint(0, 6) :]
        reader.looks_like(source)
        try:
            imported = read(source, rules)
        except Refusal as refusal:
            explain(refusal)
        else:
            texts = [*map(explain, imported.skipped), *(say(r) for f in imported.found for r in f.remarks)]
            "".join([*texts, *(each.creature.name + each.creature.notes for each in imported.found)]).encode()


@pytest.mark.parametrize(
    "unit", [" ", "(", "1", "<a ", "<!--", "[", "*", "a", "\t", "AC 1 ", "A b. ", "1\n", "a\n"]
)
def test_a_long_run_of_anything_is_read_quickly(unit):
    started = time.process_time()
    for source, rules in ((WARDEN, "levels"), (REEVE, "grim")):
        run = unit * (20_000 // len(unit))
        read(source + source.replace("\nSpeed", f"{run}\nSpeed") + run, rules)
    assert time.process_time() - started < 2
