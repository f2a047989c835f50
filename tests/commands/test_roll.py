import pytest

from gm_screen.text.i18n import use_language


def test_roll_answers_with_the_formula_and_its_dice(grim):
    for typed, dice, count, total in [
        ("4d6kh3", "4d6kh3", 3, sum),
        ("2d20kl1+5", "2d20kl1+5", 1, lambda faces: faces[0] + 5),
        ("1d6x10", "1d6x10", 1, lambda faces: faces[0] * 10),
        ("8d6/2", "8d6/2", 8, lambda faces: sum(faces) // 2),
        ("1d8+1d6 fire", "1d8+1d6 fire", 2, sum),
        ("d00", "1d100", 1, sum),
    ]:
        data = grim.run(f"roll {typed}").data
        assert (data["dice"], len(data["faces"]), data["total"]) == (dice, count, total(data["faces"]))


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "5  (4d1kh3+2d1 cold: 1, 1, 1, 1, 1; dropped: 1)"),
        ("pl", "5  (4k1kh3+2k1 zimno: 1, 1, 1, 1, 1; odrzucone: 1)"),
    ],
)
def test_roll_shows_dropped_dice_and_damage_types_in_the_language_in_use(grim, code, text):
    use_language(code)
    assert grim.run("roll 4k1kh3 + 2k1 zimno").text == text
