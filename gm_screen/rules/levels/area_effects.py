"""Spells, breath and traps, lone saves and checks, and concentration."""

from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.conditions import CONCENTRATING
from gm_screen.domain.creature import Creature
from gm_screen.domain.dice import Dice
from gm_screen.domain.roller import Roller
from gm_screen.rules.common import damage_parts, harm, spells
from gm_screen.rules.levels import damage, defence, tables, wounds
from gm_screen.rules.levels.actor import LevelsActor
from gm_screen.rules.requests import AreaEffect, CasterStats, CheckRequest, CombatContext, TargetOptions
from gm_screen.srd.edition import Spell

SWITCHES = ("evasion", "advantage", "disadvantage", "unarmoured", "unsoaked")


def casting(caster: LevelsActor, spell: Spell) -> CasterStats:
    return CasterStats(caster.caster_level.total, caster.spell_dc, caster.spell_attack)


def target_switches(target: LevelsActor) -> dict[str, bool]:
    return {name: name in target.sheet.traits for name in SWITCHES}


def roll_area_effect(source: Creature, area: AreaEffect, target: LevelsActor, roller: Roller) -> list[int]:
    """The whole converts as one pool, and its successes are shared between the types."""
    if not area.parts:
        return []
    each = [part.dice for part in area.parts]
    whole = Dice(tuple(group for dice in each for group in dice.groups), sum(dice.modifier for dice in each))
    successes = roller.pool("damage", source, Breakdown.of(target.pool_from(whole)))
    return damage_parts.share(successes, [max(0, dice.lowest + dice.highest) for dice in each])


def _exposure(
    target: LevelsActor, area: AreaEffect, options: TargetOptions
) -> tuple[frozenset[str], tuple[damage.Part | None, ...]]:
    """The switches that are on, and how the target takes each part."""
    on = frozenset(name for name, is_on in {**target_switches(target), **options.switches}.items() if is_on)
    request = spells.spell_attack("", area.parts[0], Breakdown(), magic=area.magic) if area.parts else None
    return on, tuple(
        damage.part_of(target, request, Breakdown(), part.type) for part in area.parts if request
    )


def apply_area_effect(
    target: LevelsActor,
    area: AreaEffect,
    amounts: list[int],
    options: TargetOptions,
    combat: CombatContext,
    roller: Roller,
) -> tuple[LevelsActor, bool]:
    on, typed = target.memoized(_exposure, area, options)
    if typed and not any(typed):
        roller.log("is-immune", who=target.name)
        return target, True
    parts = [part for part in typed if part]
    amounts = [amount for amount, part in zip(amounts, typed, strict=True) if part]
    saved = False
    if save := area.save:
        target, saved = defence.saving_throw(
            target, save.ability, save.dc, options, combat, roller, ("save", "spend", "defence")
        )
        roller.log("saves" if saved else "fails-save", who=target.name)
        evades = save.half and save.ability == "dex" and "evasion" in on
        before = sum(amounts)
        if saved and (evades or not save.half):
            amounts = [0] * len(amounts)
        elif saved or evades:
            amounts = damage_parts.halve(amounts)
        if save.half:
            damage.log_lessened(before, sum(amounts), roller, evaded=evades)
    if not parts:
        return target, saved
    struck = wounds.wound(
        target, damage.levels_lost(target, parts, amounts, on, roller), roller, critical=False
    )
    return harm.suppress_regeneration(target, struck, [part.type for part in parts]), saved


def check(
    actor: LevelsActor, asked: CheckRequest, options: TargetOptions, combat: CombatContext, roller: Roller
) -> LevelsActor:
    if asked.kind == "save":
        actor, success = defence.saving_throw(
            actor, asked.ability, asked.dc, options, combat, roller, ("save", "spend", "defence")
        )
    else:
        bonus = Breakdown.of(actor.ability(asked.ability), Term("situation", options.bonus))
        edge = defence.with_switches(actor.check_advantage(asked.ability), options)
        total = roller.check("check", actor.creature, bonus, edge, harm.against(asked.dc)).total
        success = asked.dc is not None and roller.mark_result(total >= asked.dc)
    harm.log_check(actor, asked, asked.ability, success, roller)
    return actor


def after_harm(before: LevelsActor, after: LevelsActor, combat: CombatContext, roller: Roller) -> LevelsActor:
    lost = harm.harm_taken(before, after)
    if not (lost and after.has(CONCENTRATING) and after.acts):
        return after
    options = TargetOptions(switches={"head": "head" in after.injuries})
    rolls = ("concentration", "concentration-spend", "concentration-defence")
    after, holds = defence.saving_throw(
        after, "con", max(tables.CONCENTRATION_DC, lost // 2), options, combat, roller, rolls
    )
    roller.log("keeps-concentration" if holds else "loses-concentration", who=after.name)
    return after if holds else after.without(CONCENTRATING)
