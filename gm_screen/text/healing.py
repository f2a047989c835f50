"""Potions and other remedies in words."""

from collections.abc import Iterable, Sequence

from gm_screen.rules.common.afflictions import is_treatable
from gm_screen.rules.views import Health
from gm_screen.services.combat.odds import CureOdds
from gm_screen.services.recovery.prognosis import Lane
from gm_screen.services.recovery.remedies import LayOnHands, Remedy
from gm_screen.srd.edition import Potion
from gm_screen.srd.spells import Spell
from gm_screen.text.breakdowns import dice_count
from gm_screen.text.creatures import amount_text
from gm_screen.text.features import feature_name
from gm_screen.text.i18n import _, language, ngettext
from gm_screen.text.numbers import dice_text
from gm_screen.text.odds import percent

_MOST_SPELLS = 2


def potion_text(potion: Potion) -> str:
    return f"{potion.name(language())} ({dice_text(potion.dice)})"


def stock_text(stock: Iterable[tuple[Potion, int]]) -> str:
    return ", ".join(f"{potion.name(language())} ×{left}" for potion, left in stock)


def remedy_name(remedy: Remedy) -> str:
    means = remedy.means
    if isinstance(means, Potion):
        return potion_text(means)
    if isinstance(means, LayOnHands):
        return _("Wholeness of Body") if means.for_self else _("Lay on Hands")
    return (
        means.name(language())
        if isinstance(means, Spell)
        else feature_name(means, remedy.healer.rules.edition)
    )


def left_text(remedy: Remedy) -> str:
    if remedy.left is None:
        return ""
    if isinstance(remedy.means, LayOnHands):
        return (
            amount_text(remedy.left, "hp") if remedy.healer.health.unit == "hp" else dice_count(remedy.left)
        )
    if remedy.slots:
        return ngettext("{n} slot", "{n} slots", remedy.left).format(n=remedy.left)
    return f"×{remedy.left}"


def gain_text(odds: CureOdds, health: Health) -> str:
    """Word what a cure is likely to give: the chance of a level, or the mean in hit points."""
    if health.unit == "hp":
        return _("about {amount}").format(amount=amount_text(round(odds.mean_gain), health.unit))
    return _("{chance} for a level").format(chance=percent(odds.any_gain))


def care_text(lane: Lane, carer: str) -> str:
    """Word what a carer can do for a lasting harm or an affliction, and who does so now."""
    if lane.condition and is_treatable(lane.condition):
        text = _("A carer's check may stand in for a failed save.")
    elif lane.kind == "damage" and not lane.needs_magic:
        text = _("In care it heals twice as fast.")
    else:
        return _("A carer can do nothing for it.")
    return f"{text} " + _("Carer: {who}.").format(who=carer) if carer else text


def magic_text(spells: Sequence[Spell]) -> str:
    names = ", ".join(each.name(language()) for each in spells[:_MOST_SPELLS])
    return names and _("Magic: {names}.").format(names=names)
