"""Saving throws."""

from gm_screen.domain.play import Play
from gm_screen.domain.working import Term
from gm_screen.rules import effects
from gm_screen.rules.grim import arithmetic, tables
from gm_screen.rules.grim.body import GrimBody
from gm_screen.rules.requests import Stance

_IN_THE_OPEN = Stance()


def saving_throw(
    body: GrimBody, ability: str, dc: int | None, play: Play, stance: Stance = _IN_THE_OPEN
) -> bool:
    save = tables.SAVE_FOR[ability]
    cover = Term("cover", tables.COVER[stance.cover] // 2 if save == "reflex" else 0)
    bonus = body.save(save).plus(cover, Term("situation", stance.bonus))
    roll = play.check(
        "save", body.creature, bonus, note=effects.saving(save, dc), also=body.boon_dice("save")
    )
    return dc is not None and play.judge(arithmetic.saves(roll.die, roll.total, dc))
