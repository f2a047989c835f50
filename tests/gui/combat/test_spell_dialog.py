"""The spell dialog's targets, and the choice that a turn's end can bring."""

from gm_screen.gui.rolls.switch_row import SwitchRow
from tests.gui.combat.test_feature_rows import fight  # noqa: F401


def test_a_helpful_spell_goes_to_its_caster_and_a_harmful_one_to_the_selected_enemy(fight):  # noqa: F811
    gm = fight("mage", "ox")
    gm.press("S")
    found = []
    for spell in ("greater invis", "fire bolt"):
        gm.dialog.means.search.setText(spell)
        gm.settle()
        found += [each.view.name for each in gm.dialog.targets.lines.values()]
    assert found == ["Mage", "Ox"]


def test_the_next_turn_stops_to_offer_legendary_resistance_on_the_save_that_failed(fight):  # noqa: F811
    gm = fight("lich", "ox")
    gm.game.run("set lich defends_itself=no", "cast ox slow lich dc=99 save=1")
    gm.press("N")
    offers = [each.roll.name for each in gm.dialog.sheet.rows if isinstance(each, SwitchRow)]
    assert offers[-1] == "switch:legendary-resistance"
