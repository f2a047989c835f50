"""Spells, breath and traps, and lone saves and checks."""

from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.creature import Creature, DamagePart
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import message
from gm_screen.domain.roller import Roller
from gm_screen.rules.common import damage_parts, harm, spells
from gm_screen.rules.grim import tables, wounds
from gm_screen.rules.grim.actor import GrimActor
from gm_screen.rules.grim.damage import Mitigation, mitigate
from gm_screen.rules.grim.saves import saving_throw
from gm_screen.rules.requests import AreaEffect, CasterStats, CheckRequest, CombatContext, TargetOptions
from gm_screen.srd.edition import Spell

SWITCHES = ("evasion", "improved-evasion", "unarmoured", "unprotected")


def casting(caster: GrimActor, spell: Spell) -> CasterStats:
    # Someone who is no caster uses a wand or scroll, made at the lowest level that can.
    level = caster.caster_level.total or max(1, 2 * spell.level - 1)
    aim = caster.ability("str" if spell.delivery == "touch" else "dex")
    return CasterStats(
        level,
        caster.base_stat("spell_dc", Term("base", 10), Term("slot", spell.level), caster.casting_ability()),
        caster.base_stat(
            "spell_attack", Term("base_attack", caster.base_attack.total), aim, caster.size_modifier
        ),
    )


def target_switches(target: GrimActor) -> dict[str, bool]:
    """Evasion needs freedom to move, and no more than light armour."""
    nimble = not target.guard_lost_to("helpless") and (
        target.armour is None or target.armour.weight == "light"
    )
    return {name: nimble and name in target.sheet.traits for name in SWITCHES}


def roll_area_effect(source: Creature, area: AreaEffect, target: GrimActor, roller: Roller) -> list[int]:
    amounts: list[int] = []
    for part in area.parts:
        dice, modifier = part.dice.split()
        note = message("of-type", term=part.type) if part.type else None
        bonus = Breakdown.of(Term("bonus", modifier))
        amounts.append(max(0, roller.roll("extra" if amounts else "damage", source, dice, bonus, note).total))
    return amounts


def _switched_on(target: GrimActor, options: TargetOptions) -> frozenset[str]:
    return frozenset(name for name, is_on in {**target_switches(target), **options.switches}.items() if is_on)


def _mitigation(target: GrimActor, types: tuple[str, ...], magic: bool, on: frozenset[str]) -> Mitigation:
    request = spells.spell_attack("", DamagePart(Dice(), types[0]), Breakdown(), magic=magic)
    return Mitigation(target, request, types, on)


def apply_area_effect(
    target: GrimActor,
    area: AreaEffect,
    amounts: list[int],
    options: TargetOptions,
    combat: CombatContext,
    roller: Roller,
) -> tuple[GrimActor, bool]:
    on = target.memoized(_switched_on, options)
    breakdown, saved = Breakdown((Term("rolled", sum(amounts)),)), False
    if save := area.save:
        saved = saving_throw(target, save.ability, save.dc, roller, options)
        roller.log("saves" if saved else "fails-save", who=target.name)
        evades = save.half and tables.SAVE_FOR[save.ability] == "reflex"
        if saved and (not save.half or (evades and on & {"evasion", "improved-evasion"})):
            amounts = [0] * len(amounts)
        elif saved or (evades and "improved-evasion" in on):
            amounts = damage_parts.halve(amounts)
        breakdown = breakdown.becomes(sum(amounts), "saved" if saved else "improved-evasion")
    if not area.parts:
        return target, saved
    types = tuple(part.type for part in area.parts)
    breakdown = mitigate(
        target, target.memoized(_mitigation, types, area.magic, on), amounts, breakdown, roller
    )
    if len(breakdown.terms) > 1:
        roller.log_breakdown(breakdown)
    return harm.suppress_regeneration(target, wounds.hurt(target, breakdown.total, roller), types), saved


def check(
    actor: GrimActor, asked: CheckRequest, options: TargetOptions, combat: CombatContext, roller: Roller
) -> GrimActor:
    if asked.kind == "save":
        success = saving_throw(actor, asked.ability, asked.dc, roller, options)
        term = tables.SAVE_FOR[asked.ability]
    else:
        bonus = actor.ability_check(asked.ability).plus(Term("situation", options.bonus))
        total = roller.check("check", actor.creature, bonus, note=harm.against(asked.dc)).total
        success, term = asked.dc is not None and roller.mark_result(total >= asked.dc), asked.ability
    harm.log_check(actor, asked, term, success, roller)
    return actor


def after_harm(before: GrimActor, after: GrimActor, combat: CombatContext, roller: Roller) -> GrimActor:
    """Concentration is a skill check here, and only while casting, so it is the GM's to ask for."""
    return after
