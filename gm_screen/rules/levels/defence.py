"""The defender's side: AC against a given blow, defence dice, and saves."""

from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Refusal, message
from gm_screen.domain.roller import Roller
from gm_screen.domain.rolls import Advantage
from gm_screen.rules.common import harm
from gm_screen.rules.levels import arithmetic, tables
from gm_screen.rules.levels.actor import LevelsActor
from gm_screen.rules.requests import CombatContext, TargetOptions


def ac_against(target: LevelsActor, cover: str, *, ranged: bool, past_shield: bool) -> Breakdown:
    """Shield and cover never add: the higher counts."""
    breakdown = target.ac(ranged=ranged)
    shield = target.shield_bonus(ranged=ranged)
    if past_shield and target.shield and target.shield.flimsy:
        breakdown, shield = breakdown.without("past-shield", "shield"), 0
    if tables.COVER[cover] > shield:
        return breakdown.without("not-highest", "shield").plus(Term("cover", tables.COVER[cover]))
    return breakdown.plus(Term("cover", tables.COVER[cover], "not-highest"))


def spend_defence_dice(
    target: LevelsActor,
    figure: Breakdown,
    needed: int | None,
    rolls: tuple[str, ...],
    combat: CombatContext,
    roller: Roller,
    offers: tuple[str, ...] = (),
) -> tuple[LevelsActor, int]:
    """Offer the defence dice to raise an AC or a save to what is `needed`, if anything would do.

    `rolls` names the choice and the roll.
    """
    sides = target.defence_die.total
    most = target.spendable(in_fight=combat.in_fight)
    if not target.acts:
        note = message("cannot-defend")
    elif combat.in_fight:
        this_round = max(0, target.defence_dice_a_round - target.state.spent_this_round)
        note = message("dice-left-in-round", n=target.defence_dice, more=min(this_round, target.defence_dice))
    else:
        note = message("dice-left", n=target.defence_dice)
    advice = None
    if target.creature.defends_itself:
        desperate = target.health <= target.serious_levels.total + 1
        advice = (
            0
            if needed is None
            else arithmetic.dice_worth_spending(needed - figure.total, sides, most, desperate=desperate)
        )
    count = roller.choose(rolls[0], target.creature, Dice.of(most, sides), note, advice, offers)
    if not count:
        return target, figure.total
    raised = roller.roll(rolls[1], target.creature, Dice.of(count, sides), figure).total
    if raised < figure.total:
        raise Refusal("defence-total-too-low", value=raised, n=figure.total)
    roller.log("spends-defence-dice", who=target.name, n=count)
    spent = target.state.defence_dice_spent + count
    this_round = target.state.spent_this_round + count if combat.in_fight else 0
    return target.with_state(defence_dice_spent=spent, spent_this_round=this_round), raised


def with_switches(edge: Advantage, options: TargetOptions) -> Advantage:
    on = [name for name, is_on in options.switches.items() if is_on]
    return Advantage(
        (*edge.better, *(name for name in on if name == "advantage")),
        (*edge.worse, *(name for name in on if name in ("disadvantage", "head"))),
    )


def _save_figures(
    target: LevelsActor, ability: str, options: TargetOptions
) -> tuple[Breakdown, Advantage] | None:
    """None for a save that fails without a roll."""
    if ability in ("str", "dex") and any(each.fails_body_saves for _, each in target.afflictions()):
        return None
    bonus = (
        target.standing_save(ability)
        .as_one(f"save_{ability}")
        .plus(*target.boon_terms("save"), Term("situation", options.bonus))
    )
    if ability == "dex":
        shield = Term("shield", target.shield.dex_saves if target.shield else 0)
        bonus = bonus.plus(
            max(shield, Term("cover", tables.COVER[options.cover]), key=lambda term: term.value)
        )
    better = target.perks(f"{ability}-advantage", f"{ability}-save-advantage")
    return bonus, with_switches(Advantage(better, target.hindrances("save", f"{ability}-save")), options)


def saving_throw(
    target: LevelsActor,
    ability: str,
    dc: int | None,
    options: TargetOptions,
    combat: CombatContext,
    roller: Roller,
    rolls: tuple[str, str, str],
) -> tuple[LevelsActor, bool]:
    """`rolls` names the save, the choice of defence dice, and their roll."""
    if (figures := target.memoized(_save_figures, ability, options)) is None:
        roller.last_total = None
        return target, False
    bonus, edge = figures
    total = roller.check(
        rolls[0], target.creature, bonus, edge, harm.saving(ability, dc), target.boon_dice("save")
    ).total
    if dc is None or roller.mark_result(total >= dc):
        return target, dc is not None
    target, raised = spend_defence_dice(
        target, Breakdown.of(Term("as-before", total)), dc, rolls[1:], combat, roller
    )
    roller.last_total = raised
    return target, raised != total and roller.mark_result(raised >= dc)
