"""The lists of the Tables page, put into words."""

from collections.abc import Sequence

from gm_screen.domain.features.model import HealStep
from gm_screen.domain.homebrew import SPELL, WEAPON, Setting
from gm_screen.rules import Rules
from gm_screen.rules.homebrew.editable_tables import ConversionTable, EditableColumn
from gm_screen.rules.homebrew.fields import Field
from gm_screen.rules.homebrew.spells import Delivery, figures_of
from gm_screen.rules.views import Conversion
from gm_screen.services.homebrew.conversions import ItemRoll, ItemRow, Upcast
from gm_screen.srd.edition import Edition
from gm_screen.srd.spells import Spell
from gm_screen.text.i18n import _, language, ngettext
from gm_screen.text.messages.homebrew import CHOICES, FIGURES
from gm_screen.text.numbers import decimal, dice_text, number
from gm_screen.text.terms import capital, label, save_name, short_save_name

_NONE = "–"
_IN_THE_DICE = ("damage", "type")


def pool(count: int) -> str:
    return ngettext("{n} die", "{n} dice", count).format(n=count)


def table_cell(column: EditableColumn, row: int) -> str:
    value, default = decimal(column.values[row]), decimal(column.defaults[row])
    return (
        value if value == default else _("{value} (default {default})").format(value=value, default=default)
    )


def breakdown(conversion: Conversion) -> str:
    remarks = {
        "": _("{dice} averages {average}."),
        "printed-higher": _("{dice} averages {average}, but the text gives it one die more than that would."),
        "above-table": _("{dice} averages {average}: above the table, so its last row."),
    }
    dice = conversion.source
    return remarks[conversion.remark].format(dice=dice_text(dice), average=decimal(dice.average))


def why_odd(table: ConversionTable) -> str:
    lead = _("The text gives each of these one die more than its average would.")
    if table.as_printed:
        return f"{lead} " + _("The printed pool wins; the Rulings page can change that.")
    return f"{lead} " + _("This campaign goes by the average; the Rulings page can change that.")


def field_name(field: Field) -> str:
    code = field.term or field.key
    return _(FIGURES[code]) if code in FIGURES else label(code)


def setting(rules: Rules, field: Field, value: Setting) -> str:
    if value is None or value == "":
        return _NONE
    if isinstance(value, int):
        return number(value)
    if field.style == "dice":
        return dice_text(value)
    if field.key == "ability":
        return short_save_name(value, rules)
    return _(CHOICES.get(f"{field.key}={value}", "")) or label(value, rules.edition)


def _dice(roll: ItemRoll, edition: Edition | None = None) -> str:
    """Word an item's dice, and their damage types if an edition is given to name them by."""
    parts = (
        f"{dice_text(each.dice)} {label(each.type, edition) if edition else ''}".strip()
        for each in roll.parts
    )
    text = f"{roll.times} × " * (roll.times > 1) + " + ".join(parts)
    return (_("{dice} + modifier").format(dice=text) if roll.plus_modifier else text) or _NONE


def _pool(roll: ItemRoll) -> str:
    if roll.stated_pool:
        return f"{pool(roll.stated_pool)} + {label(roll.ability)}"
    if roll.conversion is None:
        return _NONE
    text = f"{roll.times} × " * (roll.times > 1) + pool(roll.conversion.pool)
    text += "*" * (roll.conversion.remark == "printed-higher")
    return _("{pool} before modifier").format(pool=text) if roll.plus_modifier else text


def _is_pooled(roll: ItemRoll) -> bool:
    return bool(roll.conversion or roll.stated_pool)


def outcome(rules: Rules, roll: ItemRoll) -> str:
    if roll.conversion is None:
        return ""
    return _("{dice} converts to {pool}.").format(dice=_dice(roll, rules.edition), pool=_pool(roll))


def _columns(rules: Rules, kind: str) -> list[Field]:
    return [each for each in rules.item_fields(kind) if each.style != "flag" and each.key not in _IN_THE_DICE]


def titles(rules: Rules, kind: str) -> list[str]:
    dice = [_("Dice"), *[_("Pool")] * bool(rules.conversion())] if kind in (SPELL, WEAPON) else []
    if kind == SPELL:
        return [_("Name"), _("Level"), *dice, _("Works by")]
    return [_("Name"), *dice, *(capital(field_name(each)) for each in _columns(rules, kind)), _("Notes")]


def _flags(fields: Sequence[Field], row: ItemRow) -> list[str]:
    return [field_name(each) for each in fields if each.style == "flag" and row.figures[each.key]]


def _how(rules: Rules, listed: Spell) -> list[str]:
    spell = figures_of(listed)
    parts = [] if spell.delivery is Delivery.SAVE else [_(CHOICES.get(f"delivery={spell.delivery}", ""))]
    if any(isinstance(each, HealStep) and each.how == "temporary" for each in listed.feature.steps):
        parts = [label("temporary")]
    if spell.ability:
        parts.append(save_name(spell.ability, rules))
    parts += [_(FIGURES[flag]) for flag in ("half", "area", "concentration") if getattr(spell, flag)]
    return [*filter(None, (*parts, spell.condition and label(spell.condition)))]


def rows(rules: Rules, kind: str, items: Sequence[ItemRow], *, marking: bool = True) -> list[tuple[str, ...]]:
    """Word the cells of each item, in the order of `titles`."""
    fields, columns, pooled = rules.item_fields(kind), _columns(rules, kind), bool(rules.conversion())

    def cells(each: ItemRow) -> tuple[str, ...]:
        name, own = each.item.name(language()), [_("the campaign's own")] * (marking and each.own)
        dice = (
            [_dice(each.roll, rules.edition), *[_pool(each.roll)] * pooled] if kind in (SPELL, WEAPON) else []
        )
        if isinstance(each.item, Spell):
            return name, str(each.item.level), *dice, ", ".join(own + _how(rules, each.item))
        figures = (setting(rules, column, each.figures[column.key]) for column in columns)
        return name, *dice, *figures, ", ".join(own + _flags(fields, each))

    return list(map(cells, items))


def details(rules: Rules, row: ItemRow) -> list[tuple[str, str]]:
    """Word one item's cells as pairs of title and text, for the panel where nothing is cut short."""
    named = zip(titles(rules, row.kind), *rows(rules, row.kind, [row], marking=False), strict=True)
    parts = [(title, text) for title, text in named if text not in ("", _NONE)][1:]
    if conversion := row.roll.conversion:
        parts.append((_("Working"), breakdown(conversion)))
    return parts


def growth(steps: Sequence[Upcast]) -> tuple[str, list[str], list[list[str]]]:
    """Word how a spell grows with slot or level, as a heading, a header and rows."""
    if not steps:
        return "", [], []
    rolled, pooled = bool(steps[0].roll.parts), _is_pooled(steps[0].roll)
    header = [
        _("Slot") if steps[0].by_slot else _("From level"),
        *[_("Dice")] * rolled,
        *[_("Pool")] * pooled,
    ]
    cells = [[str(each.start), *[_dice(each.roll)] * rolled, *[_pool(each.roll)] * pooled] for each in steps]
    return _("From a higher slot") if steps[0].by_slot else _("By caster level"), header, cells
