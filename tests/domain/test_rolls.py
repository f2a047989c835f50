"""Where the answers to rolls come from, and which answers are accepted."""

from random import Random

import pytest

from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.creature import FOES, PARTY, Creature
from gm_screen.domain.dice import D20, Dice
from gm_screen.domain.messages import Refusal
from gm_screen.domain.roller import Roller
from gm_screen.domain.rolls import Advantage, Answer, InteractiveDice, Roll, RollKind, RollPending, TypedDice
from gm_screen.domain.structs import replace

HERO, ORC = Creature("Hero", 1, PARTY), Creature("Orc", 2, FOES)
FIVE = Breakdown.of(Term("base", 5))


class Loaded(Random):
    def __init__(self, faces):
        super().__init__()
        self._faces = iter(faces)

    def randint(self, low, high):
        return next(self._faces)


def typed(answer):
    return Roller(TypedDice(Random(1), {("roll", None): answer}))


@pytest.mark.parametrize(
    ("edge", "kept"),
    [
        (Advantage(), 8),
        (Advantage(("a",)), 15),
        (Advantage((), ("b",)), 8),
        (Advantage(("a", "c"), ("b",)), 8),
    ],
)
def test_advantage_keeps_the_higher_die_and_any_disadvantage_cancels_it(edge, kept):
    assert Roll("attack", "Orc", 2, RollKind.CHECK, D20, edge=edge).throw(Loaded([8, 15])) == kept


def test_disadvantage_keeps_the_lower_die():
    assert (
        Roll("attack", "Orc", 2, RollKind.CHECK, D20, edge=Advantage((), ("b",))).throw(Loaded([15, 8])) == 8
    )


def test_a_success_is_a_four_or_more():
    assert (
        Roller(TypedDice(Loaded([1, 2, 3, 4, 5, 6]))).pool("damage", ORC, Breakdown.of(Term("base", 6))) == 3
    )


@pytest.mark.parametrize(
    ("answer", "die", "total"), [(Answer(12), 12, 17), (Answer(total=30), None, 30), (Answer(20, 22), 20, 22)]
)
def test_a_die_takes_our_bonus_and_a_total_stands_as_called(answer, die, total):
    step = typed(answer).check("roll", HERO, FIVE)
    assert (step.die, step.total, step.typed) == (die, total, True)


@pytest.mark.parametrize("die", [1, 13])
def test_a_sum_that_the_dice_cannot_show_is_refused(die):
    with pytest.raises(Refusal, match="dice-cannot-show"):
        typed(Answer(die)).roll("roll", HERO, Dice.of(2, 6))


def test_a_pools_total_is_its_successes_and_has_the_same_bounds():
    assert typed(Answer(total=5)).pool("roll", HERO, FIVE) == 5
    with pytest.raises(Refusal, match="pool-cannot-show"):
        typed(Answer(total=6)).pool("roll", HERO, FIVE)


def test_an_answer_for_one_creature_comes_before_one_for_any():
    roller = Roller(TypedDice(Random(1), {("save", None): Answer(3), ("save", ORC.id): Answer(18)}))
    assert [roller.check("save", who, Breakdown()).die for who in (HERO, ORC)] == [3, 18]


def test_the_table_waits_for_a_player_until_the_roll_is_typed_or_released():
    dice = InteractiveDice(Loaded([9]))
    with pytest.raises(RollPending) as waiting:
        Roller(dice).check("attack", HERO, FIVE)
    dice.release(waiting.value.roll)
    assert Roller(dice).check("attack", HERO, FIVE).die == 9
    dice.typed[waiting.value.roll.key] = Answer(2)
    assert Roller(dice).check("attack", HERO, FIVE).die == 2


def test_the_table_rolls_at_once_for_whoever_has_no_dice_of_their_own():
    roller = Roller(InteractiveDice(Loaded([9, 4])))
    assert [roller.check("attack", who, FIVE).die for who in (ORC, replace(HERO, own_dice=False))] == [9, 4]


def test_resolving_again_keeps_a_throw_until_its_dice_change():
    dice = InteractiveDice(Loaded([6, 1, 2]))
    assert Roller(dice).roll("damage", ORC, Dice.of(1, 8)).die == 6
    assert Roller(dice).roll("damage", ORC, Dice.of(1, 8), FIVE).total == 11
    assert Roller(dice).roll("damage", ORC, Dice.of(2, 8)).die == 3


def test_a_second_roll_of_one_name_is_thrown_anew():
    roller = Roller(InteractiveDice(Loaded([6, 17])))
    assert [roller.check("save", ORC, FIVE).die for _ in range(2)] == [6, 17]


def test_nobody_is_kept_waiting_for_no_dice():
    roller = Roller(InteractiveDice(Random(1)))
    assert roller.choose("spend", HERO, Dice.of(0, 8)) == roller.pool("armour", HERO, Breakdown()) == 0
    assert roller.roll("damage", HERO, Dice(modifier=1), FIVE).total == 6
