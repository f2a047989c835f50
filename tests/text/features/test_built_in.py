"""Every built-in feature and spell is worded in both languages."""

import re

import pytest

from gm_screen.domain.creature import ClassLevel, Creature, Sheet
from gm_screen.rules import RULE_SET_IDS, rule_set
from gm_screen.rules.features import picks
from gm_screen.services.creature_view import CreatureView
from gm_screen.srd import bestiary
from gm_screen.text.features import describe, describe_effect, feature_name, listing
from gm_screen.text.features.phrases import MANUAL
from gm_screen.text.i18n import use_language
from gm_screen.text.render import flat

# Polish has no q, v or x and none of these pairs of letters, and the short words are English alone.
ENGLISH = re.compile(
    r"\b(?:the|of|and|or|its?|if|with|for|in|is|as|an|at|up|from|not|dice|ft|DC|HP)\b"
    r"|\w*(?:[qvx]|th|sh|ee|wh(?!\w{4})|ght|ing\b|ed\b|ck\b|ou[lnrst]d?\b|ss\b|ll\b)\w*|\dd\d"
)
POLISH_ALL_THE_SAME = re.compile(
    r"przed|spod|troll|gnoll|xorn|vrock|banshee|[IVX]+$|\w*[ąćęłńóśźż]", re.IGNORECASE
)


def built_in(rules_id, language):
    """Each feature with its owner, and its spell if it is one. Features that are alike come once."""
    rules, found = rule_set(rules_id), {}
    caster = CreatureView(Creature("Ola", sheet=Sheet(classes=(ClassLevel("wizard", 9, 6),))), rules)
    found |= {spell.feature: (caster, spell) for spell in rules.edition.spells.values()}
    classes = tuple(ClassLevel(each, 9, 8) for each in rules.edition.classes)
    anyone = CreatureView(Creature("Ola", sheet=Sheet(classes=classes)), rules)
    listed = (picks.features_of(each, rules.edition, anyone.actor.sheet) for each in rules.edition.picks)
    found |= {feature: (anyone, None) for features in listed for feature in features}
    for monster in (bestiary.built_in_polish if language == "pl" else bestiary.built_in)(rules.edition.name):
        view = CreatureView(monster, rules)
        found |= {feature: (view, None) for _kind, feature in listing.features_by_kind(view)}
    return [(feature, view, spell) for feature, (view, spell) in found.items()]


@pytest.mark.parametrize("rules", RULE_SET_IDS)
def test_each_has_whole_sentences_and_says_whether_it_is_left_to_the_gm(rules):
    faults = []
    for feature, view, spell in built_in(rules, "en"):
        spans = describe(feature, view, spell=spell) + describe(feature, view, spell=spell, slot=9) * bool(
            spell
        )
        text, is_manual = flat(spans), any(span.tone == MANUAL for span in spans)
        is_sound = text.count("(") == text.count(")") and not re.search(
            r"[{}|]|  |[,;:] ?[,;:.)]|\(\)|\.\.", text
        )
        if not is_sound or text == "Left to the GM." or not (is_manual or feature.is_played):
            faults.append(f"{view.name}, {feature.name}: {text}")
    assert faults == []


@pytest.mark.parametrize("rules", RULE_SET_IDS)
def test_no_english_is_left_in_the_polish(rules):
    use_language("pl")
    english = {feature.name for feature, _view, _spell in built_in(rules, "en")} - {"Alarm", "Elf", "Geas"}
    faults = set()
    for feature, view, spell in built_in(rules, "pl"):
        text = f"{feature_name(feature, view.rules.edition)}. {flat(describe(feature, view, spell=spell))}"
        if feature_name(feature, view.rules.edition) in english:
            faults.add((feature.name, feature.name))
        faults |= {
            (feature.name, word) for word in ENGLISH.findall(text) if not POLISH_ALL_THE_SAME.match(word)
        }
    assert sorted(faults) == []


@pytest.mark.parametrize("rules_id", RULE_SET_IDS)
def test_the_editions_conditions_are_worded_in_polish(rules_id):
    use_language("pl")
    rules = rule_set(rules_id)
    text = " ".join(flat(describe_effect(each, rules)) for each in rules.edition.conditions.values())
    assert [word for word in ENGLISH.findall(text) if not POLISH_ALL_THE_SAME.match(word)] == []
