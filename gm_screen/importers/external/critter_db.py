"""Maps a creature of CritterDB to a stat block."""

from collections.abc import Iterator
from typing import Any

from gm_screen.domain.creature import ABILITIES
from gm_screen.importers.external import common, json_values
from gm_screen.importers.external.json_values import at, listed, mapping, number, prose, text
from gm_screen.importers.result import ImportedCreature
from gm_screen.importers.statblock.model import FIFTH, BlockEntry, StatBlock
from gm_screen.srd.edition import Edition
from gm_screen.srd.skills import find_skill, skills_of

_FIELDS = {
    "size": "size", "type": "race", "alignment": "alignment", "speed": "speed", "senses": "senses",
    "languages": "languages", "condition_immunities": "conditionImmunities",
}  # fmt: skip
_DEFENCES = ("resistances", "immunities", "vulnerabilities")
_SECTIONS = {"additionalAbilities": "traits", "actions": "actions", "bonusActions": "bonus_actions",
             "reactions": "reactions", "legendaryActions": "legendary_actions"}  # fmt: skip


def recognises(entry: Any) -> bool:
    return "abilityScores" in mapping(at(entry, "stats"))


def read_entry(entry: Any, edition: Edition) -> ImportedCreature:
    stats = entry["stats"]
    scores = {
        each: number(at(stats, "abilityScores", score))
        for each, score in zip(ABILITIES, common.SCORES, strict=True)
    }

    def total(row: Any, ability: str) -> int | None:
        """A proficient save or skill keeps no figure."""
        if not at(row, "proficient"):
            return number(at(row, "value"))
        return ((scores.get(ability) or 10) - 10) // 2 + (number(stats.get("proficiencyBonus")) or 0)

    saves = {text(at(each, "ability"))[:3].lower(): each for each in listed(stats.get("savingThrows"))}
    skills = {find_skill(text(each), edition): each for each in listed(stats.get("skills"))}
    ac, armour = text(stats.get("armorClass")), text(stats.get("armorType"))
    count, die = number(stats.get("numHitDie")), number(stats.get("hitDieSize"))
    fields = {
        **{name: text(stats.get(own)) for name, own in _FIELDS.items()},
        **{name: text(stats.get(f"damage{name.title()}"), "; ") for name in _DEFENCES},
        **{ability: text(score) for ability, score in scores.items()},
        "ac": f"{ac} ({armour})" if ac and armour else ac,
        "hp": text(stats.get("hitPoints")),
        "hit_dice": f"{count}d{die}" if count and die else text(count),
        "saves": json_values.bonuses({name: total(row, name) for name, row in saves.items()}),
        "skills": json_values.bonuses(
            {text(row): total(row, skills_of(edition)[id_].ability) for id_, row in skills.items() if id_}
        ),
        "challenge": json_values.challenge(stats.get("challengeRating")),
        "description": prose(at(entry, "flavor", "description")),
    }
    return common.monster(StatBlock(text(entry.get("name")), FIFTH, fields, list(_features(stats))), edition)


def _features(stats: dict[str, Any]) -> Iterator[BlockEntry]:
    if stats.get("legendaryActions") and (count := number(stats.get("legendaryActionsPerRound"))):
        yield BlockEntry("legendary_actions", "", f"It can take {count} legendary actions.")
    for field, section in _SECTIONS.items():
        for each in listed(stats.get(field)):
            yield BlockEntry(section, prose(at(each, "name")), prose(at(each, "description")))
