"""The defender's side: AC against a given blow, defence dice, and saves."""

from gm_screen.domain.dice import Dice
from gm_screen.domain.phrase import Refusal, phrase
from gm_screen.domain.play import Play
from gm_screen.domain.rolls import Edge
from gm_screen.domain.working import Sum, Term
from gm_screen.rules import effects
from gm_screen.rules.levels import arithmetic, tables
from gm_screen.rules.levels.body import LevelsBody
from gm_screen.rules.requests import Scene, Stance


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
    target: LevelsBody,
    figure: Sum,
    needed: int | None,
    rolls: tuple[str, ...],
    scene: Scene,
    play: Play,
    offers: tuple[str, ...] = (),
) -> tuple[LevelsBody, int]:
    """Offer the defence dice to raise an AC or a save to what is `needed`, if anything would do.

    `rolls` names the choice and the roll.
    """
    sides = target.defence_die.total
    most = target.spendable(in_fight=scene.in_fight)
    if not target.acts:
        note = phrase("cannot-defend")
    elif scene.in_fight:
        this_round = max(0, target.defence_dice_a_round - target.state.spent_this_round)
        note = phrase("dice-left-in-round", n=target.defence_dice, more=min(this_round, target.defence_dice))
    else:
        note = phrase("dice-left", n=target.defence_dice)
    advice = None
    if target.creature.defends_itself:
        desperate = target.health <= target.serious_levels.total + 1
        advice = (
            0
            if needed is None
            else arithmetic.dice_worth_spending(needed - figure.total, sides, most, desperate=desperate)
        )
    count = play.choose(rolls[0], target.creature, Dice.of(most, sides), note, advice, offers)
    if not count:
        return target, figure.total
    raised = play.roll(rolls[1], target.creature, Dice.of(count, sides), figure).total
    if raised < figure.total:
        raise Refusal("defence-total-too-low", value=raised, n=figure.total)
    play.tell("spends-defence-dice", who=target.name, n=count)
    spent = target.state.defence_dice_spent + count
    this_round = target.state.spent_this_round + count if scene.in_fight else 0
    return target.but(defence_dice_spent=spent, spent_this_round=this_round), raised


def with_switches(edge: Edge, stance: Stance) -> Edge:
    on = [name for name, is_on in stance.switches.items() if is_on]
    return Edge(
        (*edge.better, *(name for name in on if name == "advantage")),
        (*edge.worse, *(name for name in on if name in ("disadvantage", "head"))),
    )


def _save_figures(target: LevelsBody, ability: str, stance: Stance) -> tuple[Sum, Edge] | None:
    """None for a save that fails without a roll."""
    if ability in ("str", "dex") and any(each.fails_body_saves for _, each in target.afflictions()):
        return None
    bonus = (
        target.standing_save(ability)
        .as_one(f"save_{ability}")
        .plus(*target.boon_terms("save"), Term("situation", stance.bonus))
    )
    if ability == "dex":
        shield = Term("shield", target.shield.dex_saves if target.shield else 0)
        bonus = bonus.plus(
            max(shield, Term("cover", tables.COVER[stance.cover]), key=lambda term: term.value)
        )
    better = target.perks(f"{ability}-advantage", f"{ability}-save-advantage")
    return bonus, with_switches(Edge(better, target.hindrances("save", f"{ability}-save")), stance)


def saving_throw(
    target: LevelsBody,
    ability: str,
    dc: int | None,
    stance: Stance,
    scene: Scene,
    play: Play,
    rolls: tuple[str, str, str],
) -> tuple[LevelsBody, bool]:
    """`rolls` names the save, the choice of defence dice, and their roll."""
    if (figures := target.worked_out(_save_figures, ability, stance)) is None:
        play.last_total = None
        return target, False
    bonus, edge = figures
    total = play.check(
        rolls[0], target.creature, bonus, edge, effects.saving(ability, dc), target.boon_dice("save")
    ).total
    if dc is None or play.judge(total >= dc):
        return target, dc is not None
    target, raised = spend_defence_dice(target, Sum.of(Term("as-before", total)), dc, rolls[1:], scene, play)
    play.last_total = raised
    return target, raised != total and play.judge(raised >= dc)
