"""A creature's features and spells, as `show`, the stat block and the card list them."""

import pytest

from gm_screen.domain.creature import Creature, Resistance, Resource, Sheet
from gm_screen.domain.features.model import KnownSpell
from gm_screen.domain.structs import replace
from gm_screen.rules import rule_set
from gm_screen.services.creature_view import CreatureView
from gm_screen.srd import bestiary
from gm_screen.text.defences import defence_lines
from gm_screen.text.features import describe, listing
from gm_screen.text.i18n import use_language
from gm_screen.text.render import flat


def test_show_gives_each_feature_with_its_kind_and_text(grim):
    grim.run("add ghoul", "add vrock")
    features = {each["name"]: each for each in grim.show("Vrock")["features"]}
    screech = features["Stunning screech"]
    assert (screech["kind"], screech["played"]) == ("action", True)
    assert "Fortitude DC 22 or stunned, 1 round." in screech["text"]
    assert features["Spell resistance"]["kind"] == "trait"
    riders = {
        each["name"]: each["played"] for each in grim.show("Ghoul")["features"] if each["kind"] == "rider"
    }
    assert riders == {"Paralysis": True, "Ghoul fever": True}
    assert "Paralysis. Fortitude DC 12 or paralysed, 1d4+1 rounds." in grim.run("show ghoul").text


def test_show_names_each_blow_of_a_full_attack(grim):
    grim.create("Ola", classes="Fighter 6", attacks="Longsword")
    grim.run("add troll")
    assert grim.show("Ola")["full_attack"] == ["Longsword", "Longsword"]
    assert grim.show("Troll")["full_attack"] == ["Claw", "Claw", "Bite"]


def test_only_grim_gives_an_attack_its_threat(grim, levels):
    for game in (grim, levels):
        game.create("Ola", classes="Fighter 1", attacks="Longsword")
    assert grim.show("Ola")["attacks"][0]["threat"] == 19
    assert "threat" not in levels.show("Ola")["attacks"][0]


def test_spells_are_listed_by_level_and_innate_ones_by_their_uses():
    known = (
        KnownSpell(spell="fireball"),
        KnownSpell(spell="fire-bolt"),
        KnownSpell(spell="sleep", innate=True),
    )
    sheet = Sheet(
        spells=(*known, KnownSpell(spell="bane", innate=True, dc=17)), counters=(Resource("Sleep", 3),)
    )
    view = CreatureView(
        Creature("Imp", sheet=replace(sheet, overrides={"spell_dc": 13, "spell_attack": 5})),
        rule_set("levels"),
    )
    assert list(map(flat, listing.spell_lines(view))) == [
        "Spell DC 13 · Spell attack +5",
        "Cantrips: Fire bolt",
        "Level 3: Fireball",
        "At will: Bane (DC 17)",
        "3 times a day: Sleep",
    ]
    bane = view.rules.edition.spells["bane"]
    assert "Cha DC 17" in flat(describe(bane.feature, view, spell=bane))


def test_immunities_to_conditions_stand_apart_from_those_to_damage():
    sheet = Sheet(immunities=tuple(map(Resistance, ("poison", "charmed", "exhaustion"))))
    assert defence_lines(sheet, rule_set("levels").edition) == ["Immunities: poison; charmed and exhaustion"]


@pytest.mark.parametrize(
    ("language", "heading", "cost"),
    [("en", "Legendary actions · 3", "(costs 3)"), ("pl", "Akcje legendarne · 3", "(koszt 3)")],
)
def test_legendary_actions_have_their_number_and_their_costs(language, heading, cost):
    use_language(language)
    rules = rule_set("levels")
    monsters = (bestiary.built_in_polish if language == "pl" else bestiary.built_in)(rules.edition.name)
    lich = next(each for each in monsters if each.name in ("Lich", "Licz"))
    assert cost in flat(dict(listing.sections(CreatureView(lich, rules)))[heading][-1])


def test_a_spells_own_effect_is_shown_by_the_spells_name(levels):
    levels.create("Ola", classes="Wizard 5")
    levels.run("cast ola longstrider ola")
    assert levels.show("Ola")["conditions"] == ["Longstrider"]


def test_a_rider_that_follows_a_save_opens_with_its_limits(levels):
    levels.run('add "giant spider"')
    spider = levels.view("Giant Spider")
    text = flat(listing.rider_lines(spider.actor.attacks[0], spider)[0])
    assert text.index("no health left") < text.index("paralysed")


def test_a_trolls_rend_leaves_nothing_to_the_gm(grim):
    assert "left to the GM" not in grim.run("add troll", "show troll").text
