"""The built-in monsters in Polish."""

import re

import pytest

from gm_screen.domain.features.model import AttackStep, Effect, Feature, parts_of
from gm_screen.domain.names import key
from gm_screen.domain.structs import replace
from gm_screen.rules import RULE_SET_IDS, rule_set
from gm_screen.srd.bestiary import built_in, built_in_polish
from gm_screen.srd.monster_translation import Translator
from gm_screen.srd.polish import action_name, terms
from monster_entries import features_of


@pytest.fixture(params=RULE_SET_IDS)
def rules(request):
    return rule_set(request.param)


@pytest.fixture
def pairs(rules):
    return list(zip(built_in(rules.edition.name), built_in_polish(rules.edition.name), strict=True))


def actions(monster):
    return [each.name for each in (*monster.sheet.attacks, *monster.sheet.counters)]


def parts(monster):
    return [part for each in features_of(monster.sheet) for part in parts_of(each)]


def test_every_name_attack_counter_and_note_has_its_polish(rules, pairs):
    for english, polish in pairs:
        assert all(
            one != other or one in ("Rapier", "Geas")
            for one, other in zip(actions(english), actions(polish), strict=True)
        )
        assert [action_name(each, rules.edition, "pl") for each in actions(english)] == actions(polish)
        assert re.findall("[0-9]+", polish.notes) == re.findall("[0-9]+", english.notes)
        assert not re.search(r"\b(ft|DC)\b|[0-9]d[0-9]|#", polish.notes)


def test_every_feature_and_effect_has_a_polish_name(rules):
    named = (part for each in built_in(rules.edition.name) for part in parts(each))
    names = {each.name for each in named if isinstance(each, Feature | Effect) and each.name}
    assert [each for each in names if action_name(each, rules.edition, "pl") == each] == []


@pytest.mark.parametrize("change", [{"name": "Moon calf"}, {"notes": "Traits: Moon Howl (DC 11 Wis)"}])
def test_a_term_without_its_polish_is_an_error(rules, change):
    with pytest.raises(KeyError):
        Translator(rules.edition).monster(replace(built_in(rules.edition.name)[0], **change))


def test_no_two_monsters_share_a_name_in_either_language(pairs):
    names = [name for pair in pairs for name in {key(each.name) for each in pair}]
    assert len(names) == len(set(names))


def test_each_action_is_written_once_and_has_a_polish_name_of_its_own():
    assert not terms("actions").keys() & terms("notes").keys()
    assert len(set(terms("actions").values())) == len(terms("actions"))


def test_a_monster_fights_alike_in_both_languages(rules, pairs):
    def played(monster):
        actor, counters = rules.actor(monster), [each.name for each in monster.sheet.counters]
        attacks = [each.name for each in actor.attacks]
        return (
            [replace(each, name="", features=()) for each in actor.attacks],
            [actor.routine(place) for place in range(len(actor.attacks))],
            [counters.index(each) for each in attacks if each in counters],
            [counters.index(each.uses) for each in parts(monster) if getattr(each, "uses", "")],
            [
                attacks.index(each.attack)
                for each in parts(monster)
                if isinstance(each, AttackStep) and each.attack
            ],
            [attacks.index(each.name) for each in features_of(monster.sheet) if each.name in attacks],
        )

    assert [english.name for english, polish in pairs if played(english) != played(polish)] == []


def test_notes_keep_their_figures_and_say_them_in_polish():
    notes = {each.name: each.notes for name in ("3.5", "5e") for each in built_in_polish(name)}
    assert "Umiejętności: percepcja +3, skradanie się +4" in notes["Wilk"]
    assert "Zmysły: widzenie w ciemności 60 stóp" in notes["Ork"]
