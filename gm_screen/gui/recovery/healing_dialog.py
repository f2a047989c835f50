"""The dialog that heals: by a plain figure, or by a potion, spell or feature that an ally has."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QSpinBox, QVBoxLayout, QWidget

from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Refusal
from gm_screen.gui.context import AppContext
from gm_screen.gui.itemviews.text_model import TextRow
from gm_screen.gui.itemviews.text_table import TextTable
from gm_screen.gui.rolls.action_dialog import ActionDialog
from gm_screen.gui.theme import px
from gm_screen.gui.widgets.buttons import ENTER_KEYS
from gm_screen.gui.widgets.combo import set_creatures, set_items
from gm_screen.gui.widgets.idle_work import IdleWork
from gm_screen.gui.widgets.labels import Label
from gm_screen.gui.widgets.layouts import pack
from gm_screen.gui.widgets.number_box import NumberBox
from gm_screen.rules.requests import HealingRequest
from gm_screen.services import queries
from gm_screen.services.combat import attacks, odds
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.recovery import medicine, remedies
from gm_screen.services.recovery.remedies import LayOnHands, Remedy
from gm_screen.services.working_copy import Action, WorkingCopy
from gm_screen.srd.edition import Potion
from gm_screen.text import healing
from gm_screen.text.creatures import health_text, names_text
from gm_screen.text.i18n import _
from gm_screen.text.odds import cure_text
from gm_screen.text.terms import title

_MOST_ROWS = 8
_ARROWS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class ByHand(Enum):
    """The ways to heal that spend nothing."""

    FIGURE = auto()
    DICE = auto()
    WAND = auto()


def _cells(way: Remedy | ByHand) -> tuple[str, ...]:
    if isinstance(way, Remedy):
        return healing.remedy_name(way), way.healer.name, healing.left_text(way)
    names = {
        ByHand.FIGURE: _("A figure of your own"),
        ByHand.DICE: _("Other dice, or a potion that is not counted"),
        ByHand.WAND: _("A cure from a wand or scroll"),
    }
    return names[way], "", ""


class _WayTable(TextTable):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Pass digits and Enter on to the dialog, which leads them to the roll."""
        if event.text().isdecimal() or event.key() in ENTER_KEYS:
            event.ignore()
        else:
            super().keyPressEvent(event)


class HealingDialog(ActionDialog):
    def __init__(
        self, app: AppContext, patients: Sequence[CreatureView], first: Remedy | ByHand = ByHand.FIGURE
    ) -> None:
        super().__init__(app, _("Healing: {who}").format(who=names_text(patients)), 940)
        self._patients, campaign, one = patients, app.campaign, patients[0]
        others = [ByHand.DICE, ByHand.WAND] if len(patients) == 1 else []
        self._ways: list[Remedy | ByHand] = [ByHand.FIGURE, *remedies.on_offer(campaign, patients), *others]
        self._first = first
        self.header.addWidget(Label(health_text(one.health) * (len(patients) == 1), "muted"))
        self.header.addStretch()
        self.ways = _WayTable(_("Means"), (_("Means"), _("Healer"), _("In stock")), padding=9)
        self.ways.widest = 400
        self.ways.display([TextRow(str(place), _cells(each)) for place, each in enumerate(self._ways)])
        rows = min(len(self._ways), _MOST_ROWS) * self.ways.verticalHeader().defaultSectionSize()
        self.ways.setFixedHeight(rows + px(36))

        unit = _("HP regained") if one.health.unit == "hp" else _("levels regained")
        self.amount, self._unit = NumberBox(unit), Label(unit)
        self.amount.setFixedWidth(px(96))
        self.healer, self.slot, self.pool = QComboBox(), QComboBox(), QSpinBox(minimum=1)
        self.dice = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.temporary = QCheckBox(title("temporary"))
        self._potions = {healing.potion_text(each): each.dice for each in one.rules.edition.potions.values()}
        set_items(self.dice, self._potions.items())
        set_creatures(self.healer, queries.healers(campaign, one) or [one], None)
        names = {
            self.healer: _("Healer"),
            self.slot: _("Spell level"),
            self.pool: unit if one.health.unit == "hp" else _("Dice"),
            self.dice: _("Dice"),
        }
        self._labels: dict[QWidget, Label] = {field: Label(name) for field, name in names.items()}
        fields = pack(QHBoxLayout(), self.amount, self._unit, gap=12)
        for field, label in self._labels.items():
            field.setAccessibleName(label.text())
            pack(fields, label, field)
        pack(fields, self.temporary).addStretch()
        self.chance, self.odds_work = Label(role="strong"), IdleWork(self)
        self._chance_is_for: object = None
        self.content.addLayout(pack(QVBoxLayout(), self.ways, fields, self.chance, self.rolls, gap=9))
        self.ways.setVisible(len(self._ways) > 1)

        self.closed.connect(self.odds_work.stop)
        self.ways.picked.connect(self._show_fields)
        self.ways.clicked.connect(self._focus_way)
        for signal in (
            self.amount.textChanged, self.temporary.toggled, self.healer.currentIndexChanged,
            self.slot.currentIndexChanged, self.pool.valueChanged, self.dice.currentTextChanged,
        ):  # fmt: skip
            signal.connect(self.resolve)

    @property
    def way(self) -> Remedy | ByHand:
        return self._ways[int(self.ways.current.id) if self.ways.current else 0]

    def begin(self) -> None:
        self.ways.go_to(self._ways.index(self._first))
        self._focus_way()

    def _focus_way(self) -> None:
        (self.amount if self.way is ByHand.FIGURE else self.ways).setFocus()

    def _show_fields(self) -> None:
        way, rules = self.way, self.app.campaign.rules
        remedy = way if isinstance(way, Remedy) else None
        slots = rules.cure_slots if way is ByHand.WAND else remedy.slots if remedy else ()
        set_items(self.slot, ((str(each), each) for each in slots), None if remedy else 1)
        with QSignalBlocker(self.pool):
            self.pool.setMaximum((remedy and remedy.left) or 1)
            self.pool.setValue(remedies.usual_share(remedy, self._patients[0].actor) if remedy else 1)
        shown: dict[QWidget, bool] = {
            self.amount: way is ByHand.FIGURE,
            self._unit: way is ByHand.FIGURE,
            self.healer: way in (ByHand.DICE, ByHand.WAND),
            self.slot: len(slots) > 1,
            self.pool: remedy is not None and isinstance(remedy.means, LayOnHands),
            self.dice: way is ByHand.DICE,
            self.temporary: way in (ByHand.FIGURE, ByHand.DICE),
        }
        for field, is_shown in shown.items():
            for each in (field, self._labels.get(field, field)):
                each.setVisible(is_shown)
        self._focus_way()
        self.sheet.reset()
        self.resolve()

    def resolve(self) -> None:
        super().resolve()
        if self.way is ByHand.FIGURE and len(self._ways) > 1:
            self.set_hint(_("Type a figure, or press ↓ for a potion or a spell."), "muted")
        # Typing a roll changes none of these, and so does not work the chance out again.
        boxes = (self.healer, self.slot, self.dice)
        asked = (
            self.way,
            self.pool.value(),
            self.temporary.isChecked(),
            [each.currentText() for each in boxes],
        )
        if asked != self._chance_is_for:
            self._chance_is_for = asked
            self.odds_work.start(self._show_chance())

    def _show_chance(self) -> Iterator[None]:
        way, text = self.way, ""
        heals = (
            way.heals
            if isinstance(way, Remedy)
            else way is ByHand.WAND or (way is ByHand.DICE and not self.temporary.isChecked())
        )
        try:
            if heals and len(self._patients) == 1 and (action := self.action()):
                text = cure_text(odds.of_cure(self.app.campaign, action, self._patients[0].id))
        except Refusal:
            text = ""
        self.chance.display(text)
        yield

    def action(self) -> Action | None:
        way, ids = self.way, [each.id for each in self._patients]
        if isinstance(way, Remedy):
            amount = self.pool.value() if isinstance(way.means, LayOnHands) else self.slot.currentData()
            return lambda work: remedies.give(work, way, ids, amount)
        if way is ByHand.FIGURE:
            return self._by_figure(ids)
        healer_id, typed = self.healer.currentData(), self.dice.currentText()
        if way is ByHand.WAND:
            request = HealingRequest("spell", self.slot.currentData())
        else:
            kind = "temporary" if self.temporary.isChecked() else "dice"
            request = HealingRequest(kind, dice=Dice.parse(self._potions.get(typed, typed)))
        return lambda work: medicine.cure(work, ids[0], healer_id, request, paid=True)

    def _by_figure(self, ids: list[int]) -> Action | None:
        amount, temporary = self.amount.value, self.temporary.isChecked()
        if amount is None:
            return None

        def heal_each(work: WorkingCopy) -> None:
            for each in ids:
                attacks.heal(work, each, amount, temporary=temporary)

        return heal_each

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS and self.amount.hasFocus():
            self.ways.step(_ARROWS[event.key()])
        else:
            super().keyPressEvent(event)


def by_magic(app: AppContext, patient: CreatureView) -> HealingDialog:
    """The dialog at the first spell or feature on offer, or else at a potion."""
    offered = remedies.on_offer(app.campaign, [patient])
    is_hurt = patient.actor.needs_healing
    first = min(
        offered, key=lambda each: (each.heals != is_hurt, isinstance(each.means, Potion)), default=None
    )
    return HealingDialog(app, [patient], first or ByHand.WAND)


def by_potion(app: AppContext, patient: CreatureView) -> HealingDialog:
    """The dialog at the patient's own potion, or at an ally's."""
    offered = (each for each in remedies.on_offer(app.campaign, [patient]) if isinstance(each.means, Potion))
    dialog = HealingDialog(app, [patient], next(offered, ByHand.DICE))
    dialog.healer.setCurrentIndex(max(0, dialog.healer.findData(patient.id)))
    return dialog
