"""The defender's side: AC against a given blow, defence dice, and saves."""

from gm_screen.domain.creature import Save
from gm_screen.domain.dice import Dice
from gm_screen.domain.phrase import Refusal, phrase
from gm_screen.domain.play import Play
from gm_screen.domain.rolls import Edge
from gm_screen.domain.working import Sum, Term
from gm_screen.rules.levels import tables
from gm_screen.rules.levels.body import LevelsBody
from gm_screen.rules.requests import Scene


def ac_against(target: LevelsBody, cover: str, *, ranged: bool, past_shield: bool) -> Sum:
    """Shield and cover never add: the higher counts."""
    working = target.ac(ranged=ranged)
    shield = target.shield_bonus(ranged=ranged)
    if past_shield and target.shield and target.shield.flimsy:
        working, shield = working.without("past-shield", "shield"), 0
    if tables.COVER[cover] > shield:
        return working.without("not-highest", "shield").plus(Term("cover", tables.COVER[cover]))
    return working.plus(Term("cover", tables.COVER[cover], "not-highest"))


def spend_defence_dice(
    target: LevelsBody, figure: Sum, rolls: tuple[str, str], scene: Scene, play: Play
) -> tuple[LevelsBody, int]:
    """Offer the defence dice to raise an AC or a save. `rolls` names the choice and the roll."""
    sides = target.defence_die.total
    most = target.spendable(in_fight=scene.in_fight)
    if not target.acts:
        note = phrase("cannot-defend")
    elif scene.in_fight:
        this_round = max(0, target.defence_dice_a_round - target.state.spent_this_round)
        note = phrase("dice-left-in-round", n=target.defence_dice, more=min(this_round, target.defence_dice))
    else:
        note = phrase("dice-left", n=target.defence_dice)
    count = play.choose(rolls[0], target.creature, Dice.of(most, sides), note)
    if not count:
        return target, figure.total
    raised = play.roll(rolls[1], target.creature, Dice.of(count, sides), figure).total
    if raised < figure.total:
        raise Refusal("defence-total-too-low", value=raised, n=figure.total)
    play.tell("spends-defence-dice", who=target.name, n=count)
    spent = target.state.defence_dice_spent + count
    this_round = target.state.spent_this_round + count if scene.in_fight else 0
    return target.but(defence_dice_spent=spent, spent_this_round=this_round), raised


def saving_throw(
    target: LevelsBody, save: Save, cover: str, scene: Scene, play: Play
) -> tuple[LevelsBody, bool]:
    if save.ability in ("str", "dex") and any(each.fails_body_saves for _, each in target.afflictions()):
        return target, False
    bonus = target.standing_save(save.ability).as_one(f"save_{save.ability}")
    if save.ability == "dex":
        shield = Term("shield", target.shield.dex_saves if target.shield else 0)
        bonus = bonus.plus(max(shield, Term("cover", tables.COVER[cover]), key=lambda term: term.value))
    edge = Edge(worse=target.hindrances("save", f"{save.ability}-save"))
    total = play.check("save", target.creature, bonus, edge, phrase("against-dc", dc=save.dc)).total
    if play.judge(total >= save.dc):
        return target, True
    so_far = Sum.of(Term("as-before", total))
    target, raised = spend_defence_dice(target, so_far, ("save-spend", "save-defence"), scene, play)
    return target, raised != total and play.judge(raised >= save.dc)
