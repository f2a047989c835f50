import pytest

from gm_screen.printing.blocks import Paragraph
from gm_screen.printing.card_layout import INNER_WIDTH
from gm_screen.printing.strips import MM
from gm_screen.printing.typesetting import SMALL, Text, bound
from gm_screen.text.i18n import use_language
from gm_screen.text.render import Span

FIGURES = [
    *(("en", each) for each in ("DC 13", "1d8+3", "30 ft", "Climb −6", "7 fire dice", "19–20/×2", "+6/+1")),
    *(("en", each) for each in ("recharge 5–6", "2 × Claw", "2d6−1 cold", "day 17", "+2 to", "speed ×½")),
    *(("pl", each) for each in ("ST 13", "1k8+3", "30 stóp", "Wspinaczka −6", "poziom 3", "w domu")),
]


@pytest.mark.parametrize(("language", "figure"), FIGURES)
def test_no_line_breaks_within_a_figure(language, figure):
    use_language(language)
    spans = [Span("then, "), Span(figure[:2], strong=True), Span(f"{figure[2:]}, more")]
    narrowest = int(Text([Span(f"{figure},", strong=True)], SMALL).width) + 10
    for width in range(narrowest, narrowest + 300, 15):
        assert any(figure in line.replace("\xa0", " ") for line in Text(spans, SMALL, width).lines)


def test_ordinary_words_may_still_break():
    assert bound("Fort DC 13 or sleep for 2 hours").split(" ") == [
        "Fort",
        "DC\xa013",
        "or",
        "sleep",
        "for",
        "2\xa0hours",
    ]


def test_a_long_headline_shrinks_to_stay_on_one_line():
    headline = Paragraph([Span("16 bludgeoning dice", strong=True)], headline=True)
    assert len(headline.strips(INNER_WIDTH, 108, (12 * MM, 10 * MM))) == 1
