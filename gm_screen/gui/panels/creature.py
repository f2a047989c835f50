"""The selected creature, beside a table."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QGridLayout, QVBoxLayout, QWidget

from gm_screen.domain.creature import Counter
from gm_screen.gui.desk import Desk
from gm_screen.gui.forms import Form
from gm_screen.gui.widgets.body_figure import BodyFigure
from gm_screen.gui.widgets.buttons import KeyButton
from gm_screen.gui.widgets.flow_layout import FlowLayout
from gm_screen.gui.widgets.labels import ElidedLabel, Label, RichLabel, empty_out, restyle, tip
from gm_screen.gui.widgets.painting import HealthStrip
from gm_screen.rules.views import Figure
from gm_screen.services import conditions
from gm_screen.services.portrait import Portrait
from gm_screen.text import creatures
from gm_screen.text.catalogue import _
from gm_screen.text.terms import attack_name, short_title, signed
from gm_screen.text.workings import dice_count, figure_text, sum_text


class SidePanel(QWidget):
    """A creature's name and what it suffers, over a row of buttons."""

    def __init__(self, form_name: str, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.form = Form(form_name, self)
        self.name, self.description = self.form.get(Label, "name"), self.form.get(Label, "description")
        self.sufferings = RichLabel()
        self.form.get(QVBoxLayout, "sufferings").addWidget(self.sufferings)
        self.buttons = {name: KeyButton.of(action) for name, action in actions.items()}
        flow = FlowLayout()
        self.form.get(QVBoxLayout, "buttons").addLayout(flow)
        for button in self.buttons.values():
            flow.addWidget(button)

    def display(self, portrait: Portrait) -> None:
        self.name.setText(portrait.name)
        self.description.setText(creatures.description(portrait))
        self.sufferings.say(creatures.sufferings_told(portrait.sufferings))
        self.form.get(Label, "suffering_title").setVisible(bool(portrait.sufferings))


class _Tile(QFrame):
    def __init__(self, key: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.value = ElidedLabel(role="figure")
        column = QVBoxLayout(self)
        column.setContentsMargins(9, 6, 2, 6)
        column.setSpacing(1)
        column.addWidget(ElidedLabel(short_title(key), "small"))
        column.addWidget(self.value)

    def display(self, figure: Figure) -> None:
        self.value.setText(figure_text(figure))
        restyle(self.value, "role", "hampered" if figure.hampered else "figure")
        self.setToolTip(tip(sum_text(figure.working)))


class CreaturePanel(SidePanel):
    def __init__(self, desk: Desk, actions: Mapping[str, QAction]) -> None:
        super().__init__("creature_panel", actions)
        self._desk, rules = desk, desk.campaign.rules
        self.traits = RichLabel()
        self.form.get(QVBoxLayout, "traits").addWidget(self.traits)
        self._shown: Portrait | None = None
        self._health, self.figure = HealthStrip(), BodyFigure(164)
        self.form.get(QVBoxLayout, "heading").addSpacing(4)
        self.form.get(QVBoxLayout, "heading").addWidget(self._health)
        self.form.get(QVBoxLayout, "figure").addWidget(self.figure)
        self.tiles = {key: _Tile(key) for key in rules.panel_figures}
        tiles = self.form.get(QGridLayout, "tiles")
        for place, tile in enumerate(self.tiles.values()):
            tiles.addWidget(tile, place // 2, place % 2)
            tiles.setColumnStretch(place % 2, 1)

    def display(self, portrait: Portrait) -> None:
        if portrait is self._shown:
            return
        self._shown = portrait
        super().display(portrait)
        self._health.display(portrait.health)
        self.figure.display(portrait.body.injuries)
        for key, tile in self.tiles.items():
            tile.display(portrait.figures[key])
        self._list_attacks(portrait)
        self._list_counters(portrait)
        self.traits.say(creatures.traits_told(portrait))
        self.form.get(Label, "notes").say(portrait.creature.notes)
        self.form.get(Label, "notes_title").setVisible(bool(portrait.creature.notes))

    def _list_attacks(self, portrait: Portrait) -> None:
        grid = self.form.get(QGridLayout, "attacks")
        empty_out(grid)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(2, 1)
        for row, (attack, bonus) in enumerate(portrait.attacks):
            to_hit, damage = Label(signed(bonus.total), "strong"), creatures.damage_text(attack)
            to_hit.setToolTip(tip(sum_text(attack.bonus.plus(*bonus.terms[bool(attack.bonus.total) :]))))
            effect = Label(
                f"{dice_count(attack.pool.total)} · {damage}" if attack.pool else damage, wraps=True
            )
            effect.setToolTip(tip(sum_text(attack.pool)) if attack.pool else "")
            grid.addWidget(Label(attack_name(attack.name, portrait.rules.edition), wraps=True), row, 0)
            grid.addWidget(to_hit, row, 1, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(effect, row, 2)
        for row, power in enumerate(portrait.body.sheet.powers, len(portrait.attacks)):
            grid.addWidget(Label(power.name, wraps=True), row, 0)
            grid.addWidget(Label(creatures.power_text(power), wraps=True), row, 1, 1, 2)

    def _list_counters(self, portrait: Portrait) -> None:
        grid = self.form.get(QGridLayout, "counters")
        empty_out(grid)
        self.form.get(Label, "counters_title").setVisible(bool(portrait.counters))
        for row, (counter, left) in enumerate(portrait.counters):
            grid.addWidget(ElidedLabel(counter.name), row, 0)
            grid.addWidget(Label(_("{n} of {most}").format(n=left, most=counter.uses), "strong"), row, 1)
            deeds = (
                ("−", 1, _("Spend: {text}"), left > 0),
                ("+", -1, _("Give back: {text}"), left < counter.uses),
            )
            for column, (sign, count, name, possible) in enumerate(deeds, 2):
                button = KeyButton(sign)
                button.setProperty("role", "aim")
                button.setAccessibleName(name.format(text=counter.name))
                button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                button.setEnabled(possible)
                button.clicked.connect(partial(self._use, portrait.id, counter, count))
                grid.addWidget(button, row, column)

    def _use(self, creature_id: int, counter: Counter, count: int, checked: bool = False) -> None:
        self._desk.perform(lambda table: conditions.use(table, creature_id, counter, count))
