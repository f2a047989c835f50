"""Texts that are only shown must read as prose, in the words of the edition in play."""

import re

import pytest

from gm_screen.domain.calendar import Calendar, Date, Month
from gm_screen.domain.dice import Dice
from gm_screen.importers.notation import dates
from gm_screen.importers.notation.writer import Notation
from gm_screen.rules import convert_as_printed
from gm_screen.text.breakdowns import breakdown_text, conversion_text, sum_text
from gm_screen.text.creatures import attack_lines, kind, trait_lines
from gm_screen.text.dates import full_date
from gm_screen.text.i18n import use_language
from gm_screen.text.render import flat, paragraph

TROLL = {
    "attacks": "Tentacle +7 melee 1d6+4",
    "routine": "3 Tentacle",
    "resistances": "necrotic; bludgeoning, piercing, slashing unless magic or silver",
    "regeneration": "10 unless acid or fire, revives",
}


@pytest.mark.parametrize(
    ("language", "words"), [("en", "Day 1 · 11 Szronu, year 0"), ("pl", "Dzień 1 · 11 Szronu roku 0")]
)
def test_a_year_is_worded_and_can_be_typed_as_it_is_shown(language, words):
    use_language(language)
    calendar = Calendar((Month("Szronu", 30),), offset=10)
    assert full_date(Date(1, calendar)) == words
    assert dates.date(words.partition(" · ")[2], calendar.months) == (0, 0, 11)


@pytest.mark.parametrize("printed", ["8d6", "8d4+8", "9d8", "14d6"])
def test_an_odd_conversion_is_told_as_one_die_more_after_its_count(levels, printed):
    conversion = convert_as_printed(Dice.parse(printed))
    assert re.fullmatch(rf"{conversion.pool}  \(.*one die more.*\)", conversion_text(conversion))
    same_average = Dice.parse(f"{printed}+1d1-1")
    assert conversion.pool == convert_as_printed(same_average).pool + 1


@pytest.mark.parametrize(
    ("language", "lines"),
    [
        (
            "en",
            [
                "Full attack: 3 × Tentacle",
                "Resistances: necrotic; bludgeoning, piercing and slashing "
                "(unless the weapon is magic or silvered)",
            ],
        ),
        (
            "pl",
            [
                "Pełny atak: 3 × Macka",
                "Odporności: nekrotyczne; obuchowe, kłute i cięte "
                "(chyba że broń jest magiczna lub posrebrzana)",
            ],
        ),
    ],
)
def test_defences_are_shown_as_prose_and_edited_as_notation(levels, language, lines):
    levels.create("Troll", **TROLL)
    use_language(language)
    troll = levels.view("Troll")
    assert [flat(line) for line in trait_lines(troll)[1:3]] == lines
    columns = Notation(troll.rules.edition, language).columns(troll.creature)
    levels.create("Twin", **{column: columns[column] for column in TROLL})
    assert levels.view("Twin").creature.sheet == troll.creature.sheet


def test_a_working_does_not_count_what_is_no_count(levels):
    levels.create("Rat", hit_dice="1d8", size="tiny", type="beast")
    use_language("pl")
    rat = levels.view("Rat")
    assert sum_text(rat.stats["max_defence_dice"].breakdown) == "4 baza + 1 za Kości Wytrzymałości"
    assert sum_text(rat.stats["defence_die"].breakdown) == "kość wytrzymałości k8"
    assert kind(rat.creature, rat.rules.edition) == "Malutka bestia"


def test_two_numbers_of_a_working_are_never_parted_by_a_comma(grim):
    grim.run("fight", "attack dobromir sergeant attack=15 defence=1 damage=6")
    breakdown = breakdown_text(grim.campaign.log(1)[0])
    assert re.search(r"= (\d+); \1 − \d+ Protection", breakdown)
    assert not re.search(r"\d, \d", breakdown)


def test_a_power_is_told_in_the_words_of_its_edition(game_of_each):
    game, words = game_of_each
    game.create("Wyrmling", powers="Breath 4d6 lightning DC 13 Dex half")
    assert game.show("Wyrmling")["features"][0]["text"] == words


@pytest.fixture(params=["grim", "levels"])
def game_of_each(request, new_game):
    words = {
        "grim": "Several targets. Reflex DC 13: 4d6 electricity, half on a save.",
        "levels": "Several targets. Dex DC 13: 10 lightning dice, half on a save.",
    }
    return new_game(request.param), words[request.param]


def test_an_attacks_line_counts_wounds_and_has_no_empty_working(grim):
    grim.create("Novice")
    assert list(map(flat, attack_lines(grim.view("Novice")))) == ["Unarmed strike +0, 1d3"]
    grim.run("hurt novice 9")
    assert flat(attack_lines(grim.view("Novice"))[0]) == "Unarmed strike −6, 1d3 · to hit: −6 severe wounds"


def test_polish_names_the_patient_first_when_wounds_are_dressed(levels):
    levels.run("hurt radzim 2")
    use_language("pl")
    levels.run("dress radzim by=zaneta check=20")
    told = flat(paragraph(levels.campaign.log(1)[0].events, levels.campaign.rules.edition))
    assert re.match(r"Radzim: rany opatrzone \(Żaneta, \d+ przeciw ST 10\)", told)


def test_a_bonus_and_a_pool_do_not_read_as_one_decimal(levels):
    assert flat(attack_lines(levels.view("Żaneta"))[0]).startswith("Dagger +5: 4 dice (1d4+2) · to hit: ")
