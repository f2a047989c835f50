"""The conversion table, and a box that converts any dice as they are typed."""

from PySide6.QtWidgets import QLineEdit

from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Refusal
from gm_screen.gui.context import AppContext
from gm_screen.gui.itemviews.text_model import TextRow
from gm_screen.gui.itemviews.text_table import TextTable
from gm_screen.gui.rules.tab import Tab, TableEditButtons
from gm_screen.gui.rules.table_card import LabelGrid
from gm_screen.gui.widgets.labels import Label
from gm_screen.gui.widgets.layouts import pack
from gm_screen.rules import Rules
from gm_screen.rules.homebrew.editable_tables import ConversionTable
from gm_screen.services.homebrew import items
from gm_screen.text import homebrew_lists
from gm_screen.text.i18n import _
from gm_screen.text.numbers import decimal, dice_text
from gm_screen.text.render import explain

_LIMIT, _ODD = 2, 4


def _conversion(rules: Rules) -> ConversionTable:
    found = rules.conversion()
    assert found is not None
    return found


class ConversionTab(Tab):
    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self._conversion = _conversion(app.campaign.rules)
        titles = (_("Pool"), _("Average over"), _("Up to"), _("Printed examples"), _("* Odd entries"))
        self.table = TextTable(_("Conversion"), titles, padding=8)
        self.table.widest = 480
        self.main.addWidget(self.table)
        self.box = QLineEdit()
        self.box.setProperty("role", "command")
        self.box.setAccessibleName(_("Dice to convert"))
        self.box.setPlaceholderText(_("Any dice, such as 8d6 or 3d4+3"))
        self.box.installEventFilter(self)
        self.box.textChanged.connect(self._convert)
        self.box.returnPressed.connect(self.box.selectAll)
        self.pool, self.breakdown = Label(role="prompt"), Label(role="muted", wraps=True)
        self.weapons, self.odd, self.why = LabelGrid(), LabelGrid(), Label(role="muted", wraps=True)
        self.odd_heading = Label(role="section")
        self.buttons = TableEditButtons(app, self._conversion.table_id)
        self.table.opened.connect(self.buttons.open)
        side, foot = self.add_side()
        pack(side, Label(_("Dice to convert"), "section"), self.box, self.pool, self.breakdown).addSpacing(8)
        pack(side, Label(_("Weapons"), "section"), self.weapons).addSpacing(8)
        pack(side, self.odd_heading, self.odd, self.why).addStretch()
        foot.addWidget(self.buttons)

    def show_rules(self, rules: Rules) -> None:
        self._conversion = conversion = _conversion(rules)
        limits = items.editable_table(rules, conversion.table_id).columns[0]
        odd = {each.dice for each in conversion.oddities}
        rows = []
        for place, row in enumerate(conversion.rows):
            usual = ",  ".join(dice_text(each) for each in row.examples if each not in odd)
            starred = ",  ".join(f"{dice_text(each)}*" for each in row.examples if each in odd)
            bounds = decimal(row.over), homebrew_lists.table_cell(limits, place)
            marked = (_ODD,) if row.up_to == limits.defaults[place] else (_ODD, _LIMIT)
            rows.append(
                TextRow(str(row.pool), (homebrew_lists.pool(row.pool), *bounds, usual, starred), marked)
            )
        self.table.display(rows)
        pools = {dice_text(each.source): str(each.pool) for each in conversion.weapons}
        self.weapons.display(list(pools), [list(pools.values())])
        oddities = [
            (dice_text(each.dice), decimal(each.dice.average), str(each.printed), str(each.by_average))
            for each in conversion.oddities
        ]
        in_use = [(row, 2 if conversion.as_printed else 3) for row in range(len(odd))]
        self.odd.display((_("Dice"), _("Average"), _("Printed"), _("By average")), oddities, in_use)
        self.odd_heading.display(_("* Odd entries") if odd else "")
        self.why.display(homebrew_lists.why_odd(conversion) if odd else "")
        self.buttons.refresh()
        self._convert()

    def _convert(self) -> None:
        try:
            conversion = self._conversion.convert(Dice.parse(self.box.text()))
        except Refusal as refusal:
            self.pool.setText("–")
            is_typed = self.box.text().strip()
            self.breakdown.setText(explain(refusal) if is_typed else _("Type, and its row lights up."))
            self.table.go_to(None)
            return
        self.pool.setText(homebrew_lists.pool(conversion.pool))
        self.breakdown.setText(homebrew_lists.breakdown(conversion))
        self.box.setAccessibleDescription(f"{self.pool.text()}. {self.breakdown.text()}")
        self.table.go_to(self.table.rows.place_of(str(conversion.pool)))

    def take_focus(self) -> None:
        self.box.setFocus()
        self.box.selectAll()
