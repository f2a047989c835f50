"""Words the steps that drain, restore and afflict."""

from collections.abc import Callable

from gm_screen.domain.features.amounts import Amount
from gm_screen.domain.features.model import AfflictStep, DrainStep, Effect, RestoreStep, Steps
from gm_screen.rules.common.afflictions import may_end
from gm_screen.text.features.figures import Figures
from gm_screen.text.features.phrases import CONDITION, Phrase, fill, is_compound, joined, phrase, toned
from gm_screen.text.i18n import N_, NP_, _, ngettext
from gm_screen.text.terms import attack_name, label, short_save_name

KINDS = {"poison": N_("poison"), "disease": N_("disease"), "curse": N_("curse")}
_AFFLICTED = {"poison": N_("a lingering poison"), "disease": N_("a disease"), "curse": N_("a curse")}
_UNTIL = {
    "rest": N_("until any rest"),
    "night": N_("until after a night's rest"),
    "cured": N_("until it is cured"),
}
_RESTORED = {
    "ability": N_("the ability that has lost most"),
    "abilities": N_("every ability"),
    "level": N_("negative levels"),
    "maximum": N_("drained maximum health"),
    "exhaustion": N_("exhaustion"),
}
_AFTER = {
    "round": NP_("after {n} round", "after {n} rounds"),
    "minute": NP_("after {n} minute", "after {n} minutes"),
    "hour": NP_("after {n} hour", "after {n} hours"),
    "day": NP_("after {n} day", "after {n} days"),
}
_EVERY = {
    "round": (N_("every round"), NP_("every {n} round", "every {n} rounds")),
    "minute": (N_("every minute"), NP_("every {n} minute", "every {n} minutes")),
    "hour": (N_("every hour"), NP_("every {n} hour", "every {n} hours")),
    "day": (N_("every day"), NP_("every {n} day", "every {n} days")),
}
_STOPS = {"healing": N_("no natural healing"), "rest": N_("no good from any rest")}
_MANY = 5
"""The count whose plural suits dice."""


def drain(step: DrainStep, figures: Figures) -> Phrase:
    amount = figures.plain(step.amount) if step.amount else "1"
    until = _(_UNTIL[step.until]) if step.until and not step.permanent else ""
    if step.of == "maximum":
        is_rolled = step.amount and "lost" not in str(step.amount)
        lost = figures.damage([(step.amount, "")]) if is_rolled else _("the damage taken")
        what, until = _("maximum health drained by {amount}").format(amount=lost), until or _(_UNTIL["night"])
    elif step.of == "level":
        what = _("negative levels: {amount}").format(amount=amount)
        dc = figures.plain(step.dc) if step.dc else figures.dc
        save = joined(" ", (short_save_name("con", figures.rules), _("DC {dc}").format(dc=dc) if dc else ""))
        if not (until or step.permanent):
            return fill(_("{what} ({save} after a day)"), what=what, save=save)
    elif step.of == "exhaustion":
        what = _("exhaustion +{amount}").format(amount=amount)
    else:
        template = _("{amount} {ability} drain") if step.permanent else _("{amount} {ability} damage")
        return joined(" ", (template.format(amount=amount, ability=label(step.of)), until))
    return joined(" ", (what, _("until magic restores it") if step.permanent else until))


def restore(step: RestoreStep, figures: Figures) -> Phrase:
    what = _(_RESTORED[step.of]) if step.of in _RESTORED else label(step.of)
    is_ability = step.of not in ("level", "maximum", "exhaustion")
    if step.amount == "":
        template = _("restores in full: {what}") if is_ability else _("removes all: {what}")
    else:
        template = _("restores up to {amount}: {what}") if is_ability else _("removes up to {amount}: {what}")
    text = template.format(amount=figures.plain(step.amount), what=what)
    return (
        fill("{text} ({more})", text=text, more=_("permanent loss too")) if step.permanent else phrase(text)
    )


def _span(forms: tuple[str, str], amount: Amount, figures: Figures) -> str:
    dice = figures.dice(amount)
    count = dice.modifier if dice is not None and not dice.groups else _MANY
    return ngettext(*forms, count).format(n=figures.plain(amount))


def _when(step: AfflictStep, figures: Figures) -> str:
    if step.times == 1:
        return "" if step.onset and not step.on_onset else _span(_AFTER[step.unit], step.every, figures)
    each, counted = _EVERY[step.unit]
    every = _(each) if str(step.every) == "1" else _span(counted, step.every, figures)
    times = ngettext("{n} time", "{n} times", step.times).format(n=step.times)
    return f"{every}, {times}" if step.times else every


def _ending(step: AfflictStep, figures: Figures) -> str:
    if step.save and step.cured_by > 1 and step.running:
        cured = ngettext("cured by {n} save running", "cured by {n} saves running", step.cured_by)
        return cured.format(n=step.cured_by)
    if step.save and step.cured_by:
        return ngettext("cured by {n} save", "cured by {n} saves", step.cured_by).format(n=step.cured_by)
    if step.save and step.dc_falls:
        return _("each save takes {amount} off the DC, which cures it at 0").format(
            amount=figures.plain(step.dc_falls)
        )
    return "" if may_end(step) else _("only magic cures it")


def _then(lead: Phrase | str, text: Phrase) -> Phrase:
    return joined(": ", (lead, text)) if text else []


def course(
    step: AfflictStep,
    figures: Figures,
    dc: str,
    branch: Callable[[Steps], Phrase],
    effect: Callable[[Effect], Phrase],
) -> list[Phrase]:
    """Word an affliction clause by clause. `branch` and `effect` word what it holds."""
    does = joined(
        ", ", (effect(step.effect) if step.effect else "", _(_STOPS[step.stops]) if step.stops else "")
    )
    does = joined("; ", (does, branch(step.on_onset)))
    onset = _span(_AFTER[step.onset_unit], step.onset, figures) if step.onset else ""
    failure = branch(step.on_failure)
    if step.save:
        save = joined(
            " ", (short_save_name(step.save, figures.rules), _("DC {dc}").format(dc=dc) if dc else "")
        )
        failure = fill("[{steps}]", steps=failure) if is_compound(failure, ";") else failure
        failure = fill(_("{save} or {failure}"), save=save, failure=failure) if failure else save
    when = _when(step, figures)
    if does or not failure:
        told = [_then(onset, does) or phrase(onset), _then(when, failure)]
    else:
        told = [_then(joined(", ", (onset, when)), failure)]
    if step.times and not failure:
        lasts = f"{step.times} × {step.every}" if step.times > 1 else ""
        ends = _span(_AFTER[step.unit], step.every, figures) + f" ({lasts})" * bool(lasts)
        told.append(fill(_("ends {moment}"), moment=ends))
    if success := branch(step.on_success):
        told.append(fill(_("on a save, {steps}"), steps=success))
    for stage in step.stages:
        lead = ngettext("at {n} failure", "at {n} failures", stage.failures).format(n=stage.failures)
        last = ngettext("for {n} day", "for {n} days", stage.days).format(n=stage.days) if stage.days else ""
        parts = (effect(stage.effect) if stage.effect else "", branch(stage.steps), last)
        told.append(_then(lead, joined(", ", (*parts, _("no more saves") * stage.final))))
    return [each for each in (*told, phrase(_ending(step, figures))) if each]


def affliction(step: AfflictStep, feature_name: str, clauses: list[Phrase], figures: Figures) -> Phrase:
    """Name an affliction, and give its clauses. A poison's one later save needs no name."""
    is_named = step.name not in ("", feature_name)
    if step.times == 1 and not step.effect and step.type == "poison":
        return joined("; ", clauses)
    name = attack_name(step.name, figures.edition) if is_named else _(_AFFLICTED[step.type])
    return fill("{name} ({what})", name=toned(name, CONDITION), what=joined("; ", clauses))
