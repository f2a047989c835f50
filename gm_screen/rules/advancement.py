"""Moves a monster's printed totals by what new Hit Dice, class levels, scores or size are worth."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from msgspec import structs

from gm_screen.domain import limits
from gm_screen.domain.creature import PARTY, PHYSICAL, Attack, Creature, DamagePart, Sheet
from gm_screen.domain.dice import Dice
from gm_screen.domain.features import amounts
from gm_screen.domain.features.model import ApplyStep, DamageStep, Feature, SaveStep, mapped
from gm_screen.domain.structs import replace
from gm_screen.rules import Rules
from gm_screen.rules.common.advancement import Advance
from gm_screen.rules.grim.advancement import GrimAdvance
from gm_screen.rules.levels.advancement import LevelsAdvance
from gm_screen.srd.skills import skills_of

_ADVANCES: dict[str, type[Advance]] = {"grim": GrimAdvance, "levels": LevelsAdvance}
_GROWING = ("classes", "hit_dice", "hit_die", "abilities", "size", "type")
_OF_THE_MIND = {"fear", "charm", "mind", "gaze", "magic", "death", "energy-drain", "curse", "sleep"}
# The abilities behind a DC, the likeliest first.
_BY_BODY, _BY_MIND = ("con", "cha", "str", "wis", "int", "dex"), ("cha", "wis", "int", "con")
_BY_FORCE = ("str", "con", "dex")


def is_monster(creature: Creature) -> bool:
    """Whether its totals come from a stat block. A character's were typed, and stand."""
    return bool(creature.sheet.hit_dice or (creature.sheet.original and creature.side != PARTY))


def advanced(before: Creature, after: Sheet, rules: Rules, typed: Collection[str] = ()) -> Sheet:
    """Move the totals that an edit has left as they were. Of a character's, only skills follow a score.

    `typed` names what stands all the same: overrides by key, `attacks`, `skills`, `powers` and `spells`.
    """
    old = before.sheet
    if all(getattr(old, name) == getattr(after, name) for name in _GROWING):
        return after
    bare = replace(old, overrides={}, skills={}, original={})
    grown = replace(bare, **{name: getattr(after, name) for name in _GROWING})
    gain = _ADVANCES[rules.id](*(rules.actor(Creature("", sheet=each)) for each in (old, bare, grown)))
    known, prints = skills_of(rules.edition), is_monster(before)
    skills = {
        id_: _bounded(total + (gain.skill(id_, total) if prints else gain.ability(known[id_].ability)))
        for id_, total in old.skills.items()
        if after.skills.get(id_) == total and "skills" not in typed
    }
    after = replace(after, skills=after.skills | skills)
    if not prints:
        return after
    return replace(
        after,
        overrides=after.overrides | _overrides(after, gain, typed),
        attacks=tuple(each if "attacks" in typed else _attack(each, gain) for each in after.attacks),
        features=tuple(
            _feature(each, gain) if each in old.features and not ("powers" in typed and each.uses) else each
            for each in after.features
        ),
        spells=tuple(
            structs.replace(each, dc=_bounded(each.dc + gain.spell_dc(), 1))
            if each.dc and each in old.spells and "spells" not in typed
            else each
            for each in after.spells
        ),
        original=after.original | _hit_points(gain),
    )


def _bounded(total: int, lowest: int = -limits.BONUS, highest: int = limits.BONUS) -> int:
    return max(lowest, min(highest, total))


def _overrides(after: Sheet, gain: Advance, typed: Collection[str]) -> dict[str, int]:
    lowest = {each.key: each.lowest for each in gain.old.stats() if each.lowest is not None}
    return {
        key: _bounded(total + gain.stat(key), lowest.get(key, -limits.BONUS), max(total, limits.AMOUNT))
        for key, total in gain.printed.sheet.overrides.items()
        if after.overrides.get(key) == total and key not in typed
    }


def _hit_points(gain: Advance) -> dict[str, str]:
    """The printed hit points, which the spells that name a limit go by."""
    printed = re.match("[0-9]{1,6}", gain.printed.sheet.original.get("hp", ""))
    change = gain.new.notional_health - gain.old.notional_health
    return {"hp": str(max(1, int(printed[0]) + change))} if printed and change else {}


def _attack(attack: Attack, gain: Advance) -> Attack:
    olds = [each for each in gain.printed.sheet.attacks if each.name == attack.name]
    if not olds:
        return attack
    old = attack if attack in olds else next((each for each in olds if each.ranged == attack.ranged), olds[0])
    to_hit, to_damage = gain.attack(old)
    if attack.bonus is not None and attack.bonus == old.bonus:
        attack = replace(attack, bonus=_bounded(attack.bonus + to_hit))
    if attack.damage is not None and attack.damage == old.damage:
        dice, modifier = attack.damage.split()
        total = modifier + to_damage
        attack = replace(
            attack, damage=gain.dice(dice).plus(total if dice.groups else max(min(1, modifier), total))
        )
    return replace(
        attack,
        extras=tuple(_extra(each, gain) if each in old.extras else each for each in attack.extras),
        features=tuple(_feature(each, gain) if each in old.features else each for each in attack.features),
    )


def _extra(extra: DamagePart, gain: Advance) -> DamagePart:
    if extra.save is None:
        return extra
    return replace(extra, save=replace(extra.save, dc=_dc(extra.save.dc, _BY_BODY, gain)))


def _dc(dc: int, likely: Sequence[str], gain: Advance) -> int:
    return _bounded(dc + gain.dc(dc, likely), 1)


def _feature(feature: Feature, gain: Advance) -> Feature:
    likely = _BY_BODY if _OF_THE_MIND.isdisjoint(feature.tags) else _BY_MIND

    def moved(part: Any) -> Any:
        if isinstance(part, DamageStep) and part.type in PHYSICAL and not amounts.grows(part.amount):
            dice: Dice = amounts.dice_of(part.amount)
            change = gain.crushing(dice.modifier) if dice.groups else 0
            return structs.replace(part, amount=str(dice.plus(change))) if change else part
        if not str(dc := getattr(part, "dc", "")).isdecimal():
            return part
        by_force = isinstance(part, ApplyStep) or (isinstance(part, SaveStep) and part.ability == "str")
        is_forced = by_force and not feature.uses
        return structs.replace(part, dc=_dc(int(dc), _BY_FORCE if is_forced else likely, gain))

    return mapped(feature, moved)
