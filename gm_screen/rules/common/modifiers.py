"""What bless, rage and the GM's own conditions add, under either rule set."""

from dataclasses import replace

from gm_screen.domain.breakdown import Term
from gm_screen.domain.conditions import Boon, Condition
from gm_screen.domain.creature import DamagePart
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import message
from gm_screen.domain.roller import Roller
from gm_screen.rules.actor import Actor
from gm_screen.rules.views import ResolvedAttack
from gm_screen.srd.edition import Edition


def ready_made(edition: Edition, boon_id: str, **adds: int) -> Condition:
    """`adds` replaces a figure that depends on the creature."""
    listed = edition.boons[boon_id]
    own = {target.replace("_", "-"): Dice(modifier=amount) for target, amount in adds.items()}
    usual = {target: Dice.parse(amount) for target, amount in listed.adds.items()}
    return Condition(boon_id, listed.rounds, boon=Boon(usual | own, listed.perks))


def rolled(actor: Actor, target: str, roller: Roller) -> list[Term]:
    """The dice that add to a figure for which the creature makes no roll of its own."""
    terms = []
    for code, dice in actor.boon_dice(target):
        sign = -1 if dice.highest < 0 else 1
        terms.append(
            Term(
                code,
                sign
                * roller.roll(
                    "boon", actor.creature, dice.times(sign), note=message("of-type", term=code)
                ).total,
            )
        )
    return terms


def empowered(attacker: Actor, attack: ResolvedAttack) -> ResolvedAttack:
    """A weapon's attack, with what the attacker's conditions add to its damage."""
    targets = ("damage",) if attack.ranged else ("damage", "melee-damage")
    extras = tuple(DamagePart(dice) for _code, dice in attacker.boon_dice(*targets))
    return replace(
        attack,
        modifier=attack.modifier.plus(*attacker.boon_terms(*targets)),
        extras=(*attack.extras, *extras),
    )
