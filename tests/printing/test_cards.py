import os
import subprocess
import sys

import pytest
from pypdf import PdfReader

from gm_screen.commands.demos import create_demo
from gm_screen.domain.calendar import Date
from gm_screen.domain.creature import BODY_PARTS
from gm_screen.domain.messages import Refusal
from gm_screen.printing.card_layout import CARD_HEIGHT, CARD_WIDTH, UNITS_AN_INCH
from gm_screen.printing.cards import box_worth, personal_cards
from gm_screen.printing.documents import pages
from gm_screen.printing.pdf import write_pdf
from gm_screen.printing.typesetting import layout_of
from gm_screen.text.i18n import use_language
from gm_screen.text.render import Span, say
from tests.support import ROOT

pytestmark = pytest.mark.usefixtures("qapp")


def squeezed(text):
    return "".join(text.split())


@pytest.fixture
def printed(tmp_path):
    def print_party(game, paper="a4"):
        write_pdf(tmp_path / "cards.pdf", pages("cards", game.campaign, paper))
        return PdfReader(tmp_path / "cards.pdf").pages

    return print_party


def text_of(pages):
    return squeezed("".join(page.extract_text() for page in pages))


def test_a_card_is_63_by_88_millimetres():
    assert [round(side / UNITS_AN_INCH * 25.4, 3) for side in (CARD_WIDTH, CARD_HEIGHT)] == [63, 88]


@pytest.mark.parametrize(("paper", "points"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_nine_cards_fill_a_page(levels, printed, paper, points):
    levels.run("add radzim count=4")
    assert [(page.mediabox.width, page.mediabox.height) for page in printed(levels, paper)] == [points]
    levels.run("add borzywoj")
    assert len(printed(levels, paper)) == 2


def test_a_card_tells_health_figures_penalties_and_the_day_of_recovery(levels, printed):
    levels.run(
        "hurt borzywoj 8", "condition borzywoj left-arm", "dress borzywoj by=radzim check=15", "rest 2d"
    )
    text = text_of(printed(levels))
    for expected in (
        "Paladin 6 · 2 of 10 levels",
        "Speed 15 ft",
        "Armour 6 dice",
        "Serious wound. Half speed; disadvantage on ability checks.",
        "Left arm. Disadvantage on attacks and Str checks with that arm.",
        "Defence dice d10, 5 a round",
        "Dressed · well on day 10 · printed on day 3",
    ):
        assert squeezed(expected) in text


@pytest.mark.parametrize("language", ["en", "pl"])
def test_the_eye_injurys_whole_list_fits_one_card(grim, printed, language):
    use_language(language)
    grim.run("hurt dobromir 6", "condition dobromir left-eye")
    dobromir = grim.view("dobromir")
    assert len(personal_cards(dobromir, Date(1))) == 1
    assert squeezed(say(dobromir.status_entries[-1].effect)) in text_of(printed(grim))


@pytest.mark.parametrize("language", ["en", "pl"])
@pytest.mark.parametrize(("rules", "who"), [("grim", "dobromir"), ("levels", "radzim")])
def test_every_injury_at_once_goes_on_to_another_card_unclipped(request, printed, rules, who, language):
    use_language(language)
    game = request.getfixturevalue(rules)
    game.run(f"set {who} health=1 injuries={','.join(BODY_PARTS)}", f"condition {who} stunned")
    cards = personal_cards(game.view(who), Date(1))
    assert len(cards) > 1
    assert all(card.bottom <= card.floor for card in cards)
    text = text_of(printed(game))
    assert [each.id for each in game.view(who).status_entries if squeezed(say(each.effect)) not in text] == []


def test_no_type_is_smaller_than_seven_points(grim, printed):
    grim.run(f"set dobromir health=1 injuries={','.join(BODY_PARTS)}")
    sizes = set()

    def note_size(text, page_matrix, text_matrix, font, size):
        if text.strip():
            sizes.add(round(size * abs(page_matrix[0] * text_matrix[0]), 1))

    printed(grim)[0].extract_text(visitor_text=note_size)
    assert min(sizes) == 7


def test_852_hit_points_are_not_852_boxes(grim, printed):
    grim.run("set wyrm side=party")
    assert (box_worth(21), box_worth(852)) == (1, 20)
    assert squeezed("Health · 20 to a box") in text_of(printed(grim))


@pytest.mark.parametrize("name", ["Żółć Łęcka", "<b>Affinity</b> & fiat", "W" * 80])
def test_a_name_prints_whole_and_as_plain_text(levels, printed, name):
    levels.create(name, side="party")
    assert squeezed(name) in text_of(printed(levels))


@pytest.mark.parametrize(
    ("file", "code"), [("nowhere/cards.pdf", "cannot-write"), ("my.gmscreen", "not-a-pdf-name")]
)
def test_a_path_that_will_not_do_is_refused(levels, tmp_path, file, code):
    with pytest.raises(Refusal, match=code):
        write_pdf(tmp_path / file, pages("cards", levels.campaign, "a4"))
    assert not (tmp_path / file).exists()


def test_an_empty_party_is_refused(new_game):
    with pytest.raises(Refusal, match="nobody-to-print"):
        pages("cards", new_game("grim").campaign, "a4")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_print_needs_no_display_and_the_window_says_that_it_does(levels, tmp_path):
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    bare = {name: value for name, value in os.environ.items() if name not in screens} | {"LC_ALL": "C"}

    def run(*arguments):
        command = [sys.executable, "-m", "gm_screen", *arguments]
        return subprocess.run(command, cwd=ROOT, env=bare, capture_output=True, encoding="utf-8")

    printing = run("print", levels.path, tmp_path / "cards.pdf")
    assert (printing.returncode, printing.stderr) == (0, "")
    assert "Mścisław" in text_of(PdfReader(tmp_path / "cards.pdf").pages)
    window = run(levels.path)
    assert window.returncode == 1
    assert "There is no screen" in window.stderr


def test_the_figure_shrinks_before_an_attack_is_dropped(tmp_path):
    use_language("pl")
    with create_demo(tmp_path / "demo", "grim") as campaign:
        write_pdf(tmp_path / "cards.pdf", pages("cards", campaign, "a4"))
    text = text_of(PdfReader(tmp_path / "cards.pdf").pages)
    assert squeezed("Długi miecz") in text
    assert squeezed("Ciężki nadziak") in text


def test_no_polish_line_ends_with_a_word_of_one_letter():
    use_language("pl")
    assert layout_of([Span("Z opieką i w domu, typu A.")], 70).text() == "Z\xa0opieką i\xa0w\xa0domu, typu A."
