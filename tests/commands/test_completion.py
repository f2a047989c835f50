import pytest

from gm_screen.commands.completion import completed


@pytest.mark.parametrize(
    ("typed", "whole"),
    [
        ("att", "attack"),
        ("attack dob", "attack Dobromir"),
        ("attack dob ser hea", 'attack dob ser "Heavy pick"'),
        ("attack dob ser longsword flan", "attack dob ser longsword flanking"),
        ("attack dob ser aim=ao", "attack dob ser aim=aorta"),
        ("cast jag fireb", "cast jag Fireball"),
        ("cast jag fireball wyrm evas", "cast jag fireball wyrm evasion"),
        ("full dob ser with=lo", "full dob ser with=Longsword"),
        ("treat dob by=ja", "treat dob by=Jagna"),
        ("condition dob stu", "condition dob stunned"),
        ("fight jagna=3 wy", "fight jagna=3 Wyrm"),
    ],
)
def test_the_last_word_is_made_whole_from_what_can_stand_there(grim, typed, whole):
    assert completed(grim.campaign, typed) == whole


@pytest.mark.parametrize(
    "typed", ["", "attack ", "hurt jagna", "attack nobody ser lo", 'show "Orc s', "frob ja"]
)
def test_a_line_that_nothing_fits_is_left_alone(grim, typed):
    assert completed(grim.campaign, typed) == typed
