"""Each dialog that rolls dice leaves the campaign as its command does, given the same rolls."""

import pytest

from gm_screen.domain.rolls import Answer, RollKind

ROLLS = {
    "attack": 15, "defence": 2, "damage": 5, "extra": 1, "armour": 1, "soak": 1, "save": 9, "dice": 4,
}  # fmt: skip
_OF_AN_ATTACK = ("attack", "defence", "damage", "extra", "armour", "soak", "save")
# The keys that open and fill the dialog, the command, and the rolls that it takes.
CASES = {
    "attack": (["A"], "attack ola orc", _OF_AN_ATTACK),
    "sneak attack": (["A", "S"], "attack ola orc sneak", _OF_AN_ATTACK),
    "full attack with sneak": (["Shift+A", "S"], "full ola orc sneak", _OF_AN_ATTACK),
    "full attack with smite": (["Shift+A", "G"], "full ola orc smite", _OF_AN_ATTACK),
    "damage": (["D", "2"], "hurt orc 2", ()),
    "healing": (["H", "1"], "heal orc 1", ()),
    "spell": (["S", *"fireball", "Return"], "cast ola fireball orc", _OF_AN_ATTACK),
    "save": (["V"], "save orc {ability}", ("save",)),
    "care": (["cure"], "cure orc by=orc", ("dice",)),
    "rest": (["rest"], "rest 1d", ()),
}


def _started(new_game, rules, *, fights):
    game = new_game(rules)
    game.create("Ola", side="party", classes="Fighter 5 / Rogue 5 / Paladin 2", attacks="Rapier", str=14)
    game.create("Orc", hit_dice="30d8", con=30, size="large", attacks="Axe +3 melee 1d8+3")
    game.run("hurt orc 2", *["fight ola=20 orc=1"] * fights)
    return game


def _type_the_rolls(dialog, names):
    """Answers every roll that the dialog shows or comes to show."""
    while True:
        report, typed = dialog.report, dialog.sheet.dice.typed
        rolls = [*(step.roll for step in report.steps), *filter(None, [report.waiting])]
        asked = (each for each in rolls if each.name in names or each.kind is RollKind.CHOICE)
        if (roll := next((each for each in asked if each.key not in typed), None)) is None:
            return
        typed[roll.key] = Answer(ROLLS.get(roll.name, 0))
        dialog.resolve()


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("rules", ["grim", "levels"])
def test_a_dialog_and_its_command_give_the_same_campaign(new_game, drive, rules, case):
    keys, line, names = CASES[case]
    by_dialog, by_command = (_started(new_game, rules, fights=case != "rest") for _ in range(2))
    before, gm = by_dialog.campaign.state, drive(by_dialog)
    gm.select("Orc")
    for key in keys:
        gm.choose(key) if key.islower() and len(key) > 1 else gm.press(key)
    line = line.format(ability=next(iter(by_dialog.campaign.rules.saves)))
    while dialog := gm.dialog:
        _type_the_rolls(dialog, names)
        gm.click(dialog.accept_button)
    by_command.run(" ".join([line, *(f"{name}={ROLLS[name]}" for name in names if _takes(by_command, name))]))
    assert by_dialog.campaign.state == by_command.campaign.state
    assert _events(by_dialog) == _events(by_command)
    assert by_dialog.campaign.state != before or case == "save"


def _takes(game, roll):
    return roll in (*game.campaign.rules.attack_rolls, "dice")


def _events(game):
    return [entry.events for entry in game.campaign.log(20)]
