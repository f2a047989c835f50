"""A creature's defences, worded for reading."""

from collections.abc import Iterable

from gm_screen.domain.creature import Resistance, Sheet
from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import words
from gm_screen.text.features.names import effect_name, inflected
from gm_screen.text.features.phrases import all_of, any_of
from gm_screen.text.i18n import _
from gm_screen.text.render import flat
from gm_screen.text.terms import label, title


def _listed(items: Iterable[str], *, every: bool) -> str:
    return flat(all_of(items) if every else any_of(items))


def _unless(qualities: tuple[str, ...], edition: Edition, *, every: bool = False) -> str:
    if not qualities:
        return ""
    kinds = _listed((inflected("weapon-is", each, edition) for each in qualities), every=every)
    return " " + _("(unless the weapon is {kinds})").format(kinds=kinds)


def _wards(wards: tuple[Resistance, ...], edition: Edition) -> str:
    """List damage types by what gets past them, and conditions apart."""
    alike: dict[tuple[bool, tuple[str, ...]], list[str]] = {}
    for each in wards:
        is_damage = each.type in words("damage").entries
        name = label(each.type, edition) if is_damage else effect_name(each.type, edition)
        alike.setdefault((is_damage, each.unless), []).append(f"{name} {each.amount or ''}".strip())
    return "; ".join(
        _listed(names, every=True) + _unless(unless, edition) for (_kind, unless), names in alike.items()
    )


def defence_lines(sheet: Sheet, edition: Edition) -> list[str]:
    """Word a line for each kind of defence on the sheet."""
    told = [
        f"{title(column)}: {_wards(wards, edition)}"
        for column in ("resistances", "immunities", "vulnerabilities")
        if (wards := getattr(sheet, column))
    ]
    if reduction := sheet.damage_reduction:
        unless = _unless(reduction.bypass, edition, every=reduction.needs_all)
        told.append(f"{title('damage_reduction')} {reduction.amount}{unless}")
    return told
