"""The lists of the Tables page, put into words."""

from collections.abc import Sequence

from gm_screen.domain.house import SPELL, WEAPON, Setting
from gm_screen.reference.edition import Spell
from gm_screen.rules import Rules
from gm_screen.rules.drafts import ConversionTable, DraftColumn
from gm_screen.rules.fields import Field
from gm_screen.rules.views import Conversion
from gm_screen.services.conversions import Harm, Listed, Upcast
from gm_screen.text.catalogue import _, language, ngettext
from gm_screen.text.house import CHOICES, FIGURES
from gm_screen.text.terms import capital, decimal, dice_text, label, number

_NONE = "–"
_IN_THE_DICE = ("damage", "type")


def pool(count: int) -> str:
    return ngettext("{n} die", "{n} dice", count).format(n=count)


def draft_cell(column: DraftColumn, row: int) -> str:
    value, default = decimal(column.values[row]), decimal(column.defaults[row])
    return (
        value if value == default else _("{value} (default {default})").format(value=value, default=default)
    )


def working(conversion: Conversion) -> str:
    remarks = {
        "": _("{dice} averages {average}."),
        "printed-higher": _("{dice} averages {average}, but is printed one row higher."),
        "above-table": _("{dice} averages {average}: above the table, so its last row."),
    }
    dice = conversion.source
    return remarks[conversion.remark].format(dice=dice_text(dice), average=decimal(dice.average))


def why_odd(table: ConversionTable) -> str:
    lead = _("The text prints these one row above their average.")
    if table.as_printed:
        return f"{lead} " + _("The printed row wins; the Rulings page can change that.")
    return f"{lead} " + _("This campaign goes by the average; the Rulings page can change that.")


def field_name(field: Field) -> str:
    code = field.term or field.key
    return _(FIGURES[code]) if code in FIGURES else label(code)


def setting(field: Field, value: Setting) -> str:
    if value is None or value == "":
        return _NONE
    if isinstance(value, int):
        return number(value)
    if field.style == "dice":
        return dice_text(value)
    return _(CHOICES.get(f"{field.key}={value}", "")) or label(value)


def _dice(harm: Harm, *, typed: bool = True) -> str:
    parts = (f"{dice_text(each.dice)} {label(each.type) if typed else ''}".strip() for each in harm.parts)
    text = f"{harm.times} × " * (harm.times > 1) + " + ".join(parts)
    return (_("{dice} + modifier").format(dice=text) if harm.plus_modifier else text) or _NONE


def _pool(harm: Harm) -> str:
    if harm.stated_pool:
        return f"{pool(harm.stated_pool)} + {label(harm.ability)}"
    if harm.conversion is None:
        return _NONE
    text = f"{harm.times} × " * (harm.times > 1) + pool(harm.conversion.pool)
    text += "*" * (harm.conversion.remark == "printed-higher")
    return _("{pool} before modifier").format(pool=text) if harm.plus_modifier else text


def _is_pooled(harm: Harm) -> bool:
    return bool(harm.conversion or harm.stated_pool)


def outcome(harm: Harm) -> str:
    if harm.conversion is None:
        return ""
    return _("{dice} converts to {pool}.").format(dice=_dice(harm), pool=_pool(harm))


def _columns(rules: Rules, kind: str) -> list[Field]:
    return [each for each in rules.item_fields(kind) if each.style != "flag" and each.key not in _IN_THE_DICE]


def titles(rules: Rules, kind: str) -> list[str]:
    dice = [_("Dice"), *[_("Pool")] * bool(rules.conversion())] if kind in (SPELL, WEAPON) else []
    if kind == SPELL:
        return [_("Name"), _("Level"), *dice, _("Works by")]
    return [_("Name"), *dice, *(capital(field_name(each)) for each in _columns(rules, kind)), _("Notes")]


def _flags(fields: Sequence[Field], listed: Listed) -> list[str]:
    return [field_name(each) for each in fields if each.style == "flag" and listed.figures[each.key]]


def _how(spell: Spell) -> list[str]:
    told = [] if spell.delivery == "save" else [_(CHOICES.get(f"delivery={spell.delivery}", ""))]
    if spell.temporary:
        told = [label("temporary")]
    if spell.ability:
        told.append(label(f"save_{spell.ability}"))
    told += [_(FIGURES[flag]) for flag in ("half", "area", "concentration") if getattr(spell, flag)]
    return [*filter(None, (*told, spell.condition and label(spell.condition)))]


def rows(rules: Rules, kind: str, items: Sequence[Listed], *, marking: bool = True) -> list[tuple[str, ...]]:
    """Under `titles`."""
    fields, columns, pooled = rules.item_fields(kind), _columns(rules, kind), bool(rules.conversion())

    def cells(each: Listed) -> tuple[str, ...]:
        name, own = each.item.name(language()), [_("the campaign's own")] * (marking and each.own)
        dice = [_dice(each.harm), *[_pool(each.harm)] * pooled] if kind in (SPELL, WEAPON) else []
        if isinstance(each.item, Spell):
            return name, str(each.item.level), *dice, ", ".join(own + _how(each.item))
        figures = (setting(column, each.figures[column.key]) for column in columns)
        return name, *dice, *figures, ", ".join(own + _flags(fields, each))

    return list(map(cells, items))


def details(rules: Rules, listed: Listed) -> list[tuple[str, str]]:
    """Its row, set upright, where nothing is cut short."""
    named = zip(titles(rules, listed.kind), *rows(rules, listed.kind, [listed], marking=False), strict=True)
    told = [(title, text) for title, text in named if text not in ("", _NONE)][1:]
    if conversion := listed.harm.conversion:
        told.append((_("Working"), working(conversion)))
    return told


def growth(steps: Sequence[Upcast]) -> tuple[str, list[str], list[list[str]]]:
    """A heading, a header and rows."""
    if not steps:
        return "", [], []
    rolled, pooled = bool(steps[0].harm.parts), _is_pooled(steps[0].harm)
    header = [
        _("Slot") if steps[0].by_slot else _("From level"),
        *[_("Dice")] * rolled,
        *[_("Pool")] * pooled,
    ]
    body = [
        [str(each.start), *[_dice(each.harm, typed=False)] * rolled, *[_pool(each.harm)] * pooled]
        for each in steps
    ]
    return _("From a higher slot") if steps[0].by_slot else _("By caster level"), header, body
