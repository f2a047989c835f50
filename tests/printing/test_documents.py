import gettext
from itertools import cycle

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QMarginsF
from PySide6.QtGui import QPageLayout, QPageSize
from PySide6.QtPrintSupport import QPrinter

from gm_screen.domain.conditions import Condition
from gm_screen.domain.creature import BODY_PARTS, Creature, unsided
from gm_screen.domain.messages import Refusal
from gm_screen.domain.structs import replace
from gm_screen.printing.card_layout import lay_out
from gm_screen.printing.deck import handouts
from gm_screen.printing.documents import KINDS, card_contents, pages, pages_by_name
from gm_screen.printing.pdf import print_pages
from gm_screen.printing.recovery import MOST_BOXES, boxes_of
from gm_screen.printing.reference import reference_pages
from gm_screen.services.creature_view import CreatureView
from gm_screen.text import i18n
from gm_screen.text.render import say
from gm_screen.text.terms import title
from tests.printing.reading import card_is_clear, margins_are_clear, missing


class Wordy(gettext.NullTranslations):
    """A language that takes half as long again to say anything."""

    def gettext(self, message):
        return message + " źdźbło" * (len(message) // 14)


@pytest.fixture(params=["grim", "levels"])
def game(request):
    game = request.getfixturevalue(request.param)
    game.run("hurt dobromir 15" if request.param == "grim" else "hurt borzywoj 8")
    game.run(f"set {'dobromir' if request.param == 'grim' else 'radzim'} spells=Fireball")
    game.run("encounter Ford Wolf")
    return game


@pytest.fixture
def _language(request, game, monkeypatch):
    if request.param == "wordy":
        monkeypatch.setattr(i18n, "_translations", Wordy())
    else:
        i18n.use_language(request.param)


def in_turn(*pairs):
    """Run a test for these pairs of a rule set and a language. Reading a PDF is too slow for all pairs."""
    paired = pytest.mark.parametrize(("game", "_language"), pairs, indirect=True)
    return lambda test: paired(pytest.mark.usefixtures("_language")(test))


def type_sizes(page):
    found = []

    def note(text, page_matrix, text_matrix, font, size):
        if text.strip():
            found.append(round(size * (abs(page_matrix[0]) + abs(page_matrix[1])) * abs(text_matrix[0]), 1))

    page.extract_text(visitor_text=note)
    return found


def anyone(game):
    return CreatureView(Creature("anyone"), game.campaign.rules)


@pytest.mark.parametrize(
    ("what", "game", "paper", "points"),
    [
        (what, *rest)
        for what, rest in zip(KINDS, cycle([("grim", "a4", (595, 842)), ("levels", "letter", (612, 792))]))
    ],
    indirect=["game"],
)
def test_a_printout_has_its_papers_size_and_no_type_under_seven_points(game, read, what, paper, points):
    printed = read(pages(what, game.campaign, paper))
    wanted = points[::-1] if what in ("reference", "recovery") else points
    assert {(page.mediabox.width, page.mediabox.height) for page in printed} == {wanted}
    assert min(type_sizes(printed[0])) >= 7


def test_the_deck_has_every_wound_level_injury_and_condition(game):
    someone, rules = anyone(game), game.campaign.rules
    deck = handouts(game.campaign, someone)
    effects = {say(line) for card in deck for line in card.lines}
    actors = [
        *(someone.actor.at_health(health) for health in range(1, someone.actor.max_health)),
        *map(someone.actor.with_injury, BODY_PARTS),
        *(someone.actor.add_condition(Condition(each)) for each in rules.edition.srd_conditions),
    ]
    assert {say(each.effect) for actor in actors for each in rules.status_entries(actor)} <= effects
    assert {card.part for card in deck if card.sided} == {unsided(part) for part in BODY_PARTS} - {"head"}
    assert {title(boon) for boon in rules.conditions if rules.edition.conditions[boon].good} <= {
        say(card.title) for card in deck
    }


@in_turn(("grim", "pl"), ("levels", "wordy"))
def test_the_deck_prints_whole_and_within_its_cards(game, read):
    deck = handouts(game.campaign, anyone(game))
    assert all(card_is_clear(card) for each in card_contents("deck", game.campaign) for card in lay_out(each))
    lines = (say(text) for card in deck for text in (card.title, card.kind, *card.lines))
    texts = [sentence.rstrip(".") for line in lines for sentence in line.split(". ")]
    texts += (
        text
        for each in card_contents("deck", game.campaign)
        if len(lay_out(each)) == 1
        for text in each.texts
    )
    assert missing(texts, read(pages("deck", game.campaign, "a4"))) == []


@pytest.mark.parametrize("language", ["en", "pl"])
def test_each_handout_is_one_card_the_eyes_too(game, language):
    i18n.use_language(language)
    assert {len(lay_out(each)) for each in card_contents("deck", game.campaign)} == {1}


@in_turn(("grim", "wordy"), ("levels", "pl"), ("grim", "en"))
def test_the_reference_prints_every_cell_within_the_margins(game, read):
    sheets = pages("reference", game.campaign, "letter")
    texts = [
        say(text)
        for panel in game.campaign.rules.panels(anyone(game).actor)
        for row in ((panel.title,), panel.lines, panel.header, *panel.rows)
        for text in row
    ]
    assert missing(texts, read(sheets)) == []
    assert all(map(margins_are_clear, sheets))


def test_a_panel_taller_than_a_column_goes_on_under_its_header(grim, read):
    panel = grim.campaign.rules.panels(anyone(grim).actor)[-1]
    sheets = reference_pages([replace(panel, rows=panel.rows * 4)], "a4", "")
    assert missing(["Conditions · continued Condition Effect"], read(sheets)) == []
    assert all(map(margins_are_clear, sheets))


def test_the_recovery_tells_each_stage_or_why_there_is_none(levels, read):
    levels.run(
        'calendar months="Frostfall 30, Thaw 28" today="28 Frostfall 1372"',
        "hurt borzywoj 8",
        "dress borzywoj by=radzim check=15",
        "hurt zaneta 8",
    )
    boxes, _ = boxes_of(levels.view("borzywoj"))
    assert [box.first_day + 1 for box in boxes if box.ends_stage] == [7, 8, 9]
    told = ["5 Thaw: 3 levels", "Well on 7 Thaw, in 9 days", "Will not heal until dressed"]
    assert missing(told, read(pages("recovery", levels.campaign, "a4"))) == []


def test_300_days_are_300_boxes_on_one_page_and_years_are_counted_in_weeks(grim):
    grim.create("Slow", side="party", classes="Fighter 20", con=10)
    grim.run("set slow max_health=200", "hurt slow 43")
    assert len(boxes_of(grim.view("slow"))[0]) == 301
    assert len(pages("recovery", grim.campaign, "letter")) == 1
    grim.run("hurt slow 150")
    boxes, worth = boxes_of(grim.view("slow"))
    assert (len(boxes) <= MOST_BOXES, worth) == (True, 7)


def test_fifty_patients_are_all_named_in_plain_text_within_the_margins(new_game, read):
    game = new_game("grim")
    names = ["<b>Żółć</b> & co", "W" * 80, *(f"Patient {number:02}" for number in range(48))]
    for number, name in enumerate(names):
        game.create(name, side="party", classes="Fighter 5")
        game.run(f'hurt "{name}" {1 + number % 17}')
    sheets = pages("recovery", game.campaign, "letter")
    assert missing(names, read(sheets)) == []
    assert all(map(margins_are_clear, sheets))


def test_a_fit_party_has_no_recovery_to_print(levels):
    with pytest.raises(Refusal, match="nobody-recovering"):
        pages("recovery", levels.campaign, "a4")


def test_the_wounded_in_a_parked_fight_are_on_the_recovery_sheet(levels, read):
    levels.run("hurt zaneta 9", "fight", "park")
    assert missing(["Żaneta", "The party is fit"], read(pages("recovery", levels.campaign, "a4"))) == [
        "The party is fit"
    ]


def test_with_all_the_wounded_away_the_recovery_sheet_names_that_cause(levels):
    levels.run("hurt zaneta 9", "set zaneta away=yes")
    with pytest.raises(Refusal, match="wounded-are-away"):
        pages("recovery", levels.campaign, "a4")


def printer_to(file, orientation=QPageLayout.Orientation.Portrait, resolution=300):
    printer = QPrinter()
    printer.setOutputFormat(QPrinter.OutputFormat.PdfFormat)
    printer.setOutputFileName(str(file))
    printer.setResolution(resolution)
    printer.setPageLayout(QPageLayout(QPageSize(QPageSize.PageSizeId.A4), orientation, QMarginsF(9, 9, 9, 9)))
    return printer


@pytest.mark.parametrize("resolution", [96, 1200])
@pytest.mark.parametrize("orientation", list(QPageLayout.Orientation))
def test_a_printer_gets_true_size_whatever_its_resolution_and_orientation(
    grim, tmp_path, orientation, resolution
):
    grim.run("hurt dobromir 3")
    sheets = pages("recovery", grim.campaign, "a4") * 2
    print_pages(printer_to(tmp_path / "out.pdf", orientation, resolution), sheets)
    printed = PdfReader(tmp_path / "out.pdf").pages
    assert (len(printed), min(type_sizes(printed[0]))) == (len(sheets), 7)


@pytest.mark.qt_log_ignore("QPainter::begin")
def test_a_printer_that_will_not_start_is_refused(grim, tmp_path):
    with pytest.raises(Refusal, match="cannot-print"):
        print_pages(printer_to(tmp_path / "nowhere" / "out.pdf"), pages("cards", grim.campaign, "a4"))


def test_the_command_line_names_whose_cards_and_refuses_a_name_that_it_would_ignore(levels, read):
    printed = read(pages_by_name("cards", levels.campaign, "a4", ["zaneta"], ""))
    assert missing(["Żaneta", "Borzywoj"], printed) == ["Borzywoj"]
    with pytest.raises(Refusal, match="who-needs-cards"):
        pages_by_name("deck", levels.campaign, "a4", ["zaneta"], "")
    with pytest.raises(Refusal, match="encounter-needs-what"):
        pages_by_name("cards", levels.campaign, "a4", None, "Ford")
