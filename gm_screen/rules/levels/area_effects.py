"""The damage of spells, breath and traps."""

from gm_screen.domain.breakdown import Breakdown
from gm_screen.domain.creature import Creature
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.modifiers import Flag
from gm_screen.domain.roller import Roller
from gm_screen.rules.common import damage_parts, harm, spells
from gm_screen.rules.common.saves import Share
from gm_screen.rules.levels import damage, wounds
from gm_screen.rules.levels.actor import LevelsActor
from gm_screen.rules.requests import AreaEffect, CasterStats, TargetOptions
from gm_screen.srd.spells import Spell


def casting(caster: LevelsActor, spell: Spell | None = None, *, ranged: bool = True) -> CasterStats:
    return CasterStats(caster.caster_level.total, caster.spell_dc, caster.spell_attack)


def roll_area_effect(source: Creature, area: AreaEffect, target: LevelsActor, roller: Roller) -> list[int]:
    """Roll an area's damage.

    The whole converts as one pool, and its successes are shared between the types.
    """
    if not area.parts:
        return []
    each = [part.dice for part in area.parts]
    whole = Dice(tuple(group for dice in each for group in dice.groups), sum(dice.modifier for dice in each))
    successes = roller.pool(area.roll, source, Breakdown.of(target.pool_from(whole)))
    return damage_parts.share(successes, [max(0, dice.lowest + dice.highest) for dice in each])


def _parts(target: LevelsActor, area: AreaEffect) -> tuple[damage.Part | None, ...]:
    """How the target takes each part; None for one to which it is immune."""
    return tuple(
        damage.part_of(target, spells.as_attack(area), Breakdown(), each.type) for each in area.parts
    )


def is_immune(target: LevelsActor, area: AreaEffect) -> bool:
    is_stopped = area.missiles and bool(target.flag(Flag.STOPS_MISSILES))
    return is_stopped or (bool(area.parts) and not any(target.memoized(_parts, area)))


def take_damage(
    target: LevelsActor,
    area: AreaEffect,
    rolled: list[int],
    share: Share,
    options: TargetOptions,
    roller: Roller,
) -> LevelsActor:
    typed = target.memoized(_parts, area)
    parts = [part for part in typed if part]
    rolled = [amount for amount, part in zip(rolled, typed, strict=True) if part]
    amounts = share.of(rolled)
    if share is not Share.NONE:
        damage.log_lessened(sum(rolled), sum(amounts), roller, evaded=share.is_evasion)
    lost = damage.levels_lost(target, parts, amounts, options.switched_on({}), roller)
    struck = wounds.wound(target, harm.spared(target, lost, area), roller, critical=False)
    return harm.note_types(target, struck, [part.type for part in parts])
