import pytest

from gm_screen.domain.creature import Creature
from gm_screen.domain.structs import replace
from gm_screen.rules import RULE_SET_IDS, rule_set
from gm_screen.rules.levels.actor import LevelsActor
from gm_screen.srd.edition import Armour
from gm_screen.text.render import say

RULINGS = [
    (rules, name, option)
    for rules in RULE_SET_IDS
    for name, options in rule_set(rules).ruling_options.items()
    for option in options[1:]
    if name != "automation"  # it is about the program, and no rule
]


def panels(rules_id, **rulings):
    usual = rule_set(rules_id)
    rules = type(usual)({**usual.rulings, **rulings})
    return {panel.id: panel for panel in rules.panels(rules.actor(Creature("anyone")))}


def rows(panel):
    return [tuple(map(say, row)) for row in panel.rows]


def worded(found):
    return [(say(each.title), *map(say, (*each.lines, *each.header)), rows(each)) for each in found.values()]


@pytest.mark.parametrize(("rules", "name", "option"), RULINGS)
def test_every_ruling_changes_what_the_panels_say(rules, name, option):
    assert worded(panels(rules, **{name: option})) != worded(panels(rules))


@pytest.mark.parametrize("rules", RULE_SET_IDS)
def test_every_row_is_as_wide_as_its_header(rules):
    assert all(len(row) == len(panel.header) for panel in panels(rules).values() for row in panel.rows)


@pytest.mark.parametrize(
    ("rules", "panel", "row"),
    [
        ("grim", "sizes", ("Colossal", "×12", "−8", "−120")),
        ("grim", "threat", ("6–10", "+1")),
        ("grim", "threat", ("21+", "+4")),
        ("grim", "sneak-attack", ("5d6", "+6", "+2")),
        ("grim", "penetration", ("Heavy pick", "6")),
        ("grim", "armour", ("Full plate", "8", "−4", "+1", "yes")),
        ("grim", "experience", ("20", "190000")),
        ("levels", "weapon-conversion", ("2d6", "6")),
        ("levels", "conversion", ("223½", "25")),
        ("levels", "healing", ("1", "21 days", "25", "7 days")),
        ("levels", "magical-healing", ("0", "4")),
        ("levels", "shields", ("Pavise", "+5", "+5", "+5")),
        ("levels", "experience", ("20", "6730")),
    ],
)
def test_a_panel_gives_the_figures_of_the_rules(rules, panel, row):
    assert row in rows(panels(rules)[panel])


def test_the_four_odd_conversions_are_marked():
    conversion = panels("levels")["conversion"]
    assert [pool for _, pool in rows(conversion) if "*" in pool] == ["15*", "17*", "18*"]
    assert {say(line).split()[1] for line in conversion.lines[1:]} == {"8d6", "8d4+8", "9d8", "14d6"}


def test_the_panels_follow_a_campaigns_own_tables():
    rules = rule_set("levels")
    drafts = replace(rules.actor(Creature("anyone")).drafts, experience=(7, 9), monster_bonus=(5, 6, 7, 8))
    anyone = LevelsActor(Creature("anyone"), rules.edition, rules.rulings, drafts)
    found = {panel.id: rows(panel) for panel in rules.panels(anyone)}
    assert found["experience"] == [("2", "7"), ("3", "9")]
    assert found["health-bonus"][-1] == ("Monster", "+5", "+6", "+7", "+8")


@pytest.mark.parametrize("rules_id", RULE_SET_IDS)
def test_a_campaigns_own_armour_is_listed_by_its_name(rules_id):
    rules = rule_set(rules_id)
    anyone = rules.actor(Creature("anyone"))
    own = Armour(names=("Bone {mail}",) * 2, bonus=3, weight="light")
    anyone.edition = replace(rules.edition, armour={"own": own})
    armour = next(panel for panel in rules.panels(anyone) if panel.id == "armour")
    assert [row[:2] for row in rows(armour)] == [("Bone {mail}", "3")]
