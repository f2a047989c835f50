"""Maps the YAML of Obsidian's Fantasy Statblocks, in its 5e and Pathfinder 1e layouts, to stat blocks."""

import re
from collections.abc import Iterator
from typing import Any

from gm_screen.domain.creature import ABILITIES
from gm_screen.domain.messages import Refusal, message
from gm_screen.importers.external import common, json_values
from gm_screen.importers.external.json_values import at, first, listed, mapping, prose, text
from gm_screen.importers.lenient_json import DEEPEST
from gm_screen.importers.result import ImportedCreature, ImportResult, Progress
from gm_screen.importers.statblock.model import FIFTH, THIRD, BlockEntry, StatBlock
from gm_screen.srd.edition import Edition

_FENCE = re.compile(r"(?m)^([ \t>]{0,20})(?:`{3,9}|~{3,9}) ?(statblock)?[ \t]*$")
_PROPERTIES = re.compile(r"\s*^---[ \t]*\n(.*?)^---", re.DOTALL | re.MULTILINE)
_IN_PROPERTIES = re.compile(r"""(?m)^["']?(?:statblock["']?: ["']?true|stats["']?:)""")
_LINK = re.compile(
    r"!?\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\],\n]{1,200})\]\]|\[([^\[\]\n]{1,200})\]\([^()\s]{0,500}\)"
    r"|<STATBLOCK-[A-Z-]+>(?:[^<>|\n]{0,300}\|)?([^<>\n]{0,200})<STATBLOCK-[A-Z-]+>"
)
_FEWEST_FIELDS = 4
_SECTIONS = {
    "traits": "traits", "special_abilities": "traits", "actions": "actions", "bonus_actions": "bonus_actions",
    "reactions": "reactions", "legendary_actions": "legendary_actions", "mythic_actions": "legendary_actions",
    "lair_actions": "lair_actions",
}  # fmt: skip
_FIELDS = {
    "size": ("size",), "alignment": ("alignment",), "speed": ("speed",), "senses": ("senses",),
    "languages": ("languages",), "hit_dice": ("hit_dice", "hd"),
    "condition_immunities": ("condition_immunities",),
    "resistances": ("damage_resistances", "resist"), "immunities": ("damage_immunities", "immune"),
    "vulnerabilities": ("damage_vulnerabilities", "weak"), "damage_reduction": ("dr",), "aura": ("aura",),
    "spell_resistance": ("sr",), "melee": ("melee",), "ranged": ("ranged",), "base_attack": ("bab",),
    "special_attacks": ("special_attacks",), "feats": ("feats",),
    "special_qualities": ("defensive_abilities", "special_qualities", "hp_extra", "saves_other"),
}  # fmt: skip
_SPELL_LISTS = {"spell-like_abilities": "Spell-like abilities", "known_spells": "Spells known",
                "spells_prepared": "Spells prepared"}  # fmt: skip
_LOOKS = {
    "layout", "image", "columns", "forcecolumns", "columnwidth", "columnheight", "dice", "render", "source",
    "statblock", "bestiary", "sources", "modifier", "cssclasses", "obsidianuimode", "tags", "aliases",
}  # fmt: skip
_READ = {
    "name", "type", "subtype", "ac", "ac_class", "hp", "stats", "pf1e_stats", "saves", "skillsaves", "skills",
    "cr", "monster_cr", "gear", "spells", "legendary_description", *_SECTIONS, *_SPELL_LISTS,
    *(own for each in _FIELDS.values() for own in each),
}  # fmt: skip


def looks_like(note: str) -> bool:
    return next(_sources(note), None) is not None


def _sources(note: str) -> Iterator[tuple[int, str]]:
    """Yields each block's YAML, after the number of the line above it. The note's properties may be one."""
    line, counted, opening, is_any = 1, 0, None, False
    properties = _properties(note)
    for fence in _FENCE.finditer(note) if "statblock" in note else ():
        if opening:
            line, counted = line + note.count("\n", counted, opening.start()), opening.start()
            source = note[opening.end() + 1 : fence.start()]
            source = (
                re.sub(rf"(?m)^{re.escape(opening[1].rstrip())} ?", "", source)
                if ">" in opening[1]
                else source
            )
            # Beside properties, a block only says to show them.
            if source.count(":") >= (_FEWEST_FIELDS if properties else 1):
                is_any = True
                yield line, source
        opening = fence if fence[2] else None
    if opening and ":" in note[opening.end() :]:
        yield line + note.count("\n", counted, opening.start()), note[opening.end() + 1 :]
    elif properties and not is_any:
        yield 1, properties


def _properties(note: str) -> str:
    properties = _PROPERTIES.match(note[:100_000]) if note[:20].lstrip().startswith("---") else None
    return properties[1] if properties and _IN_PROPERTIES.search(properties[1]) else ""


def read(note: str, file: str, edition: Edition, progress: Progress) -> ImportResult:
    imported, sources = ImportResult(are_monsters=True), list(_sources(note))
    for done, (line, source) in enumerate(sources):
        progress(done, len(sources))
        named = re.search(r"""(?m)^["']?(?:name|monster|creature)["']?: *["']?([^"'\n]{1,60})""", source)
        place = message("in-block", file=file, row=line, who=prose(named[1]) if named else "–")
        try:
            entry = {"name": file.rpartition(".")[0]} | _parsed(source, file, line)
            imported.found.append(_read_entry(entry, edition))
        except Refusal as refusal:
            if refusal.place and "field" in refusal.place.values:
                place = message("in-block-field", **place.values, field=refusal.place.values["field"])
            imported.skipped.append(refusal if refusal.code == "broken-yaml" else refusal.at(place))
    return imported


def _parsed(source: str, file: str, line: int) -> dict[str, Any]:
    import yaml

    source = _LINK.sub(r"\1\2\3", source).replace("\t", "  ").replace("\xa0", " ")
    # A dash for no score would open a list.
    source = re.sub(
        r"(?m)^\w*stats: ?\[.{0,200}", lambda row: re.sub(r"(?<=[\[ ,])-(?![\d])", "None", row[0]), source
    )
    depth = 0
    try:
        # Aliases can make a small text vast, and deep nesting would overflow the loader's stack.
        for event in yaml.parse(source, yaml.CSafeLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if isinstance(event, yaml.AliasEvent):
                raise yaml.MarkedYAMLError(problem_mark=event.start_mark)  # type: ignore[arg-type]
            if depth > DEEPEST:
                raise Refusal("nested-too-deeply", n=DEEPEST)
        loaded = yaml.load(source, yaml.CSafeLoader)
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        row, column = (line + mark.line + 1, mark.column + 1) if mark else (line, 1)
        raise Refusal("broken-yaml").at(message("in-line", file=file, row=row, column=column)) from None
    return {str(name).lower(): value for name, value in mapping(loaded).items() if value is not None}


def _pairs(value: Any) -> Iterator[tuple[str, Any]]:
    """Reads a list of `name` and `desc`, of `[name, desc]` or of `name: desc`, or a mapping of those."""
    for key, each in value.items() if isinstance(value, dict) else enumerate(listed(value)):
        if isinstance(each, dict) and not {"name", "desc"}.isdisjoint(each):
            yield prose(each.get("name")), each.get("desc")
        elif isinstance(each, dict):
            yield from ((prose(name), desc) for name, desc in each.items())
        elif isinstance(each, list) and len(each) > 1:
            yield prose(each[0]), text(each[1:])
        else:
            yield "" if isinstance(key, int) else prose(key), each


def _lines(value: Any, between: str = ": ") -> list[str]:
    return [between.join(filter(None, (name, prose(desc)))) for name, desc in _pairs(value)]


def _bonuses(value: Any) -> str:
    return ", ".join(
        json_values.bonuses({name: each}) if name else text(each) for name, each in _pairs(value)
    )


def _read_entry(entry: dict[str, Any], edition: Edition) -> ImportedCreature:
    if base := first(entry, "monster", "creature", "extends"):
        raise Refusal("copy-without-base", text=prose(base))
    if re.search(r"(?i)2e|13th|fate|daggerheart", text(entry.get("layout"))) or "abilitymods" in entry:
        raise Refusal("other-game", text=text(entry.get("layout")))
    is_third = "pf1e_stats" in entry or "bab" in entry
    stats = first(entry, "stats", "pf1e_stats")
    scores = {str(name)[:3].lower(): each for name, each in mapping(stats).items()}
    scores = scores or dict(zip(ABILITIES, stats if isinstance(stats, list) else (), strict=False))
    kind, subtype = prose(entry.get("type")), prose(text(entry.get("subtype"))).strip("()")
    ac, worn = prose(entry.get("ac")), prose(entry.get("ac_class"))
    # This layout puts the bonus last: "(armor +4, dex -1)".
    ac = re.sub(r"(?<=[(,]) ?([a-z ]{1,30}) ([+-]\d+)(?=[,)])", r"\2 \1", ac) if is_third else ac
    fields = {
        **{
            name: "; ".join(prose(text(entry[each])) for each in own if each in entry)
            for name, own in _FIELDS.items()
        },
        **{ability: text(scores.get(ability)) for ability in ABILITIES},
        "type": f"{kind} ({subtype})" if kind and subtype else kind,
        "ac": f"{ac} ({worn})" if ac and worn and worn not in ac else ac,
        "hp": prose(entry.get("hp")),
        "saves": _bonuses(entry.get("saves")),
        "skills": _bonuses(first(entry, "skillsaves", "skills")),
        "gear": ", ".join(prose(each) for _name, each in _pairs(entry.get("gear"))),
        "challenge": json_values.challenge(first(entry, "cr", "monster_cr")),
        **{name: "; ".join(_lines(each)) for name, each in entry.items() if name not in _READ | _LOOKS},
    }
    # A section of its own, such as a villain's actions, must not pass unseen into the notes.
    unread = [
        name for name in entry if name not in _READ and re.search("action|attack|trait|spell|magic", name)
    ]
    block = StatBlock(
        prose(entry["name"]), THIRD if is_third else FIFTH, fields, list(_features(entry, is_third))
    )
    return common.monster(block, edition, [message("ward-to-notes", text=each) for each in unread])


def _features(entry: dict[str, Any], is_third: bool) -> Iterator[BlockEntry]:
    if spells := _lines(entry.get("spells")):
        yield BlockEntry("traits", "Spellcasting", "\n".join(spells))
    for field, name in _SPELL_LISTS.items():
        if spells := _lines(entry.get(field)):
            lines = (re.sub(r"\b(\d)x([a-z ]+)", r"\2 (\1)", each).replace("(DC", "(DC ") for each in spells)
            yield BlockEntry("actions", name, "; ".join(lines).replace("at-will", "at will"))
    if preamble := prose(at(entry, "legendary_description")):
        yield BlockEntry("legendary_actions", "", preamble)
    for field, section in _SECTIONS.items():
        for name, description in _pairs(entry.get(field)):
            name = re.sub(r" \((?:Ex|Su|Sp)\)", "", name) if is_third else name
            yield BlockEntry(section, name.rstrip("."), prose(description))
