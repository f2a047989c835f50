"""Skills in words."""

import re
from collections import Counter
from collections.abc import Iterable

from gm_screen.rules.common import skills
from gm_screen.rules.common.skills import Check
from gm_screen.services.creature_view import CreatureView
from gm_screen.srd.skills import skill_code, skills_of
from gm_screen.text.breakdowns import sum_text
from gm_screen.text.i18n import _
from gm_screen.text.numbers import signed
from gm_screen.text.render import Span
from gm_screen.text.sorting import alphabetical
from gm_screen.text.terms import label


def skill_name(skill_id: str) -> str:
    return label(skill_code(skill_id))


def in_order(skill_ids: Iterable[str]) -> list[str]:
    return sorted(skill_ids, key=lambda each: alphabetical(skill_name(each)))


def edge_text(check: Check) -> str:
    return {1: label("advantage"), 0: "", -1: label("disadvantage")}[check.edge.sign]


def working(check: Check) -> str:
    """Word a check's sum, and the reasons for its advantage or disadvantage."""
    if check.barred_by:
        return _("Fails without a roll: {reason}").format(reason=label(check.barred_by))
    edges = (("advantage", check.edge.better), ("disadvantage", check.edge.worse))
    reasons = (f"{label(name)}: {', '.join(map(label, codes))}" for name, codes in edges if codes)
    return "; ".join([*[sum_text(check.bonus)] * bool(check.bonus.terms), *reasons])


def trained(view: CreatureView) -> dict[str, Check]:
    """The skills in which the creature has a total or training, as things stand."""
    own = (each for each in skills_of(view.rules.edition) if skills.is_trained(view.actor, each))
    return {each: skills.check(view.actor, each) for each in in_order(own)}


def trained_spans(view: CreatureView) -> list[list[Span]]:
    """Word the creature's own skills as one paragraph, or as none."""
    spans = []
    for skill_id, check in trained(view).items():
        total = _("fails") if check.barred_by else signed(check.bonus.total)
        spans += [Span(f"{skill_name(skill_id)}\xa0", "muted"), Span(total, strong=True), Span("\u2002")]
    return [spans] if spans else []


def _hindrance(check: Check, unhurt: Check) -> str:
    if check.barred_by:
        return _("fails")
    change = check.bonus.total - unhurt.bonus.total
    edge = edge_text(check) if check.edge.sign != unhurt.edge.sign else ""
    return " ".join(filter(None, (signed(change) if change else "", edge)))


def _gravity(change: str) -> tuple[bool, int, str]:
    """Sort failures and disadvantage first, and then the penalties from the worst."""
    figure = re.match(r"[+−][0-9]+", change)
    return bool(figure) or not change, int(figure[0].replace("−", "-")) if figure else 0, change


def hindrances(view: CreatureView) -> str:
    """Sum what wounds and conditions do to each skill: `Climb −6; Hide, Swim −4; the others −2`."""
    actor = view.actor
    if not (view.status_entries and actor.is_conscious):
        return ""
    unhurt, known = actor.of(skills.unhurt(view.creature)), skills_of(view.rules.edition)
    found: dict[str, str] = {}
    for skill_id in in_order(known):
        ways = {
            by: _hindrance(skills.check(actor, skill_id, by), skills.check(unhurt, skill_id, by))
            for by in known[skill_id].by or ("",)
        }
        is_alike = len(set(ways.values())) == 1
        found |= {label(skill_code(skill_id, "" if is_alike else by)): text for by, text in ways.items()}
    usual = Counter(found.values()).most_common(1)[0][0]
    odd = sorted(set(found.values()) - {usual}, key=_gravity)
    told = [
        f"{', '.join(name for name in found if found[name] == change)} {change or signed(0)}"
        for change in odd
    ]
    if usual:
        told.append((_("the others {change}") if told else _("all {change}")).format(change=usual))
    return "; ".join(told)


def hindrance_spans(view: CreatureView) -> list[list[Span]]:
    """Word the sums as a paragraph to follow those of the wounds and conditions, or as none."""
    text = hindrances(view)
    return [[Span(_("Skills") + ". ", strong=True), Span(f"{text[0].upper()}{text[1:]}.")]] if text else []
