import os
import subprocess
import sys
from random import Random

import pytest
from pypdf import PdfReader

from gm_screen.commands import execute
from gm_screen.commands.demos import create_demo
from gm_screen.domain.calendar import Date
from gm_screen.domain.creature import BODY_PARTS
from gm_screen.domain.messages import Refusal
from gm_screen.printing.abilities import spell_text
from gm_screen.printing.boxes import Box, Tag, box_worth
from gm_screen.printing.card_layout import CARD_HEIGHT, CARD_WIDTH, lay_out
from gm_screen.printing.cards import ability_card, condition_card
from gm_screen.printing.documents import card_contents, pages
from gm_screen.printing.figures import health_cells
from gm_screen.printing.pdf import write_pdf
from gm_screen.printing.strips import UNITS_AN_INCH
from gm_screen.services import lookups
from gm_screen.services.health_bands import health_bands
from gm_screen.text.features import listing
from gm_screen.text.i18n import _, use_language
from gm_screen.text.render import flat, say
from tests.printing.reading import body_of, card_is_clear, missing, squeezed, text_of
from tests.support import ROOT


@pytest.fixture
def printed(read):
    return lambda game, who: read(pages("cards", game.campaign, "a4", [game.view(who)]))


def test_a_card_is_63_by_88_millimetres():
    assert [round(side / UNITS_AN_INCH * 25.4, 3) for side in (CARD_WIDTH, CARD_HEIGHT)] == [63, 88]


@pytest.mark.parametrize(("paper", "points"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_nine_cards_fill_a_page(levels, read, paper, points):
    levels.create("Ola", classes="Wizard 5", spells="Shield; Misty step; Web")
    printed = read(pages("spells", levels.campaign, paper, [levels.view("ola")] * 3))
    assert [(page.mediabox.width, page.mediabox.height) for page in printed] == [points]
    assert len(pages("spells", levels.campaign, paper, [levels.view("ola")] * 4)) == 2


def dropped(what, campaign, views, read):
    """The lines given to the cards that their PDF lacks. No card may reach into its margin."""
    contents = card_contents(what, campaign, views)
    assert all(card_is_clear(card) for each in contents for card in lay_out(each))
    printed = read(pages(what, campaign, "a4", views))
    breaks = {f"{each.footer} · #/# {each.band.title} · {_('continued')}" for each in contents}
    whole = text_of(printed)
    body = body_of(whole, breaks)
    texts = (text for each in contents for text in each.texts)
    return [text for text in texts if squeezed(text) not in whole and squeezed(text) not in body]


def track(view):
    """The health boxes as text: tags in brackets, and a slash before what is struck."""
    cells = (cell for group in health_cells(health_bands(view), view.health.now) for cell in group)
    return " ".join(
        f"[{cell.text}]" if isinstance(cell, Tag) else "/" * (cell == Box(True, cell.text)) + cell.text
        for cell in cells
    )


def test_health_boxes_show_each_threshold_and_go_on_below_zero(grim):
    grim.run("set dobromir max_health=12", "hurt dobromir 4")
    assert track(grim.view("dobromir")) == (
        "/12 /11 /10 [−2] /9 8 7 6 [−4] 5 4 3 [−6] 2 1 [disabled] 0 "
        "[dying] −1 −2 −3 −4 −5 −6 −7 −8 −9 [−10: dead]"
    )


def test_what_has_no_vitals_has_no_thresholds_and_no_track_below_zero(grim):
    grim.create("Bones", type="undead", hit_dice=1, max_health=3)
    assert track(grim.view("bones")) == "3 2 1 [0: dead]"


def test_health_levels_end_in_serious_wounds_and_death_saves(levels):
    levels.run("hurt borzywoj 8")
    view = levels.view("borzywoj")
    assert track(view) == "/10 /9 /8 /7 /6 /5 /4 [serious wound] /3 2 1 [0: dying]"
    texts = condition_card(view, Date(1)).texts
    assert {"successes", "failures"} <= set(texts)
    levels.run("hurt borzywoj 2")
    texts = condition_card(levels.view("borzywoj"), Date(1)).texts
    assert ("Death saves made" in texts, "successes" in texts) == (True, False)


def test_the_second_card_converts_every_part_of_an_attack(levels):
    levels.create("Ola", classes="Fighter 5", attacks="Brand +7 1d8+3 slashing + 2d6 fire")
    texts = ability_card(levels.view("ola"), Date(1)).texts
    assert "Brand +7/+7: 7 slashing dice + 6 fire dice." in texts


def test_the_second_card_has_the_blows_of_a_full_attack_with_the_wound_penalty(grim):
    grim.create("Ola", classes="Fighter 7", str=16, attacks="Heavy pick", max_health=20)
    grim.run("hurt ola 6")
    assert (
        "Heavy pick +8/+3: 1d6+3 piercing, 19–20/×4; Penetration 6."
        in ability_card(grim.view("ola"), Date(1)).texts
    )


def test_spent_uses_are_struck(levels):
    levels.create("Ola", counters="Luck 3/day")
    levels.run("use ola luck")
    uses = ability_card(levels.view("ola"), Date(1)).blocks[0].groups
    assert [cell.struck for group in uses if group[0].text == "Luck" for cell in group[1:]] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(
    ("rules", "monster", "language"), [("grim", "Vrock", "en"), ("levels", "Lich", "pl")]
)
def test_a_crowded_creature_loses_no_feature_and_no_spell(request, read, rules, monster, language):
    game = request.getfixturevalue(rules)
    game.run(f"add {monster}")
    use_language(language)
    view = game.view(monster)
    told = " ".join(ability_card(view, Date(1)).texts)
    own = (each for kind, each in listing.features_by_kind(view) if kind != "rider")
    assert all(flat(listing.feature_line(each, view)) in told for each in own)
    assert all(f"{spell.name(language)}. " in told for _known, spell in listing.known_spells(view))
    assert dropped("cards", game.campaign, [view], read) == []


def test_a_crowded_polish_card_keeps_its_attacks(tmp_path, read):
    use_language("pl")
    with create_demo(tmp_path / "demo", "grim") as campaign:
        execute(campaign, "condition Bogumił shaken", Random(1))
        view = campaign.view(lookups.creature_named(campaign, "Bogumił").id)
        assert dropped("cards", campaign, [view], read) == []
        assert missing(["Długi miecz", "Ciężki nadziak"], read(pages("cards", campaign, "a4", [view]))) == []


def test_a_spell_card_has_its_casters_figures_and_each_higher_slot(levels):
    levels.create(
        "Ola",
        classes="Wizard 5",
        int=18,
        spells="Magic missile; Fireball",
        counters="Slot 1: 4/day; Slot 2: 3/day; Slot 3: 2/day",
    )
    missile, fireball = card_contents("spells", levels.campaign, [levels.view("ola")])
    assert [text.replace("\xa0", " ") for text in missile.texts[-4:-1]] == [
        "From a higher slot",
        "Slot 2: 4 × 3 force dice.",
        "Slot 3: 5 × 3 force dice.",
    ]
    assert [text.strip() for text in fireball.texts] == [
        "Fireball",
        "Level 3 · Ola",
        "20 ft Area",
        "15 Save DC",
        "15 fire dice",
        "20 ft radius.",
        "Dex DC 15: 15 fire dice, half on a save.",
        "Health Levels",
    ]


@pytest.mark.parametrize(("rules", "language"), [("grim", "pl"), ("levels", "en")])
def test_spell_cards_say_all_that_the_spells_do(request, read, rules, language):
    game = request.getfixturevalue(rules)
    game.create("Ola", classes="Wizard 20", spells="Prismatic spray; Sleep; Web; Haste 2/day; Cone of cold")
    use_language(language)
    view = game.view("ola")
    cards = card_contents("spells", game.campaign, [view])
    for (known, spell), card in zip(listing.known_spells(view), cards, strict=True):
        assert squeezed(flat(spell_text(view, known, spell))) in squeezed("".join(card.texts))
    assert dropped("spells", game.campaign, [view], read) == []


def test_with_no_spells_to_print_the_refusal_says_what_is_lacking(new_game):
    game = new_game("grim")
    game.create("Ola", side="party")
    with pytest.raises(Refusal, match="nobody-has-spells"):
        pages("spells", game.campaign, "a4")
    game.create("Witch", side="foes", spells="Sleep")
    with pytest.raises(Refusal, match="no-caster-chosen"):
        pages("spells", game.campaign, "a4")
    with pytest.raises(Refusal, match="nobody-chosen-to-print"):
        pages("cards", game.campaign, "a4", [])


def test_a_card_tells_health_figures_penalties_and_the_day_of_recovery(levels, printed):
    levels.run(
        "hurt borzywoj 8", "condition borzywoj left-arm", "dress borzywoj by=radzim check=15", "rest 2d"
    )
    text = text_of(printed(levels, "borzywoj"))
    for expected in (
        "Paladin 6 · 2 of 10 levels",
        "15 ft Speed",
        "6 dice Armour",
        "Saves: Str +4",
        "Serious wound. Half speed; disadvantage on ability checks.",
        "Left arm. Disadvantage on attacks and Str checks with that arm.",
        "Defence dice d10, 5 a round",
        "Dressed · well on day 10 · printed on day 3",
    ):
        assert squeezed(expected) in text


@pytest.mark.parametrize(
    ("rules", "who", "language"), [("grim", "dobromir", "pl"), ("levels", "radzim", "en")]
)
def test_every_injury_at_once_goes_on_to_another_card_unclipped(request, read, rules, who, language):
    use_language(language)
    game = request.getfixturevalue(rules)
    game.run(f"set {who} health=1 injuries={','.join(BODY_PARTS)}", f"condition {who} stunned")
    view = game.view(who)
    card = condition_card(view, Date(1))
    assert len(lay_out(card)) > 1
    assert [each.id for each in view.status_entries if say(each.effect) not in " ".join(card.texts)] == []
    assert dropped("cards", game.campaign, [view], read) == []


def test_no_type_is_smaller_than_seven_points(grim, printed):
    grim.run(f"set dobromir health=1 injuries={','.join(BODY_PARTS)}")
    sizes = set()

    def note_size(text, page_matrix, text_matrix, font, size):
        if text.strip():
            sizes.add(round(size * abs(page_matrix[0] * text_matrix[0]), 1))

    printed(grim, "dobromir")[0].extract_text(visitor_text=note_size)
    assert min(sizes) == 7


def test_852_hit_points_are_not_852_boxes(grim, printed):
    grim.run("set wyrm side=party")
    assert (box_worth(21), box_worth(852)) == (1, 20)
    assert squeezed("50 to a box") in text_of(printed(grim, "wyrm"))


@pytest.mark.parametrize("name", ["Żółć Łęcka", "<b>Affinity</b> & fiat", "W" * 80])
def test_a_name_prints_whole_and_as_plain_text(levels, printed, name):
    levels.create(name, side="party")
    assert squeezed(name) in text_of(printed(levels, name))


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


def test_skill_penalties_are_summed(grim):
    grim.run(
        "set dobromir max_health=20",
        "hurt dobromir 6",
        "condition dobromir left-arm",
        "condition dobromir left-leg",
    )
    told = " ".join(condition_card(grim.view("dobromir"), Date(1)).texts)
    assert all(each in told for each in ("Climb, Swim\xa0−6; ", "Use\xa0Rope\xa0−4; ", "the\xa0others\xa0−2"))


def test_a_full_attack_of_several_weapons_has_a_line_with_each_blows_bonus(grim):
    grim.run("add Troll")
    texts = ability_card(grim.view("troll"), Date(1)).texts
    assert {"Claw +9: 1d6+6 slashing.", "Full attack: Claw +9/+9, Bite +4"} <= set(texts)


def test_a_sneak_attack_is_printed_as_the_rule_set_plays_it(grim, levels):
    told = "Sneak attack: +5 to hit, threat range +1, no extra damage"
    assert told in ability_card(grim.view("pliszka"), Date(1)).texts
    assert "Sneak attack: +3 damage dice" in ability_card(levels.view("wieslawa"), Date(1)).texts
