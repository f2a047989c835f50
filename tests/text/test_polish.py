import pytest

from gm_screen.domain.creature import Creature, Sheet
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Refusal, message
from gm_screen.rules import convert_as_printed, rule_set
from gm_screen.text.breakdowns import conversion_text, roll_text
from gm_screen.text.creatures import kind
from gm_screen.text.i18n import use_language
from gm_screen.text.render import explain, explain_skipping


@pytest.fixture(autouse=True)
def _in_polish(_own_home_in_english):
    use_language("pl")


def test_a_fraction_has_a_decimal_comma():
    assert "1k6, średnia 3,5," in conversion_text(convert_as_printed(Dice.parse("1d6")))
    assert "7,5 jest poza zakresem: podaj od 0,5" in explain(
        Refusal("out-of-range", value="7.5", low="0.5", high="5")
    )


@pytest.mark.parametrize(("most", "words"), [(1, "1 istotę"), (22, "22 istoty"), (12, "12 istot.")])
def test_a_plural_follows_its_count_whatever_that_is_called(most, words):
    assert words in explain(Refusal("forecast-too-many", most=most))


def test_what_an_import_skips_is_told_after_its_place():
    refusal = Refusal("not-a-number", text="x").at(message("in-row", file="a.csv", row=4))
    assert explain_skipping(refusal) == "a.csv, wiersz 4: pominięto. „x” nie jest liczbą całkowitą."


def test_defence_dice_are_offered_with_the_limit_for_one_hit(levels):
    levels.run("fight", "attack borzywoj radzim attack=19 spend=1")
    (choice,) = levels.steps("spend")
    assert roll_text(choice.roll).startswith("najwyżej 3 naraz; w zapasie ")


@pytest.mark.parametrize(
    ("size", "type_", "words"),
    [
        ("large", "giant", "Duży gigant"),
        ("large", "beast", "Duża bestia"),
        ("huge", "aberration", "Wielka aberracja"),
        ("medium", "plant", "Średnia roślina"),
        ("small", "animal", "Małe zwierzę"),
        ("gargantuan", "monstrosity", "Olbrzymie monstrum"),
    ],
)
def test_a_size_agrees_with_the_type_of_creature(size, type_, words):
    assert kind(Creature("", sheet=Sheet(size=size, type=type_)), rule_set("levels").edition) == words


def test_a_save_is_named_once_in_its_working(grim):
    grim.run("save dobromir fortitude save=10")
    assert roll_text(grim.steps("save")[0].roll).count("Wytrwałość") == 1
