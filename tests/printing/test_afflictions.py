import pytest

from gm_screen.domain.messages import Refusal
from gm_screen.printing.boxes import Boxes
from gm_screen.printing.documents import card_contents, pages
from gm_screen.printing.recovery import boxes_of
from gm_screen.srd.afflictions import catalogue
from tests.printing.reading import missing


def condition_card(game, who):
    return card_contents("cards", game.campaign, [game.view(who)])[0]


def tallies(card):
    """Each label of boxes, with whether each of its boxes is struck."""
    groups = (
        group
        for block in card.blocks
        if isinstance(block, Boxes) and not block.runs_on
        for group in block.groups
    )
    return {label.text: [box.struck for box in boxes] for label, *boxes in groups}


def test_a_disease_in_incubation_leaves_no_trace_on_paper(grim, read):
    before = [each.texts for each in card_contents("cards", grim.campaign)]
    grim.run('afflict dobromir "filth fever" rounds=3')
    assert [each.texts for each in card_contents("cards", grim.campaign)] == before
    with pytest.raises(Refusal, match="nobody-recovering"):
        pages("recovery", grim.campaign, "a4")
    grim.create("Ola", side="party", classes="Fighter 5", con=14)
    grim.run("hurt ola 1")
    shown = read(pages("recovery", grim.campaign, "a4"))[0].extract_text()
    grim.run('clear dobromir "filth fever"')
    assert shown == read(pages("recovery", grim.campaign, "a4"))[0].extract_text()


def test_a_disease_that_has_set_in_has_boxes_for_its_saves(grim):
    grim.run('afflict dobromir "filth fever" rounds=1', "rest 1d save=20")
    card = condition_card(grim, "dobromir")
    assert "Filth fever · disease" in card.texts
    assert any(text.startswith("Next save in 1 day: Fortitude DC 12.") for text in card.texts)
    assert tallies(card)["Successes running"] == [True, False]


def test_lasting_harm_is_on_the_card_and_has_its_days_on_the_recovery_sheet(grim, read):
    grim.run("drain dobromir str 4")
    assert any(text.startswith("Str damage · 4") for text in condition_card(grim, "dobromir").texts)
    assert len(boxes_of(grim.view("dobromir"))[0]) == 2
    assert missing(["Str damage 4. Likely over: day 3."], read(pages("recovery", grim.campaign, "a4"))) == []


def test_the_deck_has_the_srds_afflictions_and_those_of_the_campaigns_monsters(grim):
    grim.run("encounter Crypt Ghoul", "add Ghoul count=2")
    deck = card_contents("deck", grim.campaign)
    cards = {each.band.title: each for each in deck}
    assert [each.band.title for each in deck].count("Ghoul fever") == 1
    assert set(catalogue(grim.campaign.rules.edition)) <= set(cards)
    assert cards["Filth fever"].texts[1:4] == ["Disease", "DC 12", "Fortitude"]
    assert cards["Ghoul fever"].band.subtitle == "Disease · Ghoul"


def test_wounds_get_no_days_while_only_magic_can_let_them_heal(levels):
    levels.run("hurt borzywoj 1", 'afflict borzywoj "mummy rot"')
    assert boxes_of(levels.view("borzywoj"))[0] == []
