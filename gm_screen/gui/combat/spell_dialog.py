"""The dialogs that have a table of targets: spells and blasts, and lone saves and checks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QListWidget, QSpinBox, QVBoxLayout, QWidget

from gm_screen.domain import limits
from gm_screen.domain.creature import ABILITIES, DamagePart, Save
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.model import Feature, SaveStep, Targets, parts_of
from gm_screen.gui.combat.target_table import TargetTable
from gm_screen.gui.context import AppContext
from gm_screen.gui.rolls.action_dialog import ActionDialog
from gm_screen.gui.widgets.buttons import ENTER_KEYS
from gm_screen.gui.widgets.combo import set_creatures, set_items
from gm_screen.gui.widgets.labels import Label
from gm_screen.gui.widgets.number_box import NumberBox
from gm_screen.gui.widgets.pick_list import PickItem, PickList
from gm_screen.rules.requests import AttackRequest, CheckRequest
from gm_screen.services import queries
from gm_screen.services.combat import attacks, casting
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.working_copy import Action
from gm_screen.srd.glossary import words
from gm_screen.srd.spells import Spell
from gm_screen.text.i18n import _, language
from gm_screen.text.sorting import alphabetical
from gm_screen.text.terms import attack_name, label, title

BLAST = "blast"
Means = Spell | Feature | str


class TargetsDialog(ActionDialog):
    def __init__(
        self, app: AppContext, heading: str, targets: Sequence[CreatureView], width: int, height: int = 0
    ) -> None:
        self.targets = TargetTable(app, targets)
        super().__init__(app, heading, width, height, self.targets)
        # The table tells each target's result itself.
        self.outcome.refusals_only = True

    def place_rolls(self, layout: QVBoxLayout) -> None:
        layout.addWidget(self.rolls, 1)
        layout.addWidget(self.targets.banner)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and not event.modifiers():
            self.sheet.focus_awaited()
        else:
            super().keyPressEvent(event)


class SpellDialog(TargetsDialog):
    def __init__(
        self,
        app: AppContext,
        caster: CreatureView,
        targets: Sequence[CreatureView],
        *,
        blast: bool = False,
        means: Spell | Feature | None = None,
    ) -> None:
        super().__init__(app, _("Spell or blast"), targets, 1320, 660)
        self._first: Means | None = BLAST if blast else means
        self.caster = QComboBox()
        self.caster.setAccessibleName(_("Caster"))
        others = (each for each in queries.combatants(app.campaign) if each.id != caster.id)
        set_creatures(self.caster, [caster, *others], caster.id)
        self.header.addWidget(self.caster)
        self.header.addStretch()
        self._form = form = self.add_form("spell_dialog")
        self.place_rolls(form.get(QVBoxLayout, "rolls"))
        self.means: PickList[Means] = PickList(form.get(QListWidget, "list"), _("Find a spell"))
        form.get(QVBoxLayout, "search").addWidget(self.means.search)
        self.harm, self.half, self.slot = (
            form.get(QLineEdit, "harm"),
            form.get(QCheckBox, "half"),
            form.get(QSpinBox, "slot"),
        )
        self.kind, self.against = form.get(QComboBox, "kind"), form.get(QComboBox, "against")
        self.level, self.dc = form.get(NumberBox, "level"), form.get(NumberBox, "dc")
        set_items(
            self.kind,
            sorted(
                ((label(each, app.campaign.rules.edition), each) for each in words("damage").entries),
                key=lambda pair: alphabetical(pair[0]),
            ),
            "fire",
        )
        set_items(
            self.against,
            [
                *((title(key), ability) for ability, key in app.campaign.rules.saves.items()),
                (_("None"), ""),
            ],
            "dex",
        )
        self.setTabOrder(self.means.search, self.harm)

        self.caster.currentIndexChanged.connect(self._offer_means)
        self.means.moved.connect(self._means_chosen)
        for signal in (
            self.harm.textChanged, self.level.textChanged, self.dc.textChanged, self.slot.valueChanged,
            self.kind.currentIndexChanged, self.against.currentIndexChanged, self.half.toggled,
        ):  # fmt: skip
            signal.connect(self.resolve)

    @property
    def _caster(self) -> CreatureView:
        return self.app.campaign.view(self.caster.currentData())

    def begin(self) -> None:
        self._offer_means()
        if self._first is None:
            self.means.search.setFocus()
        elif self._first == BLAST:
            self.harm.setFocus()
        else:
            self.sheet.focus_awaited()

    def _offer_means(self) -> None:
        """With several targets, the spells for several come first: two letters then find a fireball."""
        several = len(self.targets.lines) > 1
        spells = sorted(
            self.app.campaign.rules.edition.spells.values(),
            key=lambda each: (
                several and each.feature.targets is not Targets.SEVERAL,
                each.level,
                alphabetical(each.name(language())),
            ),
        )
        choices: list[PickItem[Means]] = [
            PickItem(attack_name(each.name, self._caster.rules.edition), each)
            for each in casting.usable(self._caster.actor)
        ]
        choices += [PickItem(_("Trap or other damage"), BLAST, always=True)]
        choices += [PickItem(each.name(language()), each, str(each.level)) for each in spells]
        self.means.set_items(choices, self._first or self.app.last_spell.get(self._caster.id))

    def _means_chosen(self) -> None:
        means, rules = self.means.current, self.app.campaign.rules
        spell = means if isinstance(means, Spell) else None
        parts = list(parts_of(casting.feature_of(means))) if isinstance(means, Spell | Feature) else []
        save = next((each for each in parts if isinstance(each, SaveStep)), None)
        shown = dict.fromkeys(("harm", "kind", "against", "half"), means == BLAST) | {
            "slot": spell is not None and spell.level > 0 and rules.higher_slots,
            "level": spell is not None and any(mark in repr(spell.feature.steps) for mark in ("level", "@")),
            "dc": means == BLAST or save is not None,
        }
        for name, visible in shown.items():
            for widget in (*self.findChildren(QWidget, name), *self.findChildren(Label, f"{name}_label")):
                widget.setVisible(visible)
        self.caster.setEnabled(means != BLAST)
        figures = rules.casting(self._caster.actor, spell) if spell else None
        self.level.suggest(figures.caster_level if figures else None)
        self.dc.suggest(
            figures.dc.total if figures else save.dc if save and isinstance(save.dc, int) else None
        )
        self.slot.blockSignals(True)
        self.slot.setRange(spell.level if spell else 0, limits.SLOT)
        self.slot.setValue(self.slot.minimum())
        self.slot.blockSignals(False)
        self.resolve()

    def _presets(self, target: CreatureView) -> Mapping[str, bool]:
        means, campaign = self.means.current, self.app.campaign
        if isinstance(means, Spell | Feature) and casting.is_attack(self._caster.actor, means):
            offered = queries.switches(campaign, self._caster, target, AttackRequest())
            return {name: on for name, on in offered.items() if name in campaign.rules.spell_attack_switches}
        presets: dict[str, bool] = campaign.rules.target_switches(target.actor)
        return presets

    def action(self) -> Action | None:
        means, caster_id, target_options = (
            self.means.current,
            self._caster.id,
            self.targets.target_options(self._presets),
        )
        dc = None if self.dc.isHidden() else self.dc.value
        if isinstance(means, Feature):
            return lambda work: casting.cast(
                work, caster_id, casting.CastRequest(means, dc=dc), target_options
            )
        if isinstance(means, Spell):
            asked = casting.CastRequest(
                means, self.slot.value(), dc, None if self.level.isHidden() else self.level.value
            )
            return lambda work: casting.cast(work, caster_id, asked, target_options)
        if not self.harm.text().strip():
            return None
        ability = self.against.currentData()
        save = Save(ability, dc, self.half.isChecked()) if ability and dc is not None else None
        harm = DamagePart(Dice.parse(self.harm.text()), self.kind.currentData(), save)
        return lambda work: casting.blast(work, harm, target_options)

    def apply(self) -> None:
        super().apply()
        if isinstance(means := self.means.current, Spell | Feature):
            self.app.last_spell[self._caster.id] = means

    def keyPressEvent(self, event: QKeyEvent) -> None:
        blasting = event.key() in ENTER_KEYS and self.means.current == BLAST
        if blasting and self.means.search.hasFocus():
            self.harm.setFocus()
        elif blasting and self.harm.hasFocus():
            self.dc.setFocus()
        else:
            super().keyPressEvent(event)


class CheckDialog(TargetsDialog):
    def __init__(self, app: AppContext, targets: Sequence[CreatureView]) -> None:
        super().__init__(app, _("Save or check"), targets, 1020)
        form = self.add_form("check_dialog", 0)
        self.place_rolls(self.content)
        self.asked, self.dc, self.bonus = (
            form.get(QComboBox, "asked"),
            form.get(NumberBox, "dc"),
            form.get(NumberBox, "bonus"),
        )
        saves = [(title(key), f"save {ability}") for ability, key in app.campaign.rules.saves.items()]
        checks = [(_("{ability} check").format(ability=title(each)), f"check {each}") for each in ABILITIES]
        set_items(self.asked, [*saves, *checks])
        for signal in (self.asked.currentIndexChanged, self.dc.textChanged, self.bonus.textChanged):
            signal.connect(self.resolve)

    def begin(self) -> None:
        self.resolve()
        self.asked.setFocus()

    def action(self) -> Action:
        kind, ability = self.asked.currentData().split()
        edges = [name for name in self.app.campaign.rules.target_switch_names if name.endswith("advantage")]
        target_options = self.targets.target_options(lambda _target: dict.fromkeys(edges, False))
        target_options = {
            each: replace(options, bonus=self.bonus.value or 0) for each, options in target_options.items()
        }
        asked = CheckRequest(kind, ability, self.dc.value)
        return lambda work: attacks.check(work, asked, target_options)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.asked.hasFocus():
            self.dc.setFocus()
        else:
            super().keyPressEvent(event)
