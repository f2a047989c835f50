import pytest

from gm_screen.gui.attack.odds_strip import bars
from gm_screen.gui.recovery.healing_dialog import ByHand, HealingDialog
from gm_screen.gui.recovery.treatment_dialog import TreatmentDialog
from gm_screen.text.odds import percent


@pytest.fixture
def duel(grim, drive):
    grim.run("fight sergeant=20 dobromir=10 werewolf=5", "next")
    gm = drive(grim)
    gm.select("Sergeant")
    gm.press("A")
    return gm


def shown(gm, qtbot):
    qtbot.waitUntil(lambda: not gm.dialog.odds.work.is_busy)
    return [label.text() for label in gm.dialog.odds.strip.values]


def told(game, line):
    return [each.partition(": ")[2] for each in game.run(line).text.splitlines()]


def test_the_dialog_shows_what_the_command_says_for_the_chosen_aim(duel, grim, qtbot):
    assert shown(duel, qtbot) == told(grim, "odds dobromir sergeant")
    duel.press("H", "P")
    assert shown(duel, qtbot) == told(grim, "odds dobromir sergeant aim=head+pierce")
    assert duel.dialog.odds.strip.chart.bars


def test_each_part_shows_its_chance_to_hit_and_one_is_starred(duel, grim, qtbot):
    shown(duel, qtbot)
    aim = duel.dialog.aim
    found = {
        part: grim.run("odds dobromir sergeant" + f" aim={part}" * bool(part)).data for part in aim.parts
    }
    assert all(aim.buttons[part].text().endswith(percent(found[part]["hit"])) for part in aim.parts)
    starred = [part for part in aim.parts if aim.buttons[part].text().startswith("★")]
    assert starred == [max(found, key=lambda part: found[part]["mean_loss"])]


def test_a_change_is_resolved_before_its_odds_are(duel, qtbot):
    before = shown(duel, qtbot)
    duel.dialog.aim.aim_at("head")
    assert [label.text() for label in duel.dialog.odds.strip.values] == before
    assert shown(duel, qtbot) != before


def test_a_manoeuvre_has_no_odds(duel, qtbot):
    shown(duel, qtbot)
    duel.press("M")
    assert set(shown(duel, qtbot)) == {"–"}
    assert "%" not in duel.dialog.aim.buttons["head"].text()


def test_the_defender_sees_what_each_number_of_dice_would_do(levels, drive, qtbot):
    levels.run("fight borzywoj=20 zaneta=10")
    gm = drive(levels)
    gm.select("Żaneta")
    gm.press("A")
    gm.answer(levels.show("zaneta")["ac"] + 3)
    shown(gm, qtbot)
    row = gm.dialog.sheet.rows[1]
    assert [each.text() for each in row.options] == ["None · 0%", "1d6 · 50%", "2d6 · 92%", "3d6 · >99%"]
    assert "Mean loss" in row.odds.text()


def test_the_chart_holds_every_loss_but_none():
    losses = {0: 0.5, **dict.fromkeys(range(1, 100), 0.005), 100: 0.0049, 400: 0.0001}
    assert len(bars(losses)) <= 24
    assert sum(share for _low, _high, share in bars(losses)) == pytest.approx(0.5)
    assert bars({0: 1.0}) == []


def chance_in(gm, qtbot, treatment, patient, healer):
    gm.window.app.dialog_wanted.emit(TreatmentDialog(gm.window.app, treatment, gm.game.view(patient)))
    gm.dialog.healer.setCurrentIndex(gm.dialog.healer.findData(gm.game.view(healer).id))
    qtbot.waitUntil(lambda: not gm.dialog.odds_work.is_busy)
    return gm.dialog.chance.text()


def test_a_heal_check_shows_its_chance(grim, drive, qtbot):
    grim.run("hurt dobromir 3")
    # Heal +9 against DC 15.
    assert chance_in(drive(grim), qtbot, "treat", "dobromir", "jagna") == "Chance of success: 75%"


def test_a_cure_shows_its_chance_to_buy_a_level(levels, drive, qtbot):
    levels.run("hurt borzywoj 1")
    # Four dice and one for Wis fail only if none succeeds: once in 32.
    gm = drive(levels)
    gm.window.app.dialog_wanted.emit(HealingDialog(gm.window.app, [levels.view("borzywoj")], ByHand.WAND))
    gm.dialog.healer.setCurrentText("Żaneta")
    gm.finish_idle_work()
    assert gm.dialog.chance.text() == ("Chance to restore health: 97% · to heal fully: 97% · mean gain: 0.97")


def test_a_refused_treatment_shows_no_chance(levels, drive, qtbot):
    assert chance_in(drive(levels), qtbot, "dress", "borzywoj", "radzim") == ""


def test_against_the_dying_the_strip_gives_the_chance_of_death(grim, drive, qtbot):
    grim.run("fight dobromir=20 sergeant=10", "hurt sergeant 19")
    gm = drive(grim)
    gm.select("Sergeant")
    gm.press("A")
    assert shown(gm, qtbot) == told(grim, "odds dobromir sergeant")
    assert gm.dialog.odds.strip.values[3].accessibleName() == "Death"
