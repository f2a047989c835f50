"""Saving throws, evasion, Athletics and concentration."""

from functools import partial

from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.conditions import CONCENTRATING
from gm_screen.domain.creature import Save
from gm_screen.domain.features.modifiers import Flag, Mode, Selector
from gm_screen.domain.roller import Roller
from gm_screen.domain.rolls import Advantage
from gm_screen.rules.common import harm, skills
from gm_screen.rules.common.saves import Evasion, Share, share_taken
from gm_screen.rules.features import modifiers
from gm_screen.rules.features.modifiers import ExtraDice
from gm_screen.rules.features.situation import about
from gm_screen.rules.levels import defence, defence_ai, tables
from gm_screen.rules.levels.actor import LevelsActor
from gm_screen.rules.requests import IN_AN_ATTACK, CombatContext, SaveRequest, TargetOptions

SWITCHES = ("evasion", "advantage", "disadvantage", "unarmoured", "unsoaked")
_CONCENTRATION = ("concentration", "concentration-spend", "concentration-defence")


def target_switches(target: LevelsActor) -> dict[str, bool]:
    return dict.fromkeys(SWITCHES, False) | {"evasion": bool(target.flag(Flag.EVASION))}


def evasion(actor: LevelsActor, options: TargetOptions) -> Evasion:
    return Evasion.IMPROVED if "evasion" in options.switched_on(target_switches(actor)) else Evasion.NONE


def _with_switches(edge: Advantage, options: TargetOptions) -> Advantage:
    on = [name for name, is_on in options.switches.items() if is_on]
    return Advantage(
        (*edge.better, *(name for name in on if name == "advantage")),
        (*edge.worse, *(name for name in on if name in ("disadvantage", "head"))),
    )


def athletics(actor: LevelsActor, options: TargetOptions) -> tuple[Breakdown, Advantage]:
    found = skills.check(actor, "athletics")
    return found.bonus.plus(Term("situation", options.bonus)), _with_switches(found.edge, options)


def _save_figures(
    target: LevelsActor, ability: str, options: TargetOptions, facts: frozenset[str]
) -> tuple[Breakdown, Advantage, ExtraDice] | None:
    """The save's bonus, advantage and extra dice; None for a save that fails without a roll."""
    situation = about(ability).plus(*facts)
    if target.modifiers(Selector.SAVE, Mode.FAIL, situation):
        return None
    bonus = target.standing_save(ability).as_one(f"save_{ability}")
    bonus = bonus.plus(*modifiers.terms(target, Selector.SAVE, situation), Term("situation", options.bonus))
    if ability == "dex":
        shield = Term("shield", target.shield.dex_saves if target.shield else 0)
        bonus = bonus.plus(
            max(shield, Term("cover", tables.COVER[options.cover]), key=lambda term: term.value)
        )
    edge = _with_switches(target.advantage(Selector.SAVE, situation), options)
    return bonus, edge, modifiers.extra_dice(target, Selector.SAVE, situation)


def saving_throw(
    actor: LevelsActor, asked: SaveRequest, combat: CombatContext, roller: Roller
) -> tuple[LevelsActor, bool]:
    if (figures := actor.memoized(_save_figures, asked.ability, asked.options, asked.facts)) is None:
        roller.last_total = None
        return actor, False
    dc, note = asked.dc, harm.saving(asked.ability, asked.dc)
    bonus, edge, extra = figures
    total = roller.check(asked.rolls[0], actor.creature, bonus, edge, note, extra).total
    if dc is None or roller.mark_result(total >= dc):
        return actor, dc is not None
    advise = partial(defence_ai.dice_for_save, dc - total, actor.health <= actor.serious_levels.total + 1)
    so_far = Breakdown.of(Term("as-before", total))
    actor, raised = defence.spend_defence_dice(actor, so_far, advise, asked.rolls[1:], combat, roller)
    roller.last_total = raised
    return actor, raised != total and roller.mark_result(raised >= dc)


def share_of_hit(
    target: LevelsActor, save: Save, cover: str, combat: CombatContext, roller: Roller
) -> tuple[LevelsActor, Share]:
    """Roll the save against one part of an attack's damage."""
    options = TargetOptions(cover)
    target, saved = saving_throw(
        target, SaveRequest(save.ability, save.dc, options, IN_AN_ATTACK), combat, roller
    )
    return target, share_taken(save, saved, evasion(target, options))


def after_harm(before: LevelsActor, after: LevelsActor, combat: CombatContext, roller: Roller) -> LevelsActor:
    """Roll to keep concentration."""
    lost = harm.harm_taken(before, after)
    if not (lost and after.has(CONCENTRATING) and after.acts):
        return after
    options = TargetOptions(switches={"head": "head" in after.injuries})
    asked = SaveRequest("con", max(tables.CONCENTRATION_DC, lost // 2), options, _CONCENTRATION)
    after, holds = saving_throw(after, asked, combat, roller)
    roller.log("keeps-concentration" if holds else "loses-concentration", who=after.name)
    return after if holds else after.without(CONCENTRATING)
