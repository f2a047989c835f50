from random import Random

import pytest

from gm_screen.gui.itemviews.text_model import TextModel, TextRow
from gm_screen.printing.deck import handouts
from gm_screen.text.i18n import use_language
from gm_screen.text.render import say
from gm_screen.text.sorting import alphabetical, panel_rows

POLISH = (
    "Ćma, Dąb, Émile, ewa, Lutomir, Łada, Ork, Ork 2, Ork 10, Ozor, Ósemka, Szron, Ślimak, Zyta, Źrebię, Żaba"
)


def shuffled(names):
    return Random(1).sample(names, len(names))


@pytest.mark.parametrize(
    ("code", "listed"), [("pl", POLISH), ("en", "Łada, Lutomir, Orc 2, orc 10, Żaba, Zyta")]
)
def test_names_sort_as_in_a_dictionary_in_lists_and_in_tables_alike(qapp, code, listed):
    use_language(code)
    names = listed.split(", ")
    assert sorted(shuffled(names), key=alphabetical) == names
    model = TextModel(["name"])
    model.display([TextRow(name, (name,)) for name in shuffled(names)])
    model.sort(0)
    assert [row.id for row in model.rows] == names


def test_conditions_are_printed_in_the_order_of_their_polish_names(grim):
    use_language("pl")
    anyone = grim.view("dobromir")
    panel = next(each for each in anyone.rules.panels(anyone.actor) if each.id == "conditions")
    names = [row[0] for row in panel_rows(panel)]
    assert names.index("Oszołomienie") < names.index("Oślepienie") < names.index("Panika")
    assert [title for each in handouts(grim.campaign, anyone) if (title := say(each.title)) in names] == names
