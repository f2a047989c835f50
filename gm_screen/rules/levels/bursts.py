"""Spells, breath and traps, lone saves and checks, and concentration."""

from gm_screen.domain.conditions import CONCENTRATING
from gm_screen.domain.creature import Creature
from gm_screen.domain.dice import Dice
from gm_screen.domain.play import Play
from gm_screen.domain.working import Sum, Term
from gm_screen.reference.edition import Spell
from gm_screen.rules import effects, portions, spells
from gm_screen.rules.levels import damage, defence, harm, tables
from gm_screen.rules.levels.body import LevelsBody
from gm_screen.rules.requests import Burst, Casting, Scene, Stance, Trial

SWITCHES = ("evasion", "advantage", "disadvantage", "unarmoured", "unsoaked")


def casting(caster: LevelsBody, spell: Spell) -> Casting:
    return Casting(caster.level, caster.spell_dc, caster.spell_attack)


def stance_switches(target: LevelsBody) -> dict[str, bool]:
    return {name: name in target.sheet.traits for name in SWITCHES}


def roll_burst(roller: Creature, burst: Burst, target: LevelsBody, play: Play) -> list[int]:
    """The whole converts as one pool, and its successes are shared between the types."""
    if not burst.parts:
        return []
    each = [part.dice for part in burst.parts]
    whole = Dice(tuple(group for dice in each for group in dice.groups), sum(dice.modifier for dice in each))
    successes = play.pool("damage", roller, Sum.of(target.pool_from(whole)))
    return portions.share(successes, [max(0, dice.lowest + dice.highest) for dice in each])


def _exposure(
    target: LevelsBody, burst: Burst, stance: Stance
) -> tuple[frozenset[str], tuple[damage.Part | None, ...]]:
    """The switches that are on, and how the target takes each part."""
    on = frozenset(name for name, is_on in {**stance_switches(target), **stance.switches}.items() if is_on)
    blow = spells.conjured("", burst.parts[0], Sum(), magic=burst.magic) if burst.parts else None
    return on, tuple(damage.part_of(target, blow, Sum(), part.type) for part in burst.parts if blow)


def suffer(
    target: LevelsBody, burst: Burst, amounts: list[int], stance: Stance, scene: Scene, play: Play
) -> tuple[LevelsBody, bool]:
    on, typed = target.worked_out(_exposure, burst, stance)
    if typed and not any(typed):
        play.tell("is-immune", who=target.name)
        return target, True
    parts = [part for part in typed if part]
    amounts = [amount for amount, part in zip(amounts, typed, strict=True) if part]
    saved = False
    if save := burst.save:
        target, saved = defence.saving_throw(
            target, save.ability, save.dc, stance, scene, play, ("save", "spend", "defence")
        )
        play.tell("saves" if saved else "fails-save", who=target.name)
        evades = save.half and save.ability == "dex" and "evasion" in on
        before = sum(amounts)
        if saved and (evades or not save.half):
            amounts = [0] * len(amounts)
        elif saved or evades:
            amounts = portions.halve(amounts)
        if save.half:
            damage.tell_lessened(before, sum(amounts), play, evaded=evades)
    if not parts:
        return target, saved
    struck = harm.wound(target, damage.levels_lost(target, parts, amounts, on, play), play, critical=False)
    return effects.scorch(target, struck, [part.type for part in parts]), saved


def trial(body: LevelsBody, asked: Trial, stance: Stance, scene: Scene, play: Play) -> LevelsBody:
    if asked.kind == "save":
        body, success = defence.saving_throw(
            body, asked.ability, asked.dc, stance, scene, play, ("save", "spend", "defence")
        )
    else:
        bonus = Sum.of(body.ability(asked.ability), Term("situation", stance.bonus))
        edge = defence.with_switches(body.check_edge(asked.ability), stance)
        total = play.check("check", body.creature, bonus, edge, effects.against(asked.dc)).total
        success = asked.dc is not None and play.judge(total >= asked.dc)
    effects.tell_trial(body, asked, asked.ability, success, play)
    return body


def after_harm(before: LevelsBody, after: LevelsBody, scene: Scene, play: Play) -> LevelsBody:
    lost = effects.harm_taken(before, after)
    if not (lost and after.has(CONCENTRATING) and after.acts):
        return after
    stance = Stance(switches={"head": "head" in after.injuries})
    rolls = ("concentration", "concentration-spend", "concentration-defence")
    after, holds = defence.saving_throw(
        after, "con", max(tables.CONCENTRATION_DC, lost // 2), stance, scene, play, rolls
    )
    play.tell("keeps-concentration" if holds else "loses-concentration", who=after.name)
    return after if holds else after.without(CONCENTRATING)
