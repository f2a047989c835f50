"""The damage of spells, breath and traps."""

from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.creature import Creature
from gm_screen.domain.features.modifiers import Flag
from gm_screen.domain.messages import message
from gm_screen.domain.roller import Roller
from gm_screen.rules.common import harm, spells
from gm_screen.rules.common.saves import Share
from gm_screen.rules.grim import wounds
from gm_screen.rules.grim.actor import GrimActor
from gm_screen.rules.grim.damage import Mitigation, mitigate
from gm_screen.rules.requests import AreaEffect, CasterStats, TargetOptions
from gm_screen.srd.spells import Spell


def casting(caster: GrimActor, spell: Spell | None = None, *, ranged: bool = True) -> CasterStats:
    classes = caster.edition.classes
    own = [
        each
        for each in (spell.classes if spell else ())
        if caster.levels_in(each) and classes[each].casts_with
    ]
    level = caster.level_as_caster(own.__contains__).total if own else 0
    # Someone who is no caster uses a wand or scroll, made at the lowest level that can.
    level = level or caster.caster_level.total or (max(1, 2 * spell.level - 1) if spell else caster.level)
    ability = (
        caster.best_ability(*(classes[each].casts_with for each in own)) if own else caster.casting_ability()
    )
    aim = caster.ability("dex" if ranged else "str")
    return CasterStats(
        level,
        caster.base_stat(
            "spell_dc", Term("base", 10), Term("slot", spell.level if spell else caster.level // 2), ability
        ),
        caster.base_stat(
            "spell_attack", Term("base_attack", caster.base_attack.total), aim, caster.size_modifier
        ),
    )


def roll_area_effect(source: Creature, area: AreaEffect, target: GrimActor, roller: Roller) -> list[int]:
    amounts: list[int] = []
    for part in area.parts:
        dice, modifier = part.dice.split()
        note = message("of-type", term=part.type) if part.type else None
        bonus = Breakdown.of(Term("bonus", modifier))
        amounts.append(
            max(0, roller.roll("extra" if amounts else area.roll, source, dice, bonus, note).total)
        )
    return amounts


def _mitigation(target: GrimActor, area: AreaEffect, on: frozenset[str]) -> Mitigation:
    return Mitigation(target, spells.as_attack(area), [part.type for part in area.parts], on)


def is_immune(target: GrimActor, area: AreaEffect) -> bool:
    return area.missiles and bool(target.flag(Flag.STOPS_MISSILES))


def take_damage(
    target: GrimActor,
    area: AreaEffect,
    rolled: list[int],
    share: Share,
    options: TargetOptions,
    roller: Roller,
) -> GrimActor:
    amounts, cause = share.of(rolled), "improved-evasion" if share is Share.HALF_BY_EVASION else "saved"
    breakdown = Breakdown((Term("rolled", sum(rolled)),)).becomes(sum(amounts), cause)
    mitigation = target.memoized(_mitigation, area, options.switched_on({}))
    breakdown, bruises = mitigate(target, mitigation, amounts, breakdown, roller)
    if len(breakdown.terms) > 1:
        roller.log_breakdown(breakdown)
    struck = wounds.hurt_partly(target, harm.spared(target, breakdown.total, area), bruises, roller)
    return harm.note_types(target, struck, [part.type for part in area.parts])
