"""What bless, rage and the GM's own conditions add, under either rule set."""

from dataclasses import replace

from gm_screen.domain.conditions import Boon, Condition
from gm_screen.domain.creature import Extra
from gm_screen.domain.dice import Dice
from gm_screen.domain.phrase import phrase
from gm_screen.domain.play import Play
from gm_screen.domain.working import Term
from gm_screen.reference.edition import Edition
from gm_screen.rules.body import Body
from gm_screen.rules.views import ReadyAttack


def ready_made(edition: Edition, boon_id: str, **adds: int) -> Condition:
    """`adds` replaces a figure that depends on the creature."""
    listed = edition.boons[boon_id]
    own = {target.replace("_", "-"): Dice(modifier=amount) for target, amount in adds.items()}
    usual = {target: Dice.parse(amount) for target, amount in listed.adds.items()}
    return Condition(boon_id, listed.rounds, boon=Boon(usual | own, listed.perks))


def rolled(body: Body, target: str, play: Play) -> list[Term]:
    """The dice that add to a figure for which the creature makes no roll of its own."""
    terms = []
    for code, dice in body.boon_dice(target):
        sign = -1 if dice.highest < 0 else 1
        terms.append(
            Term(
                code,
                sign
                * play.roll("boon", body.creature, dice.times(sign), note=phrase("of-type", term=code)).total,
            )
        )
    return terms


def empowered(attacker: Body, attack: ReadyAttack) -> ReadyAttack:
    """A weapon's attack, with what the attacker's conditions add to its damage."""
    targets = ("damage",) if attack.ranged else ("damage", "melee-damage")
    extras = tuple(Extra(dice) for _code, dice in attacker.boon_dice(*targets))
    return replace(
        attack,
        modifier=attack.modifier.plus(*attacker.boon_terms(*targets)),
        extras=(*attack.extras, *extras),
    )
