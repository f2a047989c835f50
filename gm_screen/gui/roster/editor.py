"""The creature editor. Its fields are the roster's columns, so they read what a spreadsheet would."""

from collections.abc import Iterable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QGridLayout,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QPushButton,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from gm_screen.domain.creature import ABILITIES, FOES, PARTY, Creature
from gm_screen.domain.messages import Refusal
from gm_screen.gui.context import AppContext
from gm_screen.gui.roster.stats_editor import StatsEditor
from gm_screen.gui.widgets.combo import set_items
from gm_screen.gui.widgets.labels import Label, RichLabel, restyle
from gm_screen.gui.widgets.overlay_dialog import Dialog
from gm_screen.importers.notation import merging
from gm_screen.importers.notation.writer import Notation
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.roster import bestiary, creatures
from gm_screen.services.roster.editing import EditorFields
from gm_screen.services.roster.editor_state import editor_state, field_at_fault
from gm_screen.services.working_copy import Action
from gm_screen.srd.glossary import Glossary
from gm_screen.text.creatures import attack_lines, level_text
from gm_screen.text.features import describe, feature_name
from gm_screen.text.i18n import _, language
from gm_screen.text.render import explain, flat, say
from gm_screen.text.sorting import alphabetical
from gm_screen.text.terms import attack_name, title, word

_ONLY_IN_PLAY = ("side", "group", "player", "xp", "own_dice", "away", "hidden", "defends_itself")


def _names(glossary: Glossary) -> list[str]:
    return sorted((each.name(language()) for each in glossary.entries.values()), key=alphabetical)


def _text_of(field: QWidget) -> str:
    if isinstance(field, QCheckBox):
        return "yes" if field.isChecked() else "no"
    if isinstance(field, QComboBox):
        return field.currentText()
    if isinstance(field, QPlainTextEdit):
        return field.toPlainText()
    assert isinstance(field, QLineEdit)
    return field.text()


class EditorDialog(Dialog):
    def __init__(
        self, app: AppContext, who: CreatureView | None, field: str = "name", heading: str = ""
    ) -> None:
        """`field` has the focus at first."""
        heading = heading or (_("Edit: {who}").format(who=who.name) if who else _("New creature"))
        hint = _("Only the name is needed. An override stands in place of the figure until you empty it.")
        super().__init__(heading, _("Apply") if who else _("Create"), 1140, 680, hint)
        self._app, self._rules, self._is_new = app, app.campaign.rules, who is None
        self._creature = who.actor.unshaped().creature if who else Creature("", side=PARTY)
        self._first = field
        self._form = form = self.add_form("editor")
        self.fields: dict[str, QWidget] = {}
        self._fill_columns()
        self._removed: list[merging.Place] = []
        self._list_features()
        self._add_bonuses_and_traits()
        self.stats = StatsEditor(form.get(QGridLayout, "figures"), CreatureView(self._creature, self._rules))
        self.fields |= self.stats.overrides
        self.stats.changed.connect(self._recalculate)
        self._attacks = RichLabel()
        form.get(QVBoxLayout, "ready_attacks").addWidget(self._attacks)
        self.weapons = form.get(QComboBox, "weapons")
        weapons = ((each, each) for each in _names(self._rules.edition.weapon_names))
        set_items(self.weapons, [(_("Add a weapon…"), ""), *weapons])
        self.weapons.activated.connect(self._add_weapon)
        self._before = self._texts()
        self._recalculate()

    def _fill_columns(self) -> None:
        edition, form = self._rules.edition, self._form
        listed: dict[str, Iterable[str]] = {
            "side": (word("sides", each) for each in (PARTY, FOES)),
            "size": (word("sizes", each) for each in edition.sizes),
            "type": sorted((word("types", each) for each in edition.types), key=alphabetical),
            "armour": ["", *_names(edition.armour_names)],
            "shield": ["", *_names(edition.shield_names)],
        }
        for column, text in Notation(edition, language()).columns(self._creature).items():
            field = self.fields[column] = form.get(QWidget, column)
            if isinstance(field, QComboBox):
                set_items(field, ((each, each) for each in listed[column]))
                field.setCurrentText(text)
                field.currentTextChanged.connect(self._recalculate)
            elif isinstance(field, QLineEdit | QPlainTextEdit):
                (field.setText if isinstance(field, QLineEdit) else field.setPlainText)(text)
                field.textChanged.connect(self._recalculate)
        for ability in ABILITIES:
            form.get(Label, f"{ability}_label").setText(title(ability))
            self.fields[ability].setAccessibleName(title(ability))
        marks = {name: getattr(self._creature, name) for name in ("away", "hidden", "defends_itself")}
        for column, on in {"own_dice": self._creature.rolls_own_dice, **marks}.items():
            self.fields[column] = form.get(QCheckBox, column)
            form.get(QCheckBox, column).setChecked(on)
        self._leave_out(self._rules.unused_columns)
        self._dice_chosen = False
        form.get(QCheckBox, "own_dice").clicked.connect(self._choose_dice)

    def _leave_out(self, columns: Iterable[str]) -> None:
        for column in columns:
            for widget in (self.fields[column], *self.findChildren(Label, f"{column}_label")):
                widget.hide()

    def _choose_dice(self) -> None:
        self._dice_chosen = True

    def _list_features(self) -> None:
        """List the features that no field shows. They can only be removed."""
        self.features, self.remove_feature = (
            self._form.get(QListWidget, "other_features"),
            self._form.get(QPushButton, "remove_feature"),
        )
        view, edition = CreatureView(self._creature, self._rules), self._rules.edition
        unsaid = merging.unsaid(self._creature.sheet, edition)
        self._places = list(unsaid)
        for (owner, _place), feature in unsaid.items():
            name = feature_name(feature, edition)
            attack = name if owner is None else attack_name(self._creature.sheet.attacks[owner].name, edition)
            name += f" ({attack})" if attack != name else ""
            self.features.addItem(f"{name}. {flat(describe(feature, view))}")
        self.features.currentRowChanged.connect(lambda row: self.remove_feature.setEnabled(row >= 0))
        self.remove_feature.setEnabled(False)
        self.remove_feature.clicked.connect(self._remove_feature)
        tabs = self._form.get(QTabWidget, "tabs")
        tabs.setTabVisible(tabs.indexOf(self._form.get(QWidget, "features_tab")), bool(unsaid))

    def _remove_feature(self) -> None:
        self._removed.append(self._places.pop(self.features.currentRow()))
        self.features.takeItem(self.features.currentRow())
        self._recalculate()

    def _add_bonuses_and_traits(self) -> None:
        sheet, wards = self._creature.sheet, self._form.get(QGridLayout, "wards")
        for row, bonus in enumerate(self._rules.bonuses, wards.rowCount()):
            field = self.fields[bonus] = QLineEdit(str(sheet.bonuses.get(bonus, "")))
            field.setAccessibleName(title(bonus))
            field.textChanged.connect(self._recalculate)
            wards.addWidget(Label(title(bonus)), row, 0)
            wards.addWidget(field, row, 1)
        self.traits = {trait: QCheckBox(title(trait)) for trait in self._rules.traits}
        for place, (trait, box) in enumerate(self.traits.items()):
            box.setChecked(trait in sheet.traits)
            box.toggled.connect(self._recalculate)
            self._form.get(QGridLayout, "trait_boxes").addWidget(box, place // 2, place % 2)

    def begin(self) -> None:
        self._reveal(self._first)

    def _add_weapon(self) -> None:
        if weapon := self.weapons.currentData():
            self._form.get(QPlainTextEdit, "attacks").appendPlainText(weapon)
            self.weapons.setCurrentIndex(0)

    def _texts(self) -> dict[str, str]:
        traits = ", ".join(trait for trait, box in self.traits.items() if box.isChecked())
        return {key: _text_of(field) for key, field in self.fields.items()} | {"traits": traits}

    def _changes(self) -> dict[str, str]:
        """Only what was touched is read again. Own dice follow the side until the GM decides."""
        touched = {
            key: text
            for key, text in self._texts().items()
            if (self._dice_chosen if key == "own_dice" else text != self._before[key])
        }
        return EditorFields(touched, tuple(self._removed))

    def _recalculate(self) -> None:
        edited = editor_state(self._creature, self._changes(), self._rules)
        view = CreatureView(edited.creature, self._rules)
        for key, field in self.fields.items():
            restyle(field, "wrong", key in edited.faults)
        if edited.faults:
            self.set_hint(explain(next(iter(edited.faults.values()))))
        else:
            self.set_hint(" ".join(map(say, edited.remarks)), "warning")
        self.stats.display(view)
        level = self._form.get(Label, "level_due")
        level.setText(level_text(view))
        restyle(level, "role", "warning" if view.actor.level_due else "muted")
        self._form.get(QCheckBox, "own_dice").setChecked(edited.creature.rolls_own_dice)
        self._attacks.display(attack_lines(view))

    def _reveal(self, key: str) -> None:
        tabs, field = self._form.get(QTabWidget, "tabs"), self.fields[key]
        for place in range(tabs.count()):
            if (page := tabs.widget(place)) and page.isAncestorOf(field):
                tabs.setCurrentIndex(place)
        field.setFocus()

    def apply(self) -> None:
        changes, newcomer = self._changes(), self._app.campaign.state.next_id
        if self._is_new:
            self._perform(lambda work: creatures.create(work, {"side": self._creature.side, **changes}))
            self._app.select(newcomer)
        else:
            self._perform(lambda work: creatures.edit(work, self._creature.id, changes))

    def _perform(self, action: Action) -> None:
        try:
            self._app.do(action)
        except Refusal as refusal:
            if (key := field_at_fault(refusal)) in self.fields:
                self._reveal(key)
            raise


class MonsterDialog(EditorDialog):
    """The same editor, for an entry of the campaign's bestiary."""

    saved = Signal(str)

    def __init__(self, app: AppContext, monster: Creature, replaces: str = "") -> None:
        """`replaces` names the entry that is edited; without it a new one is made."""
        heading = _("Bestiary: {who}").format(who=monster.name)
        super().__init__(app, CreatureView(monster, app.campaign.rules), heading=heading)
        self._replaces = replaces
        self._leave_out(_ONLY_IN_PLAY)
        self._form.get(Label, "level_due").hide()

    def begin(self) -> None:
        super().begin()
        self._form.get(QLineEdit, "name").selectAll()

    def apply(self) -> None:
        changes = self._changes()
        self._perform(lambda work: bestiary.save(work, self._creature, changes, self._replaces))
        self.saved.emit(editor_state(self._creature, changes, self._rules).creature.name)
