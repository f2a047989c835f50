"""Maps a monster in the JSON of 5etools, or of its homebrew collections, to a stat block."""

import re
from collections.abc import Iterator
from typing import Any

from gm_screen.domain.creature import ABILITIES
from gm_screen.domain.messages import Message, Refusal, message
from gm_screen.importers.external import common, json_values
from gm_screen.importers.external.json_values import at, first, listed, mapping, number, prose, text
from gm_screen.importers.result import ImportedCreature
from gm_screen.importers.statblock.model import FIFTH, BlockEntry, StatBlock
from gm_screen.srd.edition import Edition

_SIZES = {"F": "fine", "D": "diminutive", "T": "tiny", "S": "small", "M": "medium", "L": "large", "H": "huge",
          "G": "gargantuan", "C": "colossal", "V": ""}  # fmt: skip
_ALIGNMENTS = {"L": "lawful", "N": "neutral", "NX": "neutral", "NY": "neutral", "C": "chaotic", "G": "good",
               "E": "evil", "U": "unaligned", "A": "any alignment"}  # fmt: skip
_DEFENCES = {"resistances": "resist", "immunities": "immune", "vulnerabilities": "vulnerable",
             "condition_immunities": "conditionImmune"}  # fmt: skip
_SECTIONS = {"trait": "traits", **common.SECTIONS}
_LIMITED = ("rest", "restLong", "weekly", "monthly", "yearly", "charges", "recharge", "legendary", "ritual")
_LEGENDARY_ACTIONS = 3
_UNAPPLIED = "unapplied changes"


def recognises(entry: Any) -> bool:
    fields = mapping(entry)
    return "_copy" in fields or (
        "str" in fields and (isinstance(fields.get("ac"), list) or isinstance(fields.get("hp"), dict))
    )


def completed(document: Any) -> list[Any]:
    """Lists a file's monsters, each with what it copies from an earlier one and with its lair's actions."""
    monsters = listed(at(document, "monster"))
    known = {_key(each): each for each in monsters if "_copy" not in mapping(each)}
    lairs = {_key(each): at(each, "lairActions") for each in listed(at(document, "legendaryGroup"))}
    entries = []
    for entry in monsters:
        if isinstance(base := known.get(_key(at(entry, "_copy"))), dict) and at(entry, "_copy"):
            entry = known[_key(entry)] = _copied(base, entry)
        lair = lairs.get(_key(at(entry, "legendaryGroup")))
        entries.append(entry | {"lair": lair} if lair and isinstance(entry, dict) else entry)
    return entries


def _key(entry: Any) -> tuple[str, str]:
    return text(at(entry, "name")).lower(), text(at(entry, "source")).lower()


def _copied(base: dict[str, Any], entry: dict[str, Any]) -> dict[str, Any]:
    """Applies the changes to a copy's lists. The other kinds of change are noted by their names."""
    copy, whole = mapping(entry["_copy"]), base | entry
    unapplied = [*listed(base.get(_UNAPPLIED)), *map(text, listed(first(copy, "_templates", "_trait")))]
    for field, changes in mapping(copy.get("_mod")).items():
        for change in listed(changes):
            mode, old = text(at(change, "mode")) or text(change), listed(whole.get(field))
            named = [text(each) for each in listed(first(change, "replace", "names"))]
            new = listed(at(change, "items"))
            if mode in ("appendArr", "prependArr", "insertArr", "appendIfNotExistsArr"):
                whole[field] = [*new, *old] if mode == "prependArr" else [*old, *new]
            elif mode in ("removeArr", "replaceArr", "replaceOrAppendArr", "remove"):
                gone = named or list(map(text, old if mode == "remove" else new))
                whole[field] = [each for each in old if text(each) not in gone] + new * ("replace" in mode)
            # A new name in the prose changes no figure.
            elif mode != "replaceTxt" or re.search(r"\d", text([at(change, "replace"), at(change, "with")])):
                unapplied.append(f"{field}: {mode}")
    return {name: value for name, value in whole.items() if name != "_copy"} | {_UNAPPLIED: unapplied}


def read_entry(entry: Any, edition: Edition) -> ImportedCreature:
    if "_copy" in entry:
        raise Refusal("copy-without-base", text=text(entry["_copy"]))
    remarks: list[Message] = []
    if unapplied := text(entry.get(_UNAPPLIED)):
        remarks.append(message("copy-changes-unapplied", text=unapplied))
    if versions := text(entry.get("_versions")):
        remarks.append(message("left-to-gm", text=versions))
    if entry.get("legendaryGroup") and "lair" not in entry:
        remarks.append(message("lair-elsewhere"))
    for casting in listed(entry.get("spellcasting")):
        if limited := [f"{each}: {_limited(casting[each])}" for each in _LIMITED if at(casting, each)]:
            remarks.append(message("ward-to-notes", text="; ".join(limited)))
    passive, speed = text(entry.get("passive")), entry.get("speed")
    modes = {mode: first(each, "number") or each for mode, each in mapping(speed).items()}
    fields = {
        "size": " or ".join(_SIZES.get(text(each), text(each)) for each in listed(entry.get("size"))),
        "type": _type(entry.get("type")),
        "alignment": " ".join(_ALIGNMENTS.get(text(each), "") for each in listed(entry.get("alignment"))),
        "ac": ", ".join(map(_armour_class, listed(entry.get("ac")))),
        "hp": prose(first(entry.get("hp"), "average", "special") or entry.get("hp")),
        "hit_dice": text(at(entry, "hp", "formula")),
        "speed": json_values.speeds(modes | {"hover": at(speed, "canHover")}) or text(speed),
        **{ability: text(entry.get(ability)) for ability in ABILITIES},
        "saves": json_values.bonuses(mapping(entry.get("save"))),
        "skills": json_values.bonuses(mapping(entry.get("skill"))),
        **{name: "; ".join(_defences(entry.get(own), own)) for name, own in _DEFENCES.items()},
        "gear": text(
            [text(first(each, "item") or each).partition("|")[0] for each in listed(entry.get("gear"))]
        ),
        "senses": prose(text([entry.get("senses"), passive and f"passive Perception {passive}"])),
        "languages": prose(text(entry.get("languages"))),
        "challenge": json_values.challenge(first(entry.get("cr"), "cr") or entry.get("cr")),
        "variants": _prose(entry.get("variant")),
    }
    block = StatBlock(text(entry.get("name")), FIFTH, fields, list(_features(entry)))
    return common.monster(block, edition, remarks)


def _type(kind: Any) -> str:
    name = text(at(kind, "type", "choose"), " or ") or text(first(kind, "type") or kind)
    if swarm := _SIZES.get(text(at(kind, "swarmSize"))):
        return f"swarm of {swarm.title()} {name}s"
    tags = text([first(each, "tag") or each for each in listed(at(kind, "tags"))])
    return f"{name} ({tags})" if tags else name


def _armour_class(armour: Any) -> str:
    worn = text(at(armour, "from"))
    parts = [first(armour, "ac", "special") or armour, worn and f"({worn})", at(armour, "condition")]
    return prose(text(parts, " "))


def _defences(value: Any, field: str) -> Iterator[str]:
    """Words the plain types as one clause, and each group that has a proviso as another."""
    yield from filter(None, [text([each for each in listed(value) if not isinstance(each, dict)])])
    for group in (each for each in listed(value) if isinstance(each, dict)):
        for clause in _defences(group.get(field) or group.get("special"), field):
            before = text(group.get("preNote"))
            yield prose(text([clause, group.get("note"), before and f"({before})"], " "))


def _prose(entries: Any) -> str:
    """Flattens nested entries and lists to lines, each after its name."""
    if isinstance(entries, list):
        return "\n".join(filter(None, map(_prose, entries)))
    if not isinstance(entries, dict):
        return prose(entries)
    if entries.get("type") == "attack":
        kind = text(entries.get("attackType")).lower()
        return prose(
            text([f"{{@atk {kind}}}", entries.get("attackEntries"), "Hit:", entries.get("hitEntries")], " ")
        )
    rows = [" | ".join(map(_prose, listed(row))) for row in listed(entries.get("rows"))]
    body, name = _prose(first(entries, "entries", "entry", "items") or rows), prose(entries.get("name"))
    return f"{name.rstrip('.:')}. {body}" if name else body


def _features(entry: dict[str, Any]) -> Iterator[BlockEntry]:
    for each in listed(entry.get("spellcasting")):
        section = _SECTIONS.get(text(at(each, "displayAs")), "traits")
        yield BlockEntry(section, prose(at(each, "name")), "\n".join(filter(None, _spell_lists(each))))
    if entry.get("legendary"):
        count = number(entry.get("legendaryActions")) or _LEGENDARY_ACTIONS
        header = _prose(entry.get("legendaryHeader")) or f"It can take {count} legendary actions."
        yield BlockEntry("legendary_actions", "", header)
    for field, section in _SECTIONS.items():
        if field == "lair":
            yield from [BlockEntry(section, "", _prose(entry["lair"]))] if "lair" in entry else ()
            continue
        for each in listed(entry.get(field)):
            yield BlockEntry(section, prose(at(each, "name")), _prose(first(each, "entries") or each))


def _spell_lists(casting: Any) -> Iterator[str]:
    def spells(value: Any) -> str:
        return ", ".join(map(_prose, listed(value)))

    yield _prose(at(casting, "headerEntries"))
    if at_will := spells([*listed(at(casting, "constant")), *listed(at(casting, "will"))]):
        yield f"At will: {at_will}"
    for times, value in mapping(at(casting, "daily")).items():
        yield f"{times.rstrip('e')}/day each: {spells(value)}"
    for level, value in mapping(at(casting, "spells")).items():
        yield common.spell_level(number(level) or 0, number(at(value, "slots")), spells(at(value, "spells")))
    yield from (f"{each}: {_limited(casting[each])}" for each in _LIMITED if at(casting, each))
    yield _prose(at(casting, "footerEntries"))


def _limited(spells: Any) -> str:
    """Words the spells that come back otherwise than by the day."""
    groups = mapping(spells) or {"": spells}
    return ", ".join(
        _prose(each) + f" ({n})" * bool(n) for n, group in groups.items() for each in listed(group)
    )
