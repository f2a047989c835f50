"""Published stat blocks, with each format checked against another that holds the same monsters."""

import json
import re
from collections import Counter
from functools import cache

import pytest

from gm_screen.domain.creature import ABILITIES, Creature
from gm_screen.domain.names import key
from gm_screen.domain.structs import replace
from gm_screen.importers.statblock import reader
from gm_screen.rules import rule_set
from gm_screen.text.render import say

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


# Full attacks, defences and riders. What is not right must at least have a remark.

ENERGIES = {"acid": "acid", "cold": "cold", "electricity": "lightning", "fire": "fire", "sonic": "thunder"}
DAMAGE = (
    "acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder"
)
NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
DICE = r"\d+d\d+(?:[+-]\d+)?"


def remarks_of(found):
    return " ".join(str(value) for each in found.remarks for value in each.values.values()).lower()


def played(*parts):
    """Data as text, without the printed prose that features keep."""
    return re.sub(r"""source=(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")""", "", repr(parts)).lower()


def check_rate(title, verdicts, least):
    """Each verdict is a name, whether it is right, and whether it has a remark."""
    wrong = [(name, is_remarked) for name, is_right, is_remarked in verdicts if not is_right]
    print(f"{title}: {len(verdicts) - len(wrong)} of {len(verdicts)}; wrong: {[name for name, _ in wrong]}")
    assert [name for name, is_remarked in wrong if not is_remarked] == []
    assert len(verdicts) - len(wrong) >= least


def with_bits(corpus):
    """The PDF's monsters, each with its entry in the JSON. Shapechangers have several, and are left out."""
    entries = json.loads((corpus / "5e-bits" / "5e-SRD-Monsters.json").read_bytes())
    named = {key(each["name"]): each for each in entries}
    found = read(corpus / "5e-text" / "srd51-monsters-from-pdf.txt").found
    return [(each, named[key(each.creature.name)]) for each in found if key(each.creature.name) in named]


def stem(name):
    return key(name.partition("(")[0]).rstrip("s")


def test_5e_multiattacks_are_among_those_that_the_json_lists(corpus):
    verdicts = []
    for found, entry in with_bits(corpus):
        sheet = found.creature.sheet
        for action in (each for each in entry.get("actions", ()) if "multiattack_type" in each):
            options = action.get("action_options", {}).get("from", {}).get("options", ())
            ways = [each.get("items", [each]) for each in options] or [action["actions"]]
            attacks = {stem(each.name) for each in sheet.attacks}
            listed = [
                Counter(
                    stem(each["action_name"])
                    for each in way
                    if stem(each["action_name"]) in attacks and str(each["count"]).isdecimal()
                    for _ in range(int(each["count"]))
                )
                for way in ways
            ]
            is_remarked = any(each.code.startswith("block-routine") for each in found.remarks)
            verdicts.append((entry["name"], Counter(map(stem, sheet.routine)) in listed, is_remarked))
    check_rate("multiattacks", verdicts, 133)


def test_2024_multiattacks_have_as_many_blows_as_they_print(corpus):
    found = {each.creature.name: each for each in read(corpus / ENGLISH).found}
    source, verdicts = (corpus / ENGLISH).read_text(encoding="utf-8"), []
    parts = re.split(rf"# (.+)\n\n[*_](?:{SIZES})", source)
    for name, block in zip(parts[1::2], parts[2::2], strict=True):
        if name in found and (
            text := re.search(r"Multiattack\.[\W_]+(.*?)(?:\.| or (?:it |uses)|, or it)", block)
        ):
            counts = re.findall(rf"\b({'|'.join(NUMBERS)}) (?:[\w'-]+ ){{0,6}}?attacks?\b", text[1])
            is_right = len(found[name].creature.sheet.routine) == sum(map(NUMBERS.get, counts))
            verdicts.append((name, is_right, "attack" in remarks_of(found[name])))
    check_rate("2024 multiattacks", verdicts, 157)


def test_5e_defences_are_those_of_the_json(corpus):
    verdicts = []
    for found, entry in with_bits(corpus):
        sheet, stated, ours = found.creature.sheet, set(), set()
        for line in ("resistances", "immunities", "vulnerabilities"):
            for clause in entry[f"damage_{line}"]:
                unless = {"magic"} & {*re.findall("(?<=non)magic", clause)} | {
                    *re.findall("silver|adamantine", clause)
                }
                stated |= {(line, kind, *sorted(unless)) for kind in re.findall(DAMAGE, clause)}
            ours |= {(line, each.type, *sorted(each.unless)) for each in getattr(sheet, line)}
        stated |= {("immunities", each["index"]) for each in entry["condition_immunities"]}
        if stated or ours:
            is_remarked = any(each.code in ("ward-to-notes", "block-part-unread") for each in found.remarks)
            # Where the JSON is at odds with the book, the book's words decide.
            is_printed = all(each[1] in found.creature.notes.lower() for each in ours - stated) and not any(
                re.search(rf"(?i)(?:{each[0]}):.*{each[1]}", found.creature.notes) for each in stated - ours
            )
            verdicts.append((entry["name"], stated == ours, is_remarked or is_printed))
    check_rate("defences", verdicts, 140)


def test_5e_riders_have_the_dcs_and_dice_of_the_json(corpus):
    verdicts = []
    for found, entry in with_bits(corpus):
        sheet = found.creature.sheet
        attacks = {stem(each.name): each for each in sheet.attacks}
        for action in entry.get("actions", ()):
            text = action["desc"].partition("Hit:")[2].replace(" + ", "+").replace(" - ", "-")
            dice, dcs = re.findall(DICE, text)[1:], re.findall(r"DC (\d+)", text)
            if (attack := attacks.get(stem(action["name"]))) and (dice or dcs):
                own = [each for each in sheet.features if each.name == attack.name]
                data = played(attack.features, own, [(str(each.dice), each.save) for each in attack.extras])
                is_right = all(each in data for each in (*dice, *(f"dc={dc}" for dc in dcs)))
                verdicts.append(
                    (f"{entry['name']}: {attack.name}", is_right, stem(attack.name) in key(remarks_of(found)))
                )
    check_rate("riders", verdicts, 150)


@cache
def with_columns(corpus):
    """The 3.5 SRD's creatures, each with its column of the table."""
    pairs = []
    for path in sorted((corpus / "srd35-text").glob("monsters-*")):
        columns = list(printed_35(path))
        for found in read(path).found:
            sheet = found.creature.sheet
            if cells := next((each for each in columns if agrees_with_column(sheet, each)), None):
                columns.remove(cells)
                pairs.append((found, {row: text.lower() for row, text in cells.items()}))
    return pairs


def test_35_full_attacks_have_the_blows_that_they_print(corpus):
    verdicts = []
    for found, cells in with_columns(corpus):
        first = re.split(r" or (?![^()]*\))", cells.get("Full Attack", ""))[0]
        first = re.sub(r"(?<!\d)\+\d (?!melee|ranged|str)(?=[a-z])", "", first)
        blow = r"(?:(?<![\w+])(\d+) )?[a-z][a-z ]*?(?:\(\+\d str bonus\) )?"
        blow += rf"((?:/?[+-]\d+)+)[a-z *,]*(?:\(({DICE})(?! str| wis| con))?"
        printed = [
            (int(bonus), dice)
            for count, bonuses, dice in re.findall(blow, re.sub(r"(?<=\d) plus [^)]*|/[^)+]*\)", "", first))
            for bonus in bonuses.split("/")
            for _ in range(int(count or 1))
        ]
        sheet = found.creature.sheet
        actor = rule_set("grim").actor(Creature("", sheet=sheet))
        if len(printed) > 1:
            lone = [place for place, each in enumerate(sheet.attacks) if each.bonus == printed[0][0]]
            made = actor.routine(actor.first_of_routine if sheet.routine else next(iter(lone), 0))
            ours = [
                (sheet.attacks[place].bonus - abs(less), sheet.attacks[place].damage) for place, less in made
            ]
            ours = [(bonus, str(dice) * bool(dice and dice.groups)) for bonus, dice in ours]
            verdicts.append(
                (found.creature.name, sorted(ours) == sorted(printed), "melee" in remarks_of(found))
            )
    check_rate("3.5 full attacks", verdicts, 195)


def test_35_defences_are_those_that_they_print(corpus):
    verdicts, energy = [], "|".join(ENERGIES)
    for found, cells in with_columns(corpus):
        text, sheet = cells.get("Special Qualities", ""), found.creature.sheet
        stated = {
            ("resistances", ENERGIES[kind], int(n)) for kind, n in re.findall(rf"({energy}) (\d+)", text)
        }
        for line, opening in (("immunities", "immunity"), ("vulnerabilities", "vulnerability")):
            for listed in re.findall(rf"{opening} to ((?:[a-z]+(?:, and |, | and )?)+)", text):
                stated |= {(line, ENERGIES[kind], 0) for kind in re.findall(energy, listed)}
        for amount, bypass in re.findall(r"damage reduction (\d+)/ ?([^,;]*)", text):
            stated.add(("dr", int(amount), *sorted(re.findall("[a-z]+", bypass.replace(" or ", " ")))))
        stated |= {("sr", each) for each in re.findall(r"spell resistance (\d+)", text)}
        lines = ("resistances", "immunities", "vulnerabilities")
        ours = {
            (line, e.type, e.amount)
            for line in lines
            for e in getattr(sheet, line)
            if e.type in ENERGIES.values()
        }
        if reduction := sheet.damage_reduction:
            bypass = re.findall("[a-z]+", " ".join(reduction.bypass)) + ["and"] * reduction.needs_all
            ours.add(("dr", reduction.amount, *sorted(bypass)))
        ours |= {
            ("sr", str(each.modifiers[0].value)) for each in sheet.features if each.id == "spell-resistance"
        }
        if stated or ours:
            is_remarked = bool(re.search("resistance|immunity|dr ", remarks_of(found)))
            verdicts.append((found.creature.name, stated == ours, is_remarked))
    check_rate("3.5 defences", verdicts, 142)


def test_35_riders_are_on_their_attacks(corpus):
    verdicts = []
    for found, cells in with_columns(corpus):
        attacks = found.creature.sheet.attacks
        for rider in set(
            re.findall(
                r" plus ((?:(?! plus | and | or )[^()])+)",
                f"{cells.get('Attack')} {cells.get('Full Attack')}",
            )
        ):
            dice, words = re.match(r"(\d\S*)? ?(.*)", rider).groups("")
            extras = {str(extra.dice) for each in attacks for extra in each.extras}
            whole = [feature for each in attacks for feature in each.features if feature.is_played]
            is_right = dice in extras or (dice or words.split()[0]) in played(whole)
            is_remarked = words.split()[0] in remarks_of(found) if words else False
            verdicts.append((f"{found.creature.name}: {rider}", is_right, is_remarked))
    check_rate("3.5 riders", verdicts, 75)


def test_every_word_of_a_35_attack_or_special_line_is_on_the_sheet_or_in_a_remark(corpus):
    # Grammar, words that become codes or flags, and the senses, which the notes keep.
    passed = (
        r"melee|ranged|plus|bonus|damage|reduction|resistance|immunity|vulnerability|traits|also|text|points"
        r"|electricity|sonic|petrification|paralysis|critical|hits|hooves|throwing|spell-like|abilities|spells"
        r"|psionics|immune|weapon|\w*vision|low-?light|scent|blindsense|blindsight|tremorsense|telepathy|empathy|tongues"
    )
    senses = r"[^,;]*(?:vision|sense|sight|telepathy|empathy|scent|in darkness|speak with)[^,;]*"
    senses += r"|\(\+\d str bonus\)"
    lost = []
    for found, cells in with_columns(corpus):
        sheet = replace(found.creature.sheet, original={})
        dice = [str(each.dice) for attack in sheet.attacks for each in attack.extras]
        sources = [each.source for a in (sheet, *sheet.attacks) for each in a.features if not each.is_played]
        shown = f"{played(sheet)} {dice} {[str(each.damage) for each in sheet.attacks]} {sources}".lower()
        shown += " ".join(map(say, found.remarks)).lower()
        for row in ("Attack", "Full Attack", "Special Attacks", "Special Qualities"):
            words = re.findall(rf"{DICE}|[a-z-]{{4,}}", re.sub(senses, "", cells.get(row, "")))
            absent = [
                each for each in words if each.rstrip("s") not in shown and not re.fullmatch(passed, each)
            ]
            lost += [(found.creature.name, absent)] * bool(absent)
    assert lost == []


@pytest.mark.parametrize("name", ["5e-text/srd51-monsters-from-pdf.txt", ENGLISH])
def test_every_figure_of_a_5e_attack_and_all_that_a_multiattack_adds_is_played_or_in_a_remark(corpus, name):
    lost = []
    for found in read(corpus / name).found:
        sheet, remarks = found.creature.sheet, remarks_of(found)
        texts = dict(re.findall(r"(?m)^([^.\n]+)\. (.*)", found.creature.notes.partition("Variant:")[0]))
        for attack in sheet.attacks:
            text = next((each.source for each in attack.features if each.source), texts.get(attack.name, ""))
            own = [each for each in sheet.features if each.name == attack.name]
            data = played(attack, own, str(attack.damage), [str(each.dice) for each in attack.extras])
            figures = re.findall(DICE, re.sub(r" ?([+-]) ", r"\1", text))
            figures += (f"dc={each}" for each in re.findall(r"DC (\d+)", text))
            if not all(each in data for each in figures) and stem(attack.name) not in key(remarks):
                lost.append((found.creature.name, attack.name))
        text = texts.get("Multiattack", "").lower()
        for word in re.findall(
            r"(?<!or )\b(?:uses|replace|instead|place|only|if|casts?|while|alternatively)\b", text
        ):
            lost += [(found.creature.name, word)] * (word not in remarks)
    assert lost == []
