"""The attack dialog."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QVBoxLayout, QWidget

from gm_screen.gui.desk import Desk
from gm_screen.gui.dialogs.action import ActionDialog
from gm_screen.gui.forms import Form
from gm_screen.gui.widgets.aim_panel import AimPanel
from gm_screen.gui.widgets.buttons import ENTER_KEYS, KeyButton
from gm_screen.gui.widgets.choices import offer, offer_creatures
from gm_screen.gui.widgets.situation import Situation
from gm_screen.rules.requests import Blow
from gm_screen.services import combat, queries
from gm_screen.services.portrait import Portrait
from gm_screen.services.table import Action
from gm_screen.text.catalogue import _
from gm_screen.text.creatures import attack_text

_NARROW, _WIDE, _LEAST_HEIGHT = 960, 1230, 440


class AttackDialog(ActionDialog):
    def __init__(self, desk: Desk, attacker: Portrait, target: Portrait) -> None:
        super().__init__(desk, _("Attack"), _WIDE)
        self.setMinimumHeight(_LEAST_HEIGHT)
        rules = desk.campaign.rules
        choosers = QWidget()
        self.header.addWidget(choosers, 1)
        form = Form("attack_header", choosers)
        self.attacker, self.weapon, self.target = (
            form.get(QComboBox, each) for each in ("attacker", "weapon", "target")
        )
        self.aim_button = form.get(KeyButton, "aim")
        self.aim = AimPanel(rules)
        self.situation = Situation(rules)
        self.again_button = KeyButton(_("Apply, attack again"), "Shift+Enter")
        self.buttons.addWidget(self.again_button)
        self._lay_out()

        self._offer_creatures(attacker.id, target.id)
        self._offer_weapons(desk.last_attack.get(attacker.id, (0, 0))[0])
        self.aim_button.setVisible(rules.aims_are_extension)
        self._show_aims(not rules.aims_are_extension)
        self.aim_button.toggled.connect(self._toggle_aims)
        self.attacker.currentIndexChanged.connect(self._attacker_chosen)
        for box in (self.weapon, self.target):
            box.currentIndexChanged.connect(self.resolve)
        self.aim.changed.connect(self.resolve_and_ask)
        self.situation.switched.connect(self.resolve_and_ask)
        self.situation.typed.connect(self.resolve)
        self.again_button.clicked.connect(self.apply_and_go_on)

    def _lay_out(self) -> None:
        right = QVBoxLayout()
        right.setSpacing(10)
        right.addWidget(self.situation)
        right.addWidget(self.rolls, 1)
        columns = QHBoxLayout()
        columns.setSpacing(18)
        columns.addWidget(self.aim)
        columns.addLayout(right, 1)
        self.body.addLayout(columns)

    def _portrait(self, box: QComboBox) -> Portrait:
        return self.desk.campaign.portrait(box.currentData())

    def _offer_creatures(self, attacker_id: int, target_id: int) -> None:
        able = queries.combatants(self.desk.campaign)
        for box, chosen in ((self.attacker, attacker_id), (self.target, target_id)):
            also = [] if chosen in (each.id for each in able) else [self.desk.campaign.portrait(chosen)]
            offer_creatures(box, [*able, *also], chosen)

    def _offer_weapons(self, chosen: int) -> None:
        attacker = self._portrait(self.attacker)
        texts = (
            attack_text(attack, bonus.total, attacker.rules.edition) for attack, bonus in attacker.attacks
        )
        offer(self.weapon, ((text, place) for place, text in enumerate(texts)), chosen)

    def _attacker_chosen(self) -> None:
        attacker = self._portrait(self.attacker)
        self._offer_weapons(self.desk.last_attack.get(attacker.id, (0, 0))[0])
        opponent = queries.likely_opponent(self.desk.campaign, attacker)
        if attacker.id == self.target.currentData() and opponent:
            self._offer_creatures(attacker.id, opponent.id)
        self.resolve()

    def _show_aims(self, shown: bool) -> None:
        self.aim.setVisible(shown)
        self.wanted_width = _WIDE if shown else _NARROW
        self.updateGeometry()

    def _toggle_aims(self, shown: bool) -> None:
        self.aim.forget()
        self._show_aims(shown)
        self.resolve_and_ask()

    def action(self) -> Action:
        campaign, weapon = self.desk.campaign, self.weapon.currentData()
        attacker, target = self._portrait(self.attacker), self._portrait(self.target)
        self.situation.offer(queries.switches(campaign, attacker, target, Blow(weapon)))
        blow = self.situation.blow(weapon, self.aim.aims)
        self.aim.display(campaign.rules.aim_penalties(target.body, blow), target.body.injuries)
        return lambda table: combat.attack(table, attacker.id, target.id, blow)

    def resolve(self) -> None:
        super().resolve()
        self.again_button.setVisible(self.report.waiting is None)
        self.again_button.setEnabled(self.accept_button.isEnabled())

    def buttons_in_order(self) -> list[QWidget]:
        return [self.accept_button, self.again_button, self.cancel_button]

    def apply(self) -> None:
        super().apply()
        self.desk.last_attack[self.attacker.currentData()] = (
            self.weapon.currentData(),
            self.target.currentData(),
        )

    def apply_and_go_on(self) -> None:
        if not self.attempt():
            return
        attacker, target = self._portrait(self.attacker), self._portrait(self.target)
        if target.body.is_dead:
            target = queries.likely_opponent(self.desk.campaign, attacker) or target
        if target.body.is_dead or (
            target.id != self.target.currentData() and target.creature.side == attacker.creature.side
        ):
            self.closed.emit()
            return
        self._offer_creatures(attacker.id, target.id)
        self._offer_weapons(self.weapon.currentData())
        self.aim.forget()
        self.sheet.start_afresh()
        self.resolve_and_ask()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.apply_and_go_on()
        else:
            super().keyPressEvent(event)
