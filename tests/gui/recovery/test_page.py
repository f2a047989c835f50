import os

import pytest

from gm_screen.gui.recovery.patient_table import patient_chips
from gm_screen.text.recovery import stage_texts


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
    ward.click(ward.dialog.goals["well"])
    ward.press("Return", "Return")
    assert levels.show("zaneta")["health"] == 10
    assert "Nobody is hurt" in ward.text_of(ward.page)


def test_rest_shows_its_result_before_it_is_applied(grim, drive):
    grim.run("hurt dobromir 9")
    gm = drive(grim, "recovery")
    gm.press("R")
    gm.dialog.plan.people[1].carer.setCurrentText("Nobody")
    gm.type(3)
    assert "12 → 13 of 21 HP" in gm.text_of(gm.dialog)
    assert grim.status()["day"] == 1
    gm.press("Return", "Return")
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


def test_everyone_is_dressed_in_one_step_with_a_warning_before_supplies_run_out(ward, levels):
    levels.run("hurt borzywoj 8", "supplies 3")
    before = levels.campaign.state
    ward.press("Shift+T")
    ward.answer(15, 15)
    assert [levels.show(each)["dressed"] for each in ("zaneta", "borzywoj")] == [True, True]
    assert "supplies are running low" in ward.text_of(ward.page)
    ward.press("Ctrl+Z")
    assert levels.campaign.state == before


def test_a_rest_suggests_the_best_healer_ends_with_a_digest_and_is_one_undo_step(ward, levels):
    before = levels.campaign.state
    ward.press("R")
    assert ward.dialog.plan.people[levels.view("zaneta").id].carer.currentText() == "Radzim +4"
    ward.click(ward.dialog.goals["well"])
    preview = ward.text_of(ward.dialog.table)
    ward.press("Return")
    assert ward.dialog.accessibleName() == "What the days brought"
    assert preview in ward.text_of(ward.dialog)
    assert f"Day {levels.status()['day']}: Full health." in preview
    ward.press("Esc", "Ctrl+Z")
    assert levels.campaign.state == before


def test_a_rest_can_stop_for_each_check(ward, levels):
    ward.press("R")
    ward.click(ward.dialog.stops)
    assert ward.dialog.sheet.rows[0].prompt.text() == "Radzim, roll d20 +4"
    ward.answer(10, 25)
    assert levels.show("zaneta")["days_to_full"] == 6 + 7 + 1 + 1


def test_one_who_stays_active_counts_no_day_of_rest(ward, levels):
    levels.run("set zaneta dressed=yes care=failed")
    ward.press("R")
    ward.dialog.plan.people[levels.view("zaneta").id].rests.setChecked(False)
    ward.answer(5)
    assert (levels.status()["day"], levels.show("zaneta")["days_to_full"]) == (6, 30)


def test_planned_cures_show_as_a_likely_range_and_pass_no_time(ward, levels):
    ward.press("R")
    ward.dialog.plan.people[levels.view("radzim").id].cures.setValue(1)
    ward.click(ward.dialog.keep_button)
    ward.finish_idle_work()
    assert "Under the rest plan, likely: day" in ward.text_of(ward.page)
    assert not ward.page.grab().isNull()
    assert levels.status()["day"] == 1


def test_the_history_of_wounds_says_when_from_whom_where_and_how_it_ended(grim, drive):
    request = "aim=left-arm attack=20 defence=2 confirm=20 confirm-defence=2 damage=20"
    grim.run(f"attack sergeant dobromir {request}", "treat dobromir by=jagna check=15", "rest 2w")
    gm = drive(grim, "roster")
    gm.press("Shift+W")
    cells = gm.text_of(gm.dialog).splitlines()
    assert cells[8:12] == ["Day 1", "Sergeant, Battleaxe", "left arm", "6 HP"]
    assert ("Jagna cares for Dobromir" in cells[12], cells[13]) == (True, "Day 8")


def test_the_campaigns_calendar_names_every_date(ward, levels):
    levels.run("set zaneta dressed=yes")
    ward.choose("calendar")
    ward.type("Frostfall")
    assert "is not a month" in ward.dialog.hint.text()
    ward.type(" 30, Thaw 28")
    ward.dialog.day.setValue(12)
    ward.dialog.year.setValue(1372)
    ward.click(ward.dialog.accept_button)
    assert ward.page.subtitle.text().startswith("Day 1 · 12 Frostfall, year 1372")
    assert "fit on 12 Thaw, in 30 days" in ward.text_of(ward.page)


def test_where_we_stopped_is_shown_after_a_break_and_only_then(levels, drive):
    levels.run("hurt zaneta 9", "xp radzim 500", "note the ferry is burnt")
    first = drive(levels)
    assert first.dialog is None
    first.window.close()
    os.utime(levels.path, (0, 0))
    gm = drive(None)
    told = gm.text_of(gm.dialog)
    for expected in (
        "Żaneta: 1 of 10 levels, Serious wound",
        "Dressing, DC 10",
        "Level 9 is due",
        "ferry is burnt",
    ):
        assert expected in told


def test_foes_stay_out_of_the_preview_and_the_hidden_out_of_the_digest(grim, drive):
    grim.run("hurt dobromir 9", "hurt sergeant 5", "hurt pliszka 2", "set pliszka hidden=yes")
    gm = drive(grim, "recovery")
    gm.press("R")
    gm.type(7)
    names = ("Dobromir", "Pliszka", "Sergeant")
    assert [name in gm.text_of(gm.dialog.table) for name in names] == [True, True, False]
    gm.press("Return")
    assert [name in gm.text_of(gm.dialog) for name in names] == [True, False, False]


def test_the_gravest_chip_comes_first(ward, levels):
    levels.run("hurt zaneta 1")
    assert patient_chips(ward.page.rows()[0])[0][0].startswith("Dying")


def test_a_bar_says_from_what_to_what_it_heals(levels):
    levels.run("hurt zaneta 7", "set zaneta dressed=yes")
    assert [each[0] for each in stage_texts(levels.view("zaneta"))] == [
        "3→4 levels · 1 day",
        "4→10 levels · 1 day",
    ]


def test_a_wounded_form_is_no_patient_and_no_healer_until_the_rest(levels, drive):
    levels.run("hurt zaneta 9", "shape radzim wolf", "hurt radzim 1")
    gm = drive(levels, "recovery")
    assert [row.view.name for row in gm.page.rows()] == ["Żaneta"]
    assert "Best healer: Mścisław" in gm.text_of(gm.page.panel)
    gm.press("R")
    assert gm.dialog.plan.people[levels.view("zaneta").id].carer.currentText() == "Radzim +4"


def test_a_form_does_not_hide_the_creatures_own_wounds(levels, drive):
    levels.run("hurt radzim 8", "shape radzim wolf")
    gm = drive(levels, "recovery")
    assert "2 of 10 levels" in gm.text_of(gm.page.panel)
    assert "leave the form first" in gm.text_of(gm.page.panel)


def test_only_casters_are_asked_for_cures_until_the_gm_says_otherwise(ward, levels):
    ward.press("R")
    plan = ward.dialog.plan
    wizard, druid = (plan.people[levels.view(each).id].cures for each in ("zaneta", "radzim"))
    assert (wizard.isHidden(), druid.isHidden()) == (True, False)
    plan.wands.setChecked(True)
    assert not wizard.isHidden()
    wizard.setValue(2)
    plan.wands.setChecked(False)
    assert plan.rest_plan.cures == ()
