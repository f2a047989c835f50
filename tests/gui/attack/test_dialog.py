import pytest

from gm_screen.rules.views import Severity


@pytest.fixture
def duel(grim, drive):
    """Dobromir, a player, has the turn against the Sergeant, who has already acted."""
    grim.run("fight sergeant=20 dobromir=10 werewolf=5", "next")
    gm = drive(grim)
    gm.select("Sergeant")
    return gm


@pytest.fixture
def sparring(levels, drive):
    levels.run("fight borzywoj=20 zaneta=10")
    gm = drive(levels)
    gm.select("Żaneta")
    return gm


def rolls(gm):
    return [row.roll.name for row in gm.dialog.sheet.rows]


def prompt(gm):
    return [row.prompt.text() for row in gm.dialog.sheet.rows if row.prompt.isVisible()]


def last_steps(game):
    return {step.roll.name: step for step in game.campaign.log(1)[0].steps}


def test_a_players_box_waits_empty_and_apply_waits_with_it(duel):
    duel.press("A")
    assert rolls(duel) == ["attack"]
    assert prompt(duel) == ["Dobromir, roll d20"]
    assert duel.focus is duel.dialog.sheet.rows[0].die
    assert not duel.dialog.accept_button.isEnabled()


def test_enter_on_an_empty_box_rolls_it(duel):
    duel.press("A", "Return")
    attack = duel.dialog.report.steps[0]
    assert not attack.typed
    assert duel.dialog.sheet.rows[0].die.placeholderText() == str(attack.die)


def test_a_called_shot_to_the_head_is_told_in_words_before_it_is_applied(duel, grim):
    duel.press("A")
    duel.click_part(duel.dialog.aim.figure, "head")
    for name, die in {
        "attack": 18,
        "defence": 8,
        "confirm": 17,
        "confirm-defence": 6,
        "damage": 9,
        "save": 12,
    }.items():
        duel.dialog.sheet.rows[rolls(duel).index(name)].die.setFocus()
        duel.type(die)
    told = duel.text_of(duel.dialog.outcome)
    assert "Sergeant: 18 → 7 HP" in told
    assert "Concussion" in told
    assert "stunned for 1 round" in told
    assert grim.show("sergeant")["health"] == 18

    duel.press("Return")
    sergeant = grim.show("sergeant")
    assert (sergeant["health"], sergeant["injuries"]) == (7, ["head"])
    assert set(sergeant["conditions"]) == {"pain", "stunned"}


@pytest.mark.parametrize(
    "part", ["left-arm", "right-arm", "left-leg", "right-hand", "left-eye", "right-ear", "aorta"]
)
def test_each_part_of_the_figure_aims_at_itself_and_a_second_click_takes_the_aim_off(duel, part):
    duel.press("A")
    duel.click_part(duel.dialog.aim.figure, part)
    assert part in [term.code for term in duel.dialog.report.waiting.working.terms]
    assert duel.dialog.aim.buttons[part].isChecked()
    duel.click_part(duel.dialog.aim.figure, part)
    assert duel.dialog.aim.aims == ()


def test_cancel_changes_nothing(duel, grim):
    before = grim.campaign.state
    duel.press("A", "Ctrl+Return")
    assert duel.dialog.accept_button.isEnabled()
    duel.press("Esc")
    assert duel.dialog is None
    assert grim.campaign.state is before


def test_what_is_applied_is_what_was_shown(duel, grim):
    duel.press("A", "Ctrl+Return")
    shown = duel.dialog.report.after
    duel.press("Return")
    assert grim.campaign.state == shown


def test_a_die_that_cannot_be_is_named_and_can_be_mended(duel):
    duel.press("A")
    duel.answer(24)
    assert "cannot show 24" in duel.text_of(duel.dialog.outcome)
    assert duel.focus is duel.dialog.sheet.rows[0].die
    assert not duel.dialog.accept_button.isEnabled()
    duel.press("Backspace")
    assert duel.dialog.report.refusal is None


def test_a_switch_changes_the_working_and_keeps_what_was_typed(duel):
    duel.press("A")
    duel.type(12)
    duel.click(duel.dialog.options.switches["flanking"])
    assert duel.dialog.report.steps[0].total == 12 + 10 + 2
    assert "2 flanking" in duel.dialog.sheet.rows[0].breakdown.text()


def test_silver_is_offered_only_against_what_it_matters_to(duel):
    duel.press("A")
    assert "silver" not in duel.dialog.options.switches
    duel.dialog.target.setCurrentText("Werewolf")
    assert duel.dialog.options.switches["silver"].isVisible()


def test_typed_damage_is_dropped_when_its_dice_change(duel):
    duel.press("A")
    duel.type(15)
    duel.dialog.sheet.rows[1].die.setText("2")
    duel.dialog.sheet.rows[2].die.setText("8")
    duel.dialog.weapon.setCurrentIndex(1)
    assert duel.dialog.report.waiting.name == "damage"
    assert duel.dialog.sheet.rows[0].die.text() == "15"


def test_a_gm_with_dice_in_hand_just_starts_typing(grim, drive):
    grim.run("fight werewolf=20 sergeant=10", "next")
    gm = drive(grim)
    gm.select("Werewolf")
    gm.press("A")
    gm.answer(15, 2, 8)
    assert [(name, step.die) for name, step in last_steps(grim).items()] == [
        ("attack", 15),
        ("defence", 2),
        ("damage", 8),
    ]


def test_the_dialog_follows_the_order_of_speech(sparring, levels):
    sparring.press("A")
    assert prompt(sparring) == ["Borzywoj, roll d20 +6"]
    sparring.answer(21)
    assert sparring.dialog.sheet.rows[0].verdict.chips == [("Hit", Severity.GOOD)]
    assert prompt(sparring) == ["Żaneta, any defence dice?"]
    sparring.answer("")
    assert prompt(sparring) == ["Borzywoj, roll 10 dice"]
    sparring.answer(6)
    assert prompt(sparring) == ["Żaneta, roll 3 dice"]
    sparring.answer(1)
    assert levels.show("zaneta")["health"] == 5


def test_defence_dice_chosen_after_the_hit_can_turn_it(sparring, levels):
    sparring.press("A")
    sparring.answer(16)
    sparring.click(sparring.dialog.sheet.rows[1].options[1])
    sparring.type(5)
    assert "misses" in sparring.text_of(sparring.dialog.outcome)
    sparring.press("Return")
    assert (levels.show("zaneta")["health"], levels.show("zaneta")["defence_dice"]) == (10, 10)


def test_a_called_total_is_no_natural_twenty_until_the_die_is_given(sparring):
    sparring.press("A")
    sparring.type(26)
    assert sparring.dialog.report.steps[0].verdict.code == "hit"
    sparring.press("Home", "Left")
    sparring.type(20)
    assert sparring.dialog.report.steps[0].verdict.code == "critical"


def test_a_gm_who_never_aims_never_meets_the_extension(sparring):
    sparring.press("A")
    assert not sparring.dialog.aim.isVisible()
    sparring.click(sparring.dialog.aim_button)
    assert "our extension" in sparring.text_of(sparring.dialog.aim)


def test_attack_again_applies_and_asks_afresh(sparring, levels):
    sparring.press("A")
    sparring.answer(21, "", 3)
    sparring.type(1)
    sparring.press("Shift+Return")
    assert levels.show("zaneta")["health"] == 8
    assert rolls(sparring) == ["attack"]
    assert sparring.dialog.sheet.rows[0].answer is None


def test_the_windows_keys_sleep_while_a_dialog_is_open(sparring, levels):
    sparring.press("A", "Ctrl+Return")
    dialog = sparring.dialog
    sparring.press("N", "Ctrl+Z", "D")
    assert sparring.dialog is dialog
    assert levels.status()["active"] == "Borzywoj"


def test_tab_never_leaves_the_dialog(sparring):
    sparring.press("A")
    for _ in range(25):
        sparring.press("Tab")
        assert sparring.dialog.isAncestorOf(sparring.focus)


def test_a_refused_roll_is_replaced_by_what_is_typed_next(sparring):
    sparring.press("A")
    sparring.answer(19, 15)
    box = sparring.focus
    assert sparring.dialog.report.refusal
    sparring.type(1)
    assert box.text() == "1"


def test_enter_applies_a_typed_last_roll_but_not_one_that_the_program_made(duel, grim):
    before = grim.campaign.state
    duel.press("A", "Ctrl+Return")
    assert grim.campaign.state == before
    duel.press("Escape", "A")
    duel.answer(1)
    assert duel.dialog is None


def test_chest_and_vitals_share_a_line_below_the_figure(duel):
    duel.press("A")
    aim = duel.dialog.aim
    assert aim.buttons["vitals"].y() == aim.buttons["chest"].y() > aim.figure.y() > aim.buttons["head"].y()


def test_power_attack_takes_a_figure_and_a_second_weapon_can_be_left_out(grim, drive):
    grim.create(
        "Ola",
        side="party",
        classes="Fighter 4",
        attacks="Longsword; Dagger",
        features="Power Attack; Two-Weapon Fighting",
    )
    grim.run("fight ola=20 sergeant=10")
    gm = drive(grim)
    gm.press("1")
    options = gm.dialog.options
    gm.click(options.switches["power-attack"])
    options.points["power-attack"].setValue(9)
    assert (gm.dialog.sheet.rows[0].roll.bonus, gm.dialog.progress.text()) == (4 - 2 - 4, "1 of 2")
    gm.click(options.switches["two-weapon-fighting"])
    assert (gm.dialog.sheet.rows[0].roll.bonus, gm.dialog.progress.text()) == (4 - 4, "1 of 1")
