"""Spells, breath and traps, and lone saves and checks."""

from gm_screen.domain.creature import Creature, Extra
from gm_screen.domain.dice import Dice
from gm_screen.domain.phrase import phrase
from gm_screen.domain.play import Play
from gm_screen.domain.working import Sum, Term
from gm_screen.reference.edition import Spell
from gm_screen.rules import effects, portions, spells
from gm_screen.rules.grim import harm, tables
from gm_screen.rules.grim.body import GrimBody
from gm_screen.rules.grim.damage import Mitigation, mitigate
from gm_screen.rules.grim.saves import saving_throw
from gm_screen.rules.requests import Burst, Casting, Scene, Stance, Trial

SWITCHES = ("evasion", "improved-evasion", "unarmoured", "unprotected")


def casting(caster: GrimBody, spell: Spell) -> Casting:
    # Someone who is no caster uses a wand or scroll, made at the lowest level that can.
    level = caster.caster_level.total or max(1, 2 * spell.level - 1)
    aim = caster.ability("str" if spell.delivery == "touch" else "dex")
    return Casting(
        level,
        caster.standing("spell_dc", Term("base", 10), Term("slot", spell.level), caster.casting_ability()),
        caster.standing(
            "spell_attack", Term("base_attack", caster.base_attack.total), aim, caster.size_modifier
        ),
    )


def stance_switches(target: GrimBody) -> dict[str, bool]:
    """Evasion needs freedom to move, and no more than light armour."""
    nimble = not target.guard_lost_to("helpless") and (
        target.armour is None or target.armour.weight == "light"
    )
    return {name: nimble and name in target.sheet.traits for name in SWITCHES}


def roll_burst(roller: Creature, burst: Burst, target: GrimBody, play: Play) -> list[int]:
    amounts: list[int] = []
    for part in burst.parts:
        dice, modifier = part.dice.split()
        note = phrase("of-type", term=part.type) if part.type else None
        bonus = Sum.of(Term("bonus", modifier))
        amounts.append(max(0, play.roll("extra" if amounts else "damage", roller, dice, bonus, note).total))
    return amounts


def _switched_on(target: GrimBody, stance: Stance) -> frozenset[str]:
    return frozenset(name for name, is_on in {**stance_switches(target), **stance.switches}.items() if is_on)


def _mitigation(target: GrimBody, types: tuple[str, ...], magic: bool, on: frozenset[str]) -> Mitigation:
    blow = spells.conjured("", Extra(Dice(), types[0]), Sum(), magic=magic)
    return Mitigation(target, blow, types, on)


def suffer(
    target: GrimBody, burst: Burst, amounts: list[int], stance: Stance, scene: Scene, play: Play
) -> tuple[GrimBody, bool]:
    on = target.worked_out(_switched_on, stance)
    working, saved = Sum((Term("rolled", sum(amounts)),)), False
    if save := burst.save:
        saved = saving_throw(target, save.ability, save.dc, play, stance)
        play.tell("saves" if saved else "fails-save", who=target.name)
        evades = save.half and tables.SAVE_FOR[save.ability] == "reflex"
        if saved and (not save.half or (evades and on & {"evasion", "improved-evasion"})):
            amounts = [0] * len(amounts)
        elif saved or (evades and "improved-evasion" in on):
            amounts = portions.halve(amounts)
        working = working.becomes(sum(amounts), "saved" if saved else "improved-evasion")
    if not burst.parts:
        return target, saved
    types = tuple(part.type for part in burst.parts)
    working = mitigate(target, target.worked_out(_mitigation, types, burst.magic, on), amounts, working, play)
    if len(working.terms) > 1:
        play.tell_working(working)
    return effects.scorch(target, harm.hurt(target, working.total, play), types), saved


def trial(body: GrimBody, asked: Trial, stance: Stance, scene: Scene, play: Play) -> GrimBody:
    if asked.kind == "save":
        success = saving_throw(body, asked.ability, asked.dc, play, stance)
        term = tables.SAVE_FOR[asked.ability]
    else:
        bonus = body.ability_check(asked.ability).plus(Term("situation", stance.bonus))
        total = play.check("check", body.creature, bonus, note=effects.against(asked.dc)).total
        success, term = asked.dc is not None and play.judge(total >= asked.dc), asked.ability
    effects.tell_trial(body, asked, term, success, play)
    return body


def after_harm(before: GrimBody, after: GrimBody, scene: Scene, play: Play) -> GrimBody:
    """Concentration is a skill check here, and only while casting, so it is the GM's to ask for."""
    return after
