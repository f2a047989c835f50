"""The selected creature, beside a table."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QVBoxLayout, QWidget

from gm_screen.gui.context import AppContext
from gm_screen.gui.roster.feature_blocks import ability_blocks, around_reach, attack_blocks, follow_reach
from gm_screen.gui.ui_loader import UiForm
from gm_screen.gui.widgets.block_view import Block, BlockView, paragraphs, section
from gm_screen.gui.widgets.body_figure import BodyFigure
from gm_screen.gui.widgets.buttons import KeyButton
from gm_screen.gui.widgets.flow_layout import FlowLayout
from gm_screen.gui.widgets.health_bar import HealthStrip
from gm_screen.gui.widgets.labels import ElidedLabel, Label, RichLabel, restyle, tip
from gm_screen.gui.widgets.layouts import pack
from gm_screen.gui.widgets.reusing_grid import ReusingGrid
from gm_screen.rules.views import Stat
from gm_screen.services.combat import conditions
from gm_screen.services.creature_view import CreatureView
from gm_screen.text import creatures
from gm_screen.text.breakdowns import stat_text, sum_text
from gm_screen.text.i18n import _
from gm_screen.text.skills import hindrance_spans
from gm_screen.text.terms import attack_name, short_title
from gm_screen.text.turn import attack_working


class SidePanel(QWidget):
    """A creature's name and what it suffers, over a row of buttons."""

    def __init__(self, form_name: str, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.form = UiForm(form_name, self)
        self.name, self.description = self.form.get(Label, "name"), self.form.get(Label, "description")
        self.status_entries = RichLabel()
        self.form.get(QVBoxLayout, "status_entries").addWidget(self.status_entries)
        self.buttons = {name: KeyButton.of(action) for name, action in actions.items()}
        flow = FlowLayout()
        self.form.get(QVBoxLayout, "buttons").addLayout(flow)
        for button in self.buttons.values():
            flow.addWidget(button)

    def display(self, view: CreatureView) -> None:
        self.name.setText(view.name)
        self.description.setText(creatures.description(view))
        self.status_entries.display(
            [
                *creatures.status_spans(view.status_entries),
                *creatures.in_all_spans(view),
                *hindrance_spans(view),
            ]
        )
        self.form.get(Label, "status_title").setVisible(bool(view.status_entries))


class _Tile(QFrame):
    def __init__(self, key: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.value = ElidedLabel(role="figure")
        pack(
            QVBoxLayout(self), ElidedLabel(short_title(key), "small"), self.value, margins=(8, 4, 2, 4), gap=0
        )

    def display(self, stat: Stat) -> None:
        self.value.setText(stat_text(stat))
        restyle(self.value, "role", "hampered" if stat.hampered else "figure")
        self.setToolTip(tip(sum_text(stat.breakdown)))


class CreaturePanel(SidePanel):
    def __init__(self, app: AppContext, actions: Mapping[str, QAction]) -> None:
        super().__init__("creature_panel", actions)
        self._app, rules = app, app.campaign.rules
        self._shown: CreatureView | None = None
        self._shown_with: object = None
        self._worded: dict[int, tuple[object, tuple[list[str], list[Block]]]] = {}
        self._caption, self._content = self.form.get(Label, "caption"), self.form.get(QWidget, "content")
        self._health, self.figure = HealthStrip(), BodyFigure(140)
        self.form.get(QVBoxLayout, "heading").addSpacing(4)
        self.form.get(QVBoxLayout, "heading").addWidget(self._health)
        self.form.get(QVBoxLayout, "figure").addWidget(self.figure)
        self.tiles = {key: _Tile(key) for key in rules.panel_stats}
        tiles = self.form.get(QGridLayout, "tiles")
        for place, tile in enumerate(self.tiles.values()):
            tiles.addWidget(tile, place // 2, place % 2)
            tiles.setColumnStretch(place % 2, 1)
        self._saves, self.abilities = BlockView(), BlockView()
        self.form.get(QVBoxLayout, "saves").addWidget(self._saves)
        self.form.get(QVBoxLayout, "abilities").addWidget(self.abilities)
        self.abilities.activated.connect(lambda link: self._shown and follow_reach(app, self._shown, link))
        self.abilities.explain = self._explain
        self._counters = ReusingGrid(self.form.get(QGridLayout, "counters"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Room is kept for the scroll bar, or its coming would lay all the text out again.
        self._content.setFixedWidth(self.width() - 10)

    def display(self, view: CreatureView, caption: str = "", summoner: str = "") -> None:
        self._caption.display(caption)
        if (around := (view, summoner, around_reach(self._app, view))) == self._shown_with:
            return
        self._shown, self._shown_with = view, around
        super().display(view)
        if summoner:
            self.description.setText(f"{self.description.text()} · {creatures.summoned_text(summoner)}")
        self._health.display(view.health)
        self.figure.setVisible(bool(view.rules.aims))
        self.figure.display(view.actor.injuries)
        for key, tile in self.tiles.items():
            tile.display(view.stats[key])
        with self._counters.filling():
            self._list_counters(view)
        self._saves.display(section(_("Saves and traits"), paragraphs(creatures.trait_lines(view))))
        self._list_abilities(view, around[-1])

    def _list_abilities(self, view: CreatureView, others: object) -> None:
        creature, state = view.creature, view.creature.state
        borne = state.form, state.conditions, state.reach, view.actor.features
        source = view.rules, creature.sheet, creature.notes, borne, others
        if view.id not in self._worded or self._worded[view.id][0] != source:
            self._worded[view.id] = source, ability_blocks(self._app, view)
        riders, blocks = self._worded[view.id][1]
        self.abilities.display([*attack_blocks(view, riders), *blocks])

    def _explain(self, topic: str) -> str:
        kind, _colon, place = topic.partition(":")
        return attack_working(self._shown, int(place)) if self._shown and kind == "attack" else ""

    def _list_counters(self, view: CreatureView) -> None:
        at = self._counters.at
        self.form.get(Label, "counters_title").setVisible(bool(view.counters))
        for row, (resource, left) in enumerate(view.counters):
            at(row, 0, ElidedLabel).setText(attack_name(resource.name, view.rules.edition))
            at(row, 1, Label, "", "strong").setText(_("{n} of {most}").format(n=left, most=resource.uses))
            buttons = ((1, _("Spend: {text}"), left > 0), (-1, _("Give back: {text}"), left < resource.uses))
            for column, (count, name, possible) in enumerate(buttons, 2):
                button = at(row, column, self._counter_button, row, count)
                button.setAccessibleName(name.format(text=attack_name(resource.name, view.rules.edition)))
                button.setEnabled(possible)

    def _counter_button(self, row: int, count: int) -> KeyButton:
        button = KeyButton("−" if count > 0 else "+")
        button.setProperty("role", "aim")
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(partial(self._use, row, count))
        return button

    def _use(self, row: int, count: int, checked: bool = False) -> None:
        if shown := self._shown:
            resource, _left = shown.counters[row]
            self._app.perform(lambda work: conditions.use(work, shown.id, resource, count))
