from random import Random

import pytest
from PySide6.QtCore import QPersistentModelIndex, Qt

from gm_screen.gui.itemviews import columns
from gm_screen.gui.itemviews.creature_model import CreatureModel
from gm_screen.services.queries import CreatureListRow

TABLES = {
    "order": columns.order_columns,
    "roster": lambda rules: columns.roster_columns(),
    "patterns": columns.pattern_columns,
    "patients": lambda rules: columns.patient_columns(),
}


@pytest.mark.parametrize("rules", ["grim", "levels"])
@pytest.mark.parametrize("table", TABLES)
def test_every_model_satisfies_qts_tester_and_keeps_track_of_its_rows(request, qtmodeltester, rules, table):
    campaign, random = request.getfixturevalue(rules).campaign, Random(2)
    everyone = [CreatureListRow(each, 10) for each in campaign.views()]
    model = CreatureModel(TABLES[table](campaign.rules))
    qtmodeltester.check(model)
    for _ in range(25):
        held = {row.id: QPersistentModelIndex(model.index(place, 0)) for place, row in enumerate(model.rows)}
        rows = random.sample(everyone, random.randint(0, len(everyone)))
        model.display(rows)
        model.sort(random.randrange(-1, model.columnCount()), random.choice(list(Qt.SortOrder)))
        assert {row.id for row in model.rows} == {row.id for row in rows}
        for creature_id, index in held.items():
            assert (index.row() if index.isValid() else None) == model.place_of(creature_id)
    model.display(everyone)
    qtmodeltester.check(model)


def test_a_figures_tooltip_is_its_working(grim, qapp):
    model = CreatureModel(columns.order_columns(grim.campaign.rules))
    model.display([CreatureListRow(grim.view("dobromir"))])
    assert "5 base + 1 Dex − 2 armour" in model.data(model.index(0, 3), Qt.ItemDataRole.ToolTipRole)
