import re

from gm_screen.gui.recovery.patient_table import patient_chips
from gm_screen.text.recovery import lane_text


def test_each_harm_has_a_lane_in_place_of_a_chip_and_the_panel_says_what_helps(grim, drive):
    grim.run(
        "drain dobromir dex 4", "drain dobromir str 2 permanent", 'afflict dobromir "filth fever" rounds=2'
    )
    grim.run('set jagna spells="Remove disease" counters="Slot 3: 1/day"')
    gm = drive(grim, "recovery")
    gm.finish_idle_work()
    lanes = gm.page.outlook.lanes(grim.view("dobromir"))
    fever, _damage, drain = (lane_text(each, grim.campaign.state.today) for each in lanes)
    assert fever.startswith("Hidden until day 3; likely over: day 4")
    assert drain == "Only by magic"
    assert [text for text, _severity in patient_chips(gm.page.rows()[0], lanes) if " · " in text] == []
    assert "In need of magic: Dobromir." in gm.text_of(gm.page)
    for advice in ("may stand in for a failed save", "heals twice as fast", "Remove disease (Jagna)"):
        assert advice in gm.text_of(gm.page.panel)

    gm.page.panel.lasting.linkActivated.emit(re.search('href="(.+?)"', gm.page.panel.lasting.text())[1])
    gm.settle()
    assert gm.dialog.ways.current.cells[:2] == ("Remove disease", "Jagna")
    gm.press("Return")
    assert grim.show("dobromir")["afflictions"] == []


def test_the_gm_drains_restores_afflicts_and_cures_from_one_list(grim, drive):
    gm = drive(grim, "roster")
    gm.select("Dobromir")
    gm.press("Shift+C")
    gm.answer("dex dam", 4)
    gm.press("Shift+C")
    gm.dialog.amount.setValue(1)
    gm.click(gm.dialog.accept_button)
    assert grim.show("dobromir")["ability_damage"] == {"dex": 3}

    gm.press("C")
    gm.click(gm.dialog.lasting_button)
    gm.answer("mindfire")
    assert [each["name"] for each in grim.show("dobromir")["afflictions"]] == ["Mindfire"]
    gm.press("C")
    gm.answer("mindfire")
    assert grim.show("dobromir")["afflictions"] == []


def test_a_rest_can_stop_for_saves_alone_and_keeps_an_incubation_from_the_digest(grim, drive):
    grim.run(
        "hurt dobromir 9", 'afflict dobromir "filth fever" rounds=1', 'afflict pliszka "red ache" rounds=3'
    )
    gm = drive(grim, "roster")
    gm.press("R")
    gm.type(2)
    gm.click(gm.dialog.stops_for_saves)
    assert [(row.roll.name, row.roll.feature) for row in gm.dialog.sheet.rows] == [("save", "Filth fever")]
    assert "So far: 1 day" in gm.text_of(gm.dialog.table)
    gm.answer(20)
    gm.type(20)
    assert "Red ache: hidden" in gm.text_of(gm.dialog.table)
    gm.press("Return")
    assert ["Filth fever: over" in (told := gm.text_of(gm.dialog)), "Red ache" in told] == [True, False]


def test_a_rest_that_stops_before_a_death_says_for_whom_unless_that_is_a_secret(grim, drive):
    grim.run("set pliszka con=1", 'afflict pliszka "slimy doom"')
    gm = drive(grim, "recovery")
    gm.finish_idle_work()
    assert "chance of death" in gm.page.forecast.text()
    gm.press("R")
    gm.type(9)
    assert gm.dialog.alarm.text() == "Time stops on day 1, because Pliszka may die next: Slimy doom."
    gm.press("Return")
    assert (grim.status()["day"], gm.dialog) == (1, None)

    gm.press("Ctrl+Z", "R")
    gm.type(9)
    gm.click(gm.dialog.goes_on)
    assert "Time stops" not in gm.text_of(gm.dialog)
    gm.press("Return")
    assert grim.status()["day"] == 10
