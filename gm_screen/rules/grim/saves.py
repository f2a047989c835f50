"""Saving throws."""

from gm_screen.domain.breakdown import Term
from gm_screen.domain.roller import Roller
from gm_screen.rules.common import harm
from gm_screen.rules.grim import arithmetic, tables
from gm_screen.rules.grim.actor import GrimActor
from gm_screen.rules.requests import TargetOptions

_IN_THE_OPEN = TargetOptions()


def saving_throw(
    actor: GrimActor, ability: str, dc: int | None, roller: Roller, options: TargetOptions = _IN_THE_OPEN
) -> bool:
    save = tables.SAVE_FOR[ability]
    cover = Term("cover", tables.COVER[options.cover] // 2 if save == "reflex" else 0)
    bonus = actor.save(save).plus(cover, Term("situation", options.bonus))
    roll = roller.check(
        "save", actor.creature, bonus, note=harm.saving(save, dc), also=actor.boon_dice("save")
    )
    return dc is not None and roller.mark_result(arithmetic.saves(roll.die, roll.total, dc))
