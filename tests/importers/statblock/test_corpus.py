"""Published stat blocks, with each format checked against another that holds the same monsters."""

import json
import re
from functools import cache

import pytest

from gm_screen.domain.creature import ABILITIES
from gm_screen.domain.names import key
from gm_screen.importers.statblock import reader
from gm_screen.rules import rule_set

SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
ENGLISH = "5e-2024-markdown/monsters-A-Z.md"
SIZES = "Fine|Diminutive|Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal"


@cache
def read(path):
    edition = rule_set("grim" if "srd35" in path.parent.name else "levels").edition
    return reader.read(path.read_text(encoding="utf-8"), path.name, edition, lambda done, total: None)


def sheets(path):
    return {key(each.creature.name): each.creature.sheet for each in read(path).found}


def core(sheet):
    """All that must be right, less what differs by language."""
    attacks = [(a.bonus, a.damage, a.damage_type, a.ranged, a.extras) for a in sheet.attacks]
    armour = (sheet.armour, sheet.shield, sheet.natural_armour)
    return sheet.size, sheet.hit_dice, sheet.abilities, armour, attacks


def check(right, wrong, total):
    print(f"{len(right)} of {total}; wrong: {wrong}")
    assert len(right) >= 0.99 * total, wrong


def mark_result(verdicts, total):
    check([name for name, ok in verdicts if ok], [name for name, ok in verdicts if not ok], total)


def fifth_ac(sheet):
    edition, dex = rule_set("levels").edition, (sheet.abilities["dex"] - 10) // 2
    worn = edition.armour[sheet.armour.id] if sheet.armour else None
    if worn and worn.max_dex is not None:
        dex = min(dex, worn.max_dex) if worn.max_dex else 0
    armour = worn.bonus + sheet.armour.enhancement if worn else sheet.natural_armour
    return 10 + dex + armour + 2 * bool(sheet.shield) + sheet.bonuses.get("other_ac", 0)


def agrees_with_bits(sheet, forms):
    """The JSON has an entry for each form of a shapechanger, where the book has one block."""
    first = forms[0]
    stated = {
        (int(match[1]), (match[3] or match[2] or "0").replace(" ", ""))
        for form in forms
        for action in form.get("actions", ())
        if (match := re.search(r"([+-]\d+) to hit.*?Hit: ?(?:(\d+)(?: \((.*?)\))? \w+)?", action["desc"]))
    }
    return (
        (sheet.size, sheet.hit_dice) == (first["size"].lower(), int(first["hit_dice"].partition("d")[0]))
        and list(sheet.abilities.values()) == [first[each] for each in SCORES]
        and any(fifth_ac(sheet) == each["value"] for form in forms for each in form["armor_class"])
        and {(each.bonus, str(each.damage)) for each in sheet.attacks} == stated
    )


def test_text_from_the_pdf_agrees_with_the_5e_bits_json(corpus):
    path = corpus / "5e-text" / "srd51-monsters-from-pdf.txt"
    forms = {}
    for each in json.loads((corpus / "5e-bits" / "5e-SRD-Monsters.json").read_bytes()):
        forms.setdefault(key(each["name"].partition(",")[0]), []).append(each)
    forms |= {"elfdrow": forms["drow"], "gnomedeep(svirfneblin)": forms["deepgnome(svirfneblin)"]}
    verdicts = [(name, agrees_with_bits(sheet, forms[name])) for name, sheet in sheets(path).items()]
    mark_result(verdicts, path.read_text(encoding="utf-8").count("\nArmor Class"))


def printed_2024(path):
    """The figures of each block, picked out by the one layout of its file."""
    source = re.sub(r"<[^>]+>|[*_|]", " ", path.read_text(encoding="utf-8")).replace("−", "-")
    source = re.sub(r"\b(\d+)k(\d+)", r"\1d\2", source)
    for block in re.split(r"\n(?=[- ]*(?:AC|KP|Armor Class:) +\d)", source)[1:]:
        scores = dict(re.findall(r"\b(STR|DEX|CON|INT|WIS|CHA|SIŁ|ZRC|KON|MDR)\s+(\d+)", block)).values()
        rolls = re.findall(r"(?:Attack Roll|Test ataku[\w ]+): +\+(\d+)(.*)", block)
        harms = [re.search(r"\d+ \((\d+d[^)]+)\)|(\d+) (?:\w+ damage|obraże)|$", rest) for _, rest in rolls]
        dice = [(each[1] or each[2] or "0").replace(" ", "") for each in harms]
        yield (
            int(re.search(r"\d+", block)[0]),
            int(re.search(r"\((\d+)d", block)[1]),
            [int(each) for each in scores],
            [(int(bonus), each) for (bonus, _), each in zip(rolls, dice, strict=True)],
        )


def as_printed(sheet):
    attacks = [(each.bonus, str(each.damage)) for each in sheet.attacks]
    return fifth_ac(sheet), sheet.hit_dice, list(sheet.abilities.values()), attacks


@pytest.mark.parametrize("name", [ENGLISH, "5e-2024-markdown/open5e-monsters-az.md"])
def test_2024_markdown_has_the_figures_that_it_prints(corpus, name):
    printed, source = list(printed_2024(corpus / name)), (corpus / name).read_text(encoding="utf-8")
    sizes = dict(re.findall(rf"# (.+)\n\n[*_]({SIZES})", source))
    found = [each.creature for each in read(corpus / name).found]
    verdicts = [
        (each.name, as_printed(each.sheet) in printed and each.sheet.size == sizes[each.name].lower())
        for each in found
    ]
    mark_result(verdicts, len(printed))


def test_2024_text_agrees_with_its_markdown(corpus):
    english, plain = sheets(corpus / ENGLISH), sheets(corpus / "5e-text" / "srd521-monsters.DERIVED.txt")
    verdicts = [(name, core(sheet) == core(english[name])) for name, sheet in plain.items()]
    mark_result(verdicts, len(list(printed_2024(corpus / ENGLISH))))


def test_polish_agrees_with_english_wherever_both_print_the_same_ac(corpus):
    path = corpus / "5e-2024-polish" / "monsters-A-Z.md"
    # The file breaks off in its last block, before the abilities.
    printed = [each for each in printed_2024(path) if each[2]]
    verdicts = []
    for name, sheet in sheets(path).items():
        twins = [each for each in sheets(corpus / ENGLISH).values() if core(each)[:3] == core(sheet)[:3]]
        same = any(
            core(each) == core(sheet)
            or (each.original["ac"] != sheet.original["ac"] and core(each)[4] == core(sheet)[4])
            for each in twins
        )
        verdicts.append((name, same and as_printed(sheet) in printed))
    mark_result(verdicts, len(printed))


def test_both_homebrewery_dialects_and_plain_markdown_are_read(corpus):
    folder = corpus / "homebrewery"
    centaur = sheets(corpus / "5e-text" / "srd51-monsters-from-pdf.txt")["centaur"]
    for name in ("v3-centaur.md", "legacy-gmbinder-centaur.md"):
        assert [core(each) for each in sheets(folder / name).values()] == [core(centaur)]
    source = (folder / "lazygm-plain-markdown.md").read_text(encoding="utf-8")
    printed = re.findall(r"(?s)Class\*\* (\d+).*?\((\d+)d.*?\+(\d+) to hit.*?Hit:\* \d+ \((.*?)\)", source)
    found = sheets(folder / "lazygm-plain-markdown.md").values()
    assert [(fifth_ac(s), s.hit_dice, s.attacks[0].bonus, str(s.attacks[0].damage)) for s in found] == [
        (int(ac), int(dice), int(bonus), harm.replace(" ", "")) for ac, dice, bonus, harm in printed
    ]


def printed_35(path):
    """Each column of each table, by its rows' labels."""
    source = path.read_text(encoding="utf-8").replace("–", "-")
    for table in re.findall(rf"(?m)^\t\(?(?:{SIZES}) .*\n(?:\t.*\n)?Hit Dice ?:?\t(?:.+\n)+", source):
        rows = [re.sub(r"^([\w ]+:) ", r"\1\t", line).split("\t") for line in table.splitlines()]
        for place in range(1, len(rows[0])):
            cells = {row[0].strip(" :"): row[min(place, len(row) - 1)] for row in reversed(rows)}
            yield cells | {"Size": rows[0][place]}


def agrees_with_column(sheet, cells):
    edition = rule_set("grim").edition
    scores = dict(re.findall(r"(\w{3}) ?(\d+)", cells.get("Abilities", "").lower()))
    ac = re.sub(
        r"bracers of armor \+\d|protection \+\d",
        "item",
        (cells.get("Armor Class") or cells["AC"]).partition(")")[0],
    )
    terms = re.findall(r"([+-]\d+) (?:\+\d )?(\w+)", ac)
    natural = sum(int(amount) for amount, name in terms if name == "natural")
    others = sum(int(amount) for amount, name in terms if name not in ("natural", "size", "Dex"))
    ours = sum(amount for name, amount in sheet.bonuses.items() if name != "bonus_hp")
    ours += edition.armour[sheet.armour.id].bonus + sheet.armour.enhancement if sheet.armour else 0
    ours += edition.shields[sheet.shield.id].melee + sheet.shield.enhancement if sheet.shield else 0
    pattern = (
        r"([+-]\d+)(?:/[+-]\d+)* (?:melee|ranged)\*?(?: touch)?,? \((\d+d\d+(?:[+-]\d+)?)(?! Str| Wis| Con)"
    )
    single, full = (re.findall(pattern, cells.get(row, "")) for row in ("Attack", "Full Attack"))
    attacks = {(f"{each.bonus:+}", str(each.damage)) for each in sheet.attacks}
    return (
        sheet.size == cells["Size"].split()[0].lower()
        and sheet.hit_dice == sum(int(n or 1) for n in re.findall(r"(?:1/\d |(\d+))d\d", cells["Hit Dice"]))
        and sheet.abilities == {each: int(scores[each]) if each in scores else None for each in ABILITIES}
        and (sheet.natural_armour, ours) == (natural, others)
        and set(single) <= attacks
        and len(attacks) >= len(set(full)) - cells.get("Full Attack", "").count(" or ")
    )


def test_35_text_has_the_figures_that_it_prints_and_agrees_with_its_markdown(corpus):
    verdicts, total, dragons = [], 0, 0
    for path in sorted((corpus / "srd35-text").glob("monsters-*")):
        plain = read(path)
        marked = read(corpus / "srd35-markdown" / path.name.replace(".DERIVED.txt", ".md"))
        columns = list(printed_35(path))
        total += len(columns)
        dragons += sum(
            each.code == "age-table" and "Dragon" in each.place.values["who"] for each in plain.skipped
        )
        for one, other in zip(plain.found, marked.found, strict=True):
            sheet = one.creature.sheet
            same = (one.creature.name, core(sheet)) == (other.creature.name, core(other.creature.sheet))
            verdicts.append(
                (one.creature.name, same and any(agrees_with_column(sheet, each) for each in columns))
            )
    assert (dragons, total >= len(verdicts)) == (10, True)
    mark_result(verdicts, total)
