"""Skills in words."""

from collections import Counter
from collections.abc import Iterable

from gm_screen.rules.common import skills
from gm_screen.rules.common.skills import Check, Hindrance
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


def _hindrance_text(hindrance: Hindrance) -> str:
    if hindrance.fails:
        return _("fails")
    edge = {1: label("advantage"), 0: "", -1: label("disadvantage")}[hindrance.edge]
    return f"{signed(hindrance.change)} {edge}".strip() if hindrance.change or not edge else edge


def hindrances(view: CreatureView) -> str:
    """Sum what wounds and conditions do to each skill: `Climb −6; Hide, Swim −4; the others −2`."""
    if not (view.status_entries and view.actor.is_conscious):
        return ""
    found = skills.hindrances(view.actor)
    usual = Counter(found.values()).most_common(1)[0][0]
    told = []
    for odd in sorted(set(found.values()) - {usual}, key=lambda each: (-each.fails, each.edge, each.change)):
        names = sorted((label(code) for code, each in found.items() if each == odd), key=alphabetical)
        told.append(f"{', '.join(names)} {_hindrance_text(odd)}")
    if usual.change or usual.edge or usual.fails:
        template = _("the others {change}") if told else _("all {change}")
        told.append(template.format(change=_hindrance_text(usual)))
    return "; ".join(told)


def hindrance_spans(view: CreatureView) -> list[list[Span]]:
    """Word the sums as a paragraph to follow those of the wounds and conditions, or as none."""
    text = hindrances(view)
    return [[Span(_("Skills") + ". ", strong=True), Span(f"{text[0].upper()}{text[1:]}.")]] if text else []
