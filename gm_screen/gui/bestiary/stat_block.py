"""A monster's converted stats beside those of its book, each with its breakdown."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from gm_screen.domain.creature import ABILITIES
from gm_screen.gui.widgets.labels import ElidedLabel, Label, RichLabel
from gm_screen.gui.widgets.layouts import pack
from gm_screen.gui.widgets.reusing_grid import ReusingGrid
from gm_screen.services.creature_view import CreatureView
from gm_screen.text import creatures
from gm_screen.text.breakdowns import dice_count, stat_text, sum_text
from gm_screen.text.features import listing
from gm_screen.text.features.frame import resource_text
from gm_screen.text.i18n import _
from gm_screen.text.numbers import dice_text, signed
from gm_screen.text.render import Span
from gm_screen.text.terms import attack_name, label, title

# A fresh monster has all of its pool, so the pool's own breakdown says more.
_BREAKDOWN_OF = {"defence_dice": "max_defence_dice"}


def _originals(monster: CreatureView) -> dict[str, str]:
    """What the book has in place of each figure that a rule set may show."""
    sheet, printed = monster.creature.sheet, monster.creature.sheet.original
    ac = _("AC {n}").format(n=printed["ac"]) if printed.get("ac") else ""
    natural = _("natural {n}").format(n=signed(sheet.natural_armour)) if sheet.natural_armour else ""
    worn = creatures.gear_name(sheet.armour, monster.rules.edition.armour_names)
    armour = ", ".join(filter(None, (worn, natural)))
    return {
        "max_health": _("{n} HP").format(n=printed["hp"]) if printed.get("hp") else "",
        "ac": ac,
        "defence": ac,
        "armour_dice": armour,
        "protection": armour,
        "soak_dice": f"{title('con')} {sheet.abilities['con'] or '–'}",
        "defence_dice": dice_text(f"{sheet.hit_dice}d{sheet.hit_die}") if sheet.hit_dice else "",
    }


def _heading(is_first: bool) -> Label:
    heading = Label(role="section")
    heading.setContentsMargins(0, 0 if is_first else 8, 0, 0)
    return heading


def _rule() -> QFrame:
    rule = QFrame()
    rule.setProperty("role", "roll")
    rule.setFixedHeight(1)
    return rule


def _cell(place: int) -> Label:
    cell = Label(role=("", "muted", "strong", "small")[place], wraps=True)
    cell.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    # Only a name may widen its column, or the columns would jump between monsters.
    cell.setMinimumWidth(1 if place else 0)
    return cell


class StatBlockView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Stat block"))
        grid = QGridLayout()
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(3)
        for place, share in enumerate((22, 31, 17, 36)):
            grid.setColumnStretch(place, share)
        self._grid, self._row = ReusingGrid(grid), 0
        self._scores = {ability: Label(role="strong", wraps=True) for ability in ABILITIES}
        self._counters, self._notes = RichLabel(), RichLabel()
        pack(
            QVBoxLayout(self), self._tiles(), grid, self._counters, self._notes, margins=(0, 0, 0, 0), gap=10
        )

    def _tiles(self) -> QHBoxLayout:
        row = QHBoxLayout()
        row.setSpacing(6)
        for ability, score in self._scores.items():
            tile = QFrame()
            tile.setProperty("role", "card")
            pack(QVBoxLayout(tile), ElidedLabel(title(ability), "small"), score, margins=(9, 5, 2, 5), gap=0)
            row.addWidget(tile, 1)
        return row

    def display(self, monster: CreatureView) -> None:
        sheet = monster.creature.sheet
        for ability, score in self._scores.items():
            value = sheet.abilities[ability]
            score.setText(
                "–" if value is None else f"{value} ({signed(monster.actor.ability(ability).value)})"
            )
        self._row = 0
        with self._grid.filling():
            self._head("", _("Original"), _("Converted"), _("Working"))
            self._list_stats(monster)
            self._grid.at(self._row, 0, _rule, span=4)
            self._row += 1
            saves = [Span(f"{title('saves')}: "), *creatures.save_spans(monster)]
            self._prose([saves, *creatures.sheet_lines(monster)])
            if sheet.attacks:
                self._head(_("Attacks"))
                self._list_attacks(monster)
            for heading, lines in listing.sections(monster):
                self._head(heading, span=4)
                self._prose(lines)
        uses = ", ".join(
            f"{attack_name(each.name, monster.rules.edition)} ({resource_text(each)})"
            for each in listing.other_counters(monster)
        )
        self._counters.display([[Span(f"{title('counters')}: {uses}")]] if uses else [])
        self._notes.display([Span(line, "muted")] for line in monster.creature.notes.splitlines())

    def _head(self, *texts: str, span: int = 1) -> None:
        for place, text in enumerate(texts):
            self._grid.at(self._row, place, _heading, not self._row, span=span).setText(text)
        self._row += 1

    def _prose(self, lines: list[list[Span]]) -> None:
        if lines:
            self._grid.at(self._row, 0, RichLabel, span=4).display(lines)
            self._row += 1

    def _line(self, name: str, original: str, converted: str, breakdown: str) -> None:
        self._grid.at(self._row, 0, _rule, span=4)
        for place, text in enumerate((name, original or "–", converted, breakdown)):
            self._grid.at(self._row + 1, place, _cell, place).setText(text)
        self._row += 2

    def _list_stats(self, monster: CreatureView) -> None:
        rules, originals, health = monster.rules, _originals(monster), monster.health
        self._line(
            title("health"),
            originals["max_health"],
            creatures.amount_text(health.maximum, health.unit),
            sum_text(monster.stats["max_health"].breakdown),
        )
        for key in dict.fromkeys((*rules.table_stats, *rules.card_stats)):
            stat = monster.stats[key]
            breakdown = monster.stats[_BREAKDOWN_OF.get(key, key)].breakdown
            original = stat_text(stat) if key == "speed" else originals.get(key, "")
            explained = sum_text(breakdown) if breakdown.terms and key != "speed" else ""
            self._line(title(key), original, stat_text(stat), explained)

    def _list_attacks(self, monster: CreatureView) -> None:
        sheet, table, edition = monster.creature.sheet, monster.rules.conversion(), monster.rules.edition
        for attack, bonus in monster.attacks if sheet.attacks else ():
            damage = f"{dice_text(attack.damage)} {label(attack.damage_type, edition)}".strip()
            extras = [
                f"+ {dice_text(each.dice)} {label(each.type, edition)}".strip() for each in attack.extras
            ]
            pools = [attack.pool.total] if attack.pool else []
            for extra in attack.extras:
                dice, modifier = (extra.dice, 0) if extra.save else extra.dice.split()
                pools += [table.convert(dice).pool + modifier] if table else []
            self._line(
                f"{attack_name(attack.name, edition)}\xa0{signed(bonus.total)}",
                "\n".join([damage, *extras]),
                "\n+ ".join(map(dice_count, pools)) or creatures.damage_text(attack, edition),
                creatures.attack_breakdown(attack),
            )
            self._prose(listing.rider_lines(attack, monster))
