"""Saving throws and evasion."""

from gm_screen.domain.breakdown import Term
from gm_screen.domain.creature import Save
from gm_screen.domain.features.modifiers import Flag, Selector
from gm_screen.domain.roller import Roller
from gm_screen.rules.common import harm
from gm_screen.rules.common.saves import Evasion, Share, share_taken
from gm_screen.rules.features import modifiers
from gm_screen.rules.features.situation import about
from gm_screen.rules.grim import arithmetic, tables
from gm_screen.rules.grim.actor import GrimActor
from gm_screen.rules.requests import CombatContext, SaveRequest, TargetOptions

SWITCHES = ("evasion", "improved-evasion", "unarmoured", "unprotected")


def target_switches(target: GrimActor) -> dict[str, bool]:
    """Preset the switches. Evasion needs freedom to move, and no more than light armour."""
    is_light = target.armour is None or target.armour.weight == "light"
    nimble = is_light and not target.flag(Flag.HELPLESS)
    evades = {
        flag.value: nimble and bool(target.flag(flag)) for flag in (Flag.EVASION, Flag.IMPROVED_EVASION)
    }
    return dict.fromkeys(SWITCHES, False) | evades


def evasion(actor: GrimActor, options: TargetOptions) -> Evasion:
    on = options.switched_on(target_switches(actor))
    return Evasion.IMPROVED if "improved-evasion" in on else Evasion("evasion" in on)


def saves(actor: GrimActor, asked: SaveRequest, roller: Roller) -> bool:
    save = tables.SAVE_FOR[asked.ability]
    cover = Term("cover", tables.COVER[asked.options.cover] // 2 if save == "reflex" else 0)
    bonus = actor.memoized(GrimActor.save, save, asked.facts).plus(
        cover, Term("situation", asked.options.bonus)
    )
    roll = roller.check(
        "save",
        actor.creature,
        bonus,
        note=harm.saving(save, asked.dc),
        also=modifiers.extra_dice(actor, Selector.SAVE, about(tables.SAVES[save]).plus(*asked.facts)),
    )
    return asked.dc is not None and roller.mark_result(arithmetic.saves(roll.die, roll.total, asked.dc))


def saving_throw(
    actor: GrimActor, asked: SaveRequest, combat: CombatContext, roller: Roller
) -> tuple[GrimActor, bool]:
    return actor, saves(actor, asked, roller)


def share_of_hit(target: GrimActor, save: Save, roller: Roller) -> Share:
    """Roll the save against one part of an attack's damage."""
    saved = saves(target, SaveRequest(save.ability, save.dc), roller)
    return share_taken(save, saved, evasion(target, TargetOptions()))


def after_harm(before: GrimActor, after: GrimActor, combat: CombatContext, roller: Roller) -> GrimActor:
    """Change nothing: concentration is a skill check while casting, which is the GM's to ask for."""
    return after
