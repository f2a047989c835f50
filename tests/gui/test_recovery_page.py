import pytest


@pytest.fixture
def ward(levels, drive):
    levels.run("hurt zaneta 9")
    return drive(levels, "recovery")


def test_with_nobody_hurt_the_page_says_so(levels, drive):
    gm = drive(levels, "recovery")
    assert "Nobody is hurt" in gm.text_of(gm.page)


def test_the_page_says_who_is_not_healing_and_what_they_need(ward):
    assert "Not healing: Żaneta." in ward.text_of(ward.page)
    assert "Dressing, DC 10" in ward.text_of(ward.page.panel)
    assert "Best healer: Radzim +4" in ward.text_of(ward.page.panel)


def test_dressing_care_and_rest_bring_a_patient_back_to_health(ward, levels):
    ward.press("T")
    ward.answer(14)
    assert "fit on day 31, in 30 days" in ward.text_of(ward.page)
    assert levels.status()["supplies"] == 9

    ward.press("T")
    ward.answer(25)
    assert levels.show("zaneta")["days_to_full"] == 16

    ward.press("R")
    ward.click(ward.dialog.until_well)
    assert ward.dialog.report.waiting.who == "Radzim"
    ward.press("Ctrl+Return", "Return")
    assert levels.show("zaneta")["health"] == 10
    assert "Nobody is hurt" in ward.text_of(ward.page)


def test_rest_shows_its_result_before_it_is_applied(grim, drive):
    grim.run("hurt dobromir 9")
    gm = drive(grim, "recovery")
    gm.press("R")
    gm.type(3)
    assert "Dobromir: 12 → 13 HP" in gm.text_of(gm.dialog)
    assert grim.status()["day"] == 1
    gm.press("Return")
    gm.choose("travel")
    gm.answer(4)
    assert (grim.status()["day"], grim.show("dobromir")["health"]) == (8, 15)


def test_rest_during_a_fight_is_refused_with_the_cure(ward, levels):
    levels.run("fight")
    ward.press("R")
    assert "End it first" in ward.text_of(ward.dialog)
    assert not ward.dialog.accept_button.isEnabled()


@pytest.mark.parametrize(("rest", "day"), [("short-rest", 1), ("long-rest", 2)])
def test_a_short_or_long_rest_restores_defence_dice(ward, levels, rest, day):
    levels.run("set zaneta defence_dice=0")
    ward.click(ward.page.buttons[rest])
    ward.press("Return")
    assert (levels.show("zaneta")["defence_dice"], levels.status()["day"]) == (11, day)


def test_cure_wounds_asks_for_its_pool(ward, levels):
    ward.choose("cure")
    ward.dialog.amount.setValue(2)
    assert ward.dialog.sheet.rows[0].prompt.text() == "Radzim, roll 11 dice"
    ward.answer(5)
    assert levels.show("zaneta")["health"] == 3


def test_a_potion_takes_dice_and_bad_dice_are_named(ward):
    ward.choose("cure")
    ward.dialog.remedy.setCurrentIndex(1)
    assert ward.dialog.report.waiting.dice.count == 6
    ward.dialog.dice.setText("a sip")
    assert "“a sip” is not dice" in ward.text_of(ward.dialog)


def test_first_aid_stops_bleeding(grim, drive):
    grim.run("hurt dobromir 2", "condition dobromir bleeding")
    gm = drive(grim, "recovery")
    gm.click(gm.page.panel.act)
    gm.answer(11)
    assert grim.show("dobromir")["conditions"] == []


def test_supplies_can_be_restocked(ward, levels):
    ward.click(ward.page.buttons["supplies"])
    ward.answer(25)
    assert levels.status()["supplies"] == 25
