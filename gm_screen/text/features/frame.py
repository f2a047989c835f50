"""Words what surrounds a feature's steps: its action, its trigger, its reach and its cost."""

from gm_screen.domain.creature import Reset, Resource
from gm_screen.domain.features.model import (
    LEGENDARY_ACTIONS,
    Activation,
    AnyStep,
    ApplyStep,
    DamageStep,
    DecoyStep,
    DrainStep,
    Effect,
    FateStep,
    Feature,
    HealStep,
    RemoveStep,
    SaveStep,
    Targets,
    Trigger,
    branches,
)
from gm_screen.domain.names import key
from gm_screen.text.features.figures import Figures, feet_text
from gm_screen.text.features.names import threat_names
from gm_screen.text.features.phrases import Phrase, any_of, fill, joined, phrase, toned
from gm_screen.text.i18n import N_, _, ngettext
from gm_screen.text.terms import attack_name

# Each as it stands alone, and as it opens a clause.
ACTIVATIONS = {
    Activation.ACTION: (N_("an action"), N_("as an action")),
    Activation.BONUS: (N_("bonus action"), N_("as a bonus action")),
    Activation.REACTION: (N_("reaction"), N_("as a reaction")),
    Activation.LEGENDARY: (N_("legendary action"), N_("as a legendary action")),
    Activation.LAIR: (N_("lair action"), N_("as a lair action")),
    Activation.FREE: (N_("free action"), N_("as a free action")),
}
TRIGGERS = {
    Trigger.ALWAYS: "",
    Trigger.USE: "",
    Trigger.HIT: N_("when it hits"),
    Trigger.ATTACKS: N_("when it attacks"),
    Trigger.CASTS: N_("when it casts a spell"),
    Trigger.SAVES: N_("when it has rolled a save"),
    Trigger.CHECKS: N_("when it has rolled a check"),
    Trigger.CASTING: N_("when it begins a spell of one action"),
    Trigger.SEES_CASTING: N_("when an enemy begins a spell"),
    Trigger.THREATENED: N_("before an attack or a spell aimed at it"),
    Trigger.TARGETED: N_("when an attack would hit it"),
    Trigger.ATTACKED: N_("when it is attacked"),
    Trigger.STRUCK: N_("when it is hit"),
    Trigger.DAMAGED: N_("when it takes damage"),
    Trigger.BLOODIED: N_("when it falls to half health"),
    Trigger.DROPPED: N_("when it would drop to no health"),
    Trigger.DIES: N_("when it dies"),
    Trigger.FAILED_SAVE: N_("when it fails a save"),
    Trigger.TURN_START: N_("as its turn starts"),
    Trigger.TURN_END: N_("as its turn ends"),
    Trigger.AURA: N_("whoever starts a turn {reach}"),
    Trigger.AURA_END: N_("whoever ends a turn {reach}"),
    Trigger.ENDS: N_("when the effect ends"),
    Trigger.EXPIRES: N_("when its time runs out"),
}
_AREAS = {
    "cone": (N_("{feet} cone"), N_("cone")),
    "line": (N_("{feet} line"), N_("line")),
    "radius": (N_("{feet} radius"), N_("an area")),
    "cube": (N_("{feet} cube"), N_("cube")),
    "wall": (N_("{feet} wall"), N_("wall")),
}
_RESETS = {
    Reset.TURN: N_("{times} a turn"),
    Reset.SHORT: N_("{times} between rests"),
    Reset.DAY: N_("{times} a day"),
    Reset.NEVER: N_("{times} in all"),
}
_UNTOLD_TAGS = ("magic", "resistible")
_AURAS = (Trigger.AURA, Trigger.AURA_END)
_REPLIES = (
    Trigger.TARGETED, Trigger.ATTACKED, Trigger.STRUCK, Trigger.DAMAGED, Trigger.BLOODIED, Trigger.DROPPED,
    Trigger.DIES, Trigger.FAILED_SAVE, Trigger.THREATENED,
)  # fmt: skip


def is_incoming(feature: Feature) -> bool:
    """Whether it answers something that is done to its owner."""
    return feature.trigger in _REPLIES


def is_reply(feature: Feature) -> bool:
    """Whether its target is whoever set it off."""
    return is_incoming(feature) and feature.targets is Targets.ONE


def is_for_itself(feature: Feature) -> bool:
    of_its_turn = feature.trigger in (
        Trigger.TURN_START,
        Trigger.TURN_END,
        Trigger.ENDS,
        Trigger.EXPIRES,
        Trigger.CASTING,
    )
    return feature.targets is Targets.SELF or (of_its_turn and feature.targets is Targets.ONE)


def activation(feature: Feature, figures: Figures) -> Phrase:
    """Word the action that it takes, unless that is the usual one, and its concentration."""
    usual = Activation.ACTION if feature.trigger is Trigger.USE else Activation.FREE
    text = _(ACTIVATIONS[feature.activation][0]) if feature.activation not in (None, usual) else ""
    if feature.activation is Activation.LEGENDARY and feature.cost != 1:
        text += " " + _("(costs {n})").format(n=feature.cost)
    rounds = figures.dice(feature.concentration)
    kept_up = (rounds is None or rounds.highest > 0) and _("concentration, up to {duration}").format(
        duration=figures.duration(feature.concentration)
    )
    return joined("; ", (text.strip(), kept_up or ""))


def granted_activation(feature: Feature) -> str:
    """Word the action that a condition's feature takes, which is never taken for granted."""
    taken = feature.activation or (Activation.ACTION if feature.trigger is Trigger.USE else None)
    return _(ACTIVATIONS[taken][1]) if taken else ""


def touches_bearer(step: AnyStep) -> bool:
    """Whether it matters whom a step befalls, as it does not for a summoning or a zone."""
    if isinstance(step, ApplyStep) and isinstance(effect := step.effect, Effect):
        return bool(effect.modifiers or effect.flags or effect.implies or step.also)
    if inner := [each for branch in branches(step) for each in branch]:
        return isinstance(step, SaveStep) or any(map(touches_bearer, inner))
    if isinstance(step, RemoveStep):
        return bool(step.effects)
    return isinstance(step, ApplyStep | DamageStep | DrainStep | FateStep | HealStep)


def _within(feet: int) -> str:
    return ngettext("within {n} ft", "within {n} ft", feet).format(n=feet)


def _reach(feature: Feature) -> str:
    feet = feet_text(feature.feet)
    if feature.area:
        return _(_AREAS[feature.area][not feature.feet]).format(feet=feet)
    return _within(feature.feet) if feature.feet else ""


def _whom(feature: Feature, figures: Figures) -> str:
    if feature.targets is Targets.HELD:
        return _("those that it holds")
    if feature.targets is Targets.SOURCE:
        return _("to the effect's source")
    if feature.targets is Targets.SELF:
        is_told = feature.trigger in (Trigger.USE, Trigger.HIT) and any(map(touches_bearer, feature.steps))
        return _("on itself") * is_told
    if any(getattr(each, "count", None) == feature.most_targets for each in feature.steps):
        return ""
    if feature.most_targets:
        most = figures.plain(feature.most_targets)
        return _("one target") if most == "1" else _("up to {n} targets").format(n=most)
    return _("several targets") * (feature.targets is Targets.SEVERAL and not feature.area)


def occasion(feature: Feature, figures: Figures, manner: Phrase, *, is_rider: bool = False) -> Phrase:
    """Word when it happens and to whom. `manner` follows the trigger: `when it is hit in melee`."""
    reach = _reach(feature)
    if feature.trigger in _AURAS:
        if feature.area in ("", "radius"):
            reach = _within(feature.feet) if feature.feet else _("in reach")
        else:
            reach = _("in its area ({area})").format(area=reach)
        return phrase(_(TRIGGERS[feature.trigger]).format(reach=reach))
    trigger = "" if is_rider and feature.trigger is Trigger.HIT else _(TRIGGERS[feature.trigger])
    if feature.trigger is Trigger.THREATENED and isinstance(next(iter(feature.steps), None), DecoyStep):
        trigger = _("before each attack on it")
    if feature.hits > 1:
        trigger = _("on hit number {n} on one creature in a turn").format(n=feature.hits)
        trigger = _("when two hit one creature in a turn") if feature.hits == 2 else trigger
    whom = _whom(feature, figures)
    if feature.trigger is Trigger.HIT and feature.optional and feature.feet and not feature.area:
        reach = _("after a charge of {feet}").format(feet=feet_text(feature.feet))
    if is_reply(feature) and any(each.to == "target" and touches_bearer(each) for each in feature.steps):
        whom = _("to the attacker")
    return joined(
        ", ", (joined(" ", (trigger, manner)), joined(", " if feature.area else " ", (whom, reach)))
    )


def resource_text(resource: Resource) -> str:
    """Word how often a resource can be used: `3 times a day`, `recharge 5–6`."""
    if resource.reset is Reset.ROLL:
        return _("recharge {faces}").format(faces=f"{resource.roll_from}{'–6' * (resource.roll_from < 6)}")
    times = ngettext("{n} time", "{n} times", resource.uses).format(n=resource.uses)
    return _(_RESETS[resource.reset]).format(times=_("once") if resource.uses == 1 else times)


def _cost(feature: Feature, figures: Figures) -> str:
    name = attack_name(feature.uses, figures.edition)
    # A monster in Polish has its counters under their Polish names.
    if key(name) in ("", key(attack_name(LEGENDARY_ACTIONS, figures.edition))):
        return ""
    counters = figures.owner.counters if figures.owner else ()
    often = next((resource_text(each) for each in counters if key(each.name) == key(feature.uses)), "")
    if key(name) == key(attack_name(feature.name, figures.edition)) and feature.cost == 1:
        return often
    spent = name if feature.cost == 1 else f"{feature.cost} × {name}"
    return _("spends {resource}").format(resource=spent) + f" ({often})" * bool(often)


def limits(feature: Feature, figures: Figures) -> list[Phrase]:
    """Word what it costs, and what else may stop it."""
    tags = any_of(threat_names((each for each in feature.tags if each not in _UNTOLD_TAGS), figures.edition))
    return [
        phrase(_("once a turn") * feature.once_a_turn),
        phrase(_cost(feature, figures)),
        phrase(_("spends a slot of level {n}").format(n=feature.slot) * bool(feature.slot)),
        phrase(_("spell resistance applies") * ("resistible" in feature.tags)),
        toned(fill(_("not those immune to {tags}"), tags=tags) if tags and feature.steps else "", "muted"),
        toned(_("only when switched on") * feature.optional, "muted"),
    ]
