from gm_screen.gui.recovery.healing_dialog import ByHand


def test_a_potion_is_given_in_its_dialog_and_drunk_in_a_fight_by_keys(grim, drive):
    grim.run("hurt dobromir 9", "fight")
    gm = drive(grim)
    gm.select("Dobromir")
    gm.choose("potions")
    gm.answer(2)
    gm.press("H", "Down")
    gm.answer(4)
    assert (grim.health("dobromir"), grim.run("potions").text) == (
        [17],
        "Dobromir: Potion of cure light wounds ×1",
    )


def test_a_cure_asks_for_the_pool_of_its_slot_and_bad_dice_are_named(levels, drive):
    levels.run(
        "hurt zaneta 9", 'set radzim counters="Slot 1: 1/day; Slot 2: 1/day"', "fight radzim=9 zaneta=1"
    )
    gm = drive(levels)
    gm.select("Żaneta")
    gm.choose("cure")
    gm.dialog.slot.setCurrentIndex(1)
    assert gm.dialog.sheet.rows[0].prompt.text() == "Radzim, roll 11 dice"
    gm.answer(5)
    left = {each.name: left for each, left in levels.view("radzim").counters}
    assert (levels.health("zaneta"), left["Slot 1"], left["Slot 2"]) == ([3], 1, 0)

    gm.press("H", "Down", "PgDown", "PgDown", "Up")
    assert (gm.dialog.way, gm.dialog.report.waiting.dice.count) == (ByHand.DICE, 6)
    gm.dialog.dice.setCurrentText("a sip")
    assert "“a sip” is not dice" in gm.text_of(gm.dialog)


def test_with_too_few_supplies_the_gm_chooses_who_is_dressed_and_by_whom(levels, drive):
    levels.run("hurt zaneta 9", "hurt borzywoj 2", "supplies 1")
    gm = drive(levels, "recovery")
    gm.press("Shift+T")
    gm.finish_idle_work()
    worst, other = gm.dialog.healers.values()
    assert (worst.currentText(), other.currentText()) == ("Radzim +4", "Nobody")
    assert all(each in gm.text_of(gm.dialog) for each in ("75%", "1 in stock", "will not go round"))
    worst.setCurrentText("Nobody")
    other.setCurrentText("Wiesława +2")
    assert gm.dialog.sheet.rows[0].prompt.text() == "Wiesława, roll d20 +2"
    gm.answer(15)
    assert [levels.show(each)["dressed"] for each in ("zaneta", "borzywoj")] == [False, True]


def test_rules_without_short_and_long_rests_speak_of_hours_and_nights(grim, drive):
    gm = drive(grim, "recovery")
    assert [gm.page.buttons[each].text() for each in ("short-rest", "long-rest")] == [
        "Rest an hour",
        "Rest a night",
    ]
    gm.choose("long-rest")
    assert gm.dialog.accessibleName() == "A night's rest"
