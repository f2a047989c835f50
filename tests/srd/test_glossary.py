import pytest

from gm_screen.domain.creature import ABILITIES, BODY_PARTS, SIZES
from gm_screen.domain.messages import Refusal
from gm_screen.rules import RULE_SET_IDS, rule_set
from gm_screen.srd.glossary import read_resource, words


@pytest.mark.parametrize("section", read_resource("words.toml"))
def test_every_term_has_both_languages_and_no_spelling_means_two_things(section):
    glossary = words(section)
    assert all(len(named.names) >= 2 for named in glossary.entries.values())
    # Inflected types are only shown, and one type may go by either of its words.
    spellings = glossary.spellings() if section != "types-plural" else ()
    assert [name for name, id_ in spellings if glossary.find(name) != id_] == []


@pytest.mark.parametrize("rules_id", RULE_SET_IDS)
def test_whatever_the_rules_name_can_be_typed(rules_id):
    rules = rule_set(rules_id)
    named = {
        "aims": (*rules.aims, *BODY_PARTS),
        "conditions": rules.conditions,
        "types": rules.edition.types,
        "sizes": SIZES,
        "abilities": ABILITIES,
        "damage": {weapon.type for weapon in rules.edition.weapons.values()} - {""},
    }
    assert [id_ for section, ids in named.items() for id_ in ids if id_ not in words(section).entries] == []


def test_the_polish_sizes_are_those_of_the_printed_table():
    printed = [
        "filigranowy",
        "drobny",
        "malutki",
        "mały",
        "średni",
        "duży",
        "wielki",
        "olbrzymi",
        "kolosalny",
    ]
    assert [words("sizes").entries[size].name("pl") for size in SIZES] == printed


def test_a_misspelt_word_is_refused_with_the_nearest():
    with pytest.raises(Refusal) as caught:
        words("sizes").read("sredny", "unknown-size")
    assert (caught.value.code, caught.value.nearest) == ("unknown-size", "średni")


def test_a_word_that_these_rules_lack_is_refused():
    with pytest.raises(Refusal, match="unknown-size"):
        words("sizes").read("colossal", "unknown-size", rule_set("levels").edition.sizes)
