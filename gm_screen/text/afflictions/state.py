"""Words how far an affliction has got, and what it does."""

import msgspec

from gm_screen.domain.conditions import Condition
from gm_screen.domain.features.model import Feature, Trigger
from gm_screen.rules import RULE_SET_IDS, Rules, rule_set
from gm_screen.rules.common import afflictions
from gm_screen.text.afflictions.steps import KINDS
from gm_screen.text.features import describer
from gm_screen.text.i18n import NP_, _, ngettext
from gm_screen.text.render import flat
from gm_screen.text.terms import capital, label, short_save_name

_IN = {
    "round": NP_("in {n} round", "in {n} rounds"),
    "minute": NP_("in {n} minute", "in {n} minutes"),
    "hour": NP_("in {n} hour", "in {n} hours"),
    "day": NP_("in {n} day", "in {n} days"),
}


def name_text(condition: Condition, rules: Rules) -> str:
    return capital(label(condition.id, rules.edition))


def kind_text(kind: str) -> str:
    return _(KINDS[kind])


def state_text(condition: Condition, rules: Rules) -> str:
    """Word where an affliction stands: `Next save in 1 day: Fortitude DC 12. Successes: 1 of 2.`"""
    course = condition.course
    if course is None or course.wait is None:
        return _("It stays until magic ends it.")
    step, (unit, count) = course.step, afflictions.time_left(course.wait)
    when = ngettext(*_IN[unit], count).format(n=count)
    if course.incubating:
        return _("Incubating, unknown to the players. It begins {when}.").format(when=when)
    if afflictions.is_final(course) or not (step.save or step.on_failure or step.stages):
        return _("It ends {when}.").format(when=when)
    failures = [_("Failures: {n}.").format(n=course.failures)] * bool(step.stages and course.failures)
    if not step.save:
        return " ".join([_("It acts again {when}.").format(when=when), *failures])
    save = short_save_name(step.save, rules)
    told = [_("Next save {when}: {save} DC {dc}.").format(when=when, save=save, dc=condition.dc)]
    if step.cured_by > 1:
        told.append(_("Successes: {made} of {needed}.").format(made=course.successes, needed=step.cured_by))
    told += failures
    if course.carers_total is not None:
        told.append(_("The carer's check is {total}.").format(total=course.carers_total))
    return " ".join(told)


def effect_text(condition: Condition, rules: Rules) -> str:
    """Word what an affliction does from its onset on."""
    if condition.course is None:
        return ""
    course = condition.course
    to_come = course.step.on_onset if course.incubating else ()
    step = msgspec.structs.replace(course.step, dc=condition.dc, onset="", on_onset=to_come)
    return flat(describer.describe_course(step, rules))


def catalogue_text(feature: Feature, rules: Rules) -> str:
    """Word an affliction that can be given, for a list to choose from."""
    return flat(describer.describe_steps(msgspec.structs.replace(feature, trigger=Trigger.USE), rules))


def described(document: str) -> str:
    """Word an affliction, which a message carries as JSON together with its edition's name."""
    edition, condition = msgspec.json.decode(document, type=tuple[str, Condition])
    rules = next(each for each in map(rule_set, RULE_SET_IDS) if each.edition.name == edition)
    return f"{state_text(condition, rules)} {effect_text(condition, rules)}"
