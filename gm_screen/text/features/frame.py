"""Words what surrounds a feature's steps: its action, its trigger, its reach and its cost."""

from gm_screen.domain.creature import Reset, Resource
from gm_screen.domain.features.model import (
    LEGENDARY_ACTIONS,
    Activation,
    Feature,
    Targets,
    Trigger,
)
from gm_screen.text.features.figures import Figures, feet_text
from gm_screen.text.features.phrases import Phrase, joined, phrase
from gm_screen.text.i18n import N_, _
from gm_screen.text.terms import attack_name

ACTIVATIONS = {
    Activation.ACTION: N_("an action"),
    Activation.BONUS: N_("bonus action"),
    Activation.REACTION: N_("reaction"),
    Activation.LEGENDARY: N_("legendary action"),
    Activation.LAIR: N_("lair action"),
    Activation.FREE: N_("takes no action"),
}
TRIGGERS = {
    Trigger.ALWAYS: "",
    Trigger.USE: "",
    Trigger.HIT: N_("when it hits"),
    Trigger.ATTACKS: N_("when it attacks"),
    Trigger.CASTS: N_("when it casts a spell"),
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
}
_AREAS = {
    "cone": (N_("{feet} cone"), N_("cone")),
    "line": (N_("{feet} line"), N_("line")),
    "radius": (N_("{feet} radius"), N_("an area")),
    "cube": (N_("{feet} cube"), N_("cube")),
    "wall": (N_("{feet} wall"), N_("wall")),
}
_RESETS = {
    Reset.TURN: N_("{n} a turn"),
    Reset.SHORT: N_("{n} between rests"),
    Reset.DAY: N_("{n} a day"),
    Reset.NEVER: N_("{n} in all"),
}
_AURAS = (Trigger.AURA, Trigger.AURA_END)
_REPLIES = (
    Trigger.TARGETED, Trigger.ATTACKED, Trigger.STRUCK, Trigger.DAMAGED, Trigger.BLOODIED, Trigger.DROPPED,
    Trigger.DIES, Trigger.FAILED_SAVE,
)  # fmt: skip


def is_incoming(feature: Feature) -> bool:
    """Whether it answers something that is done to its owner."""
    return feature.trigger in _REPLIES


def is_reply(feature: Feature) -> bool:
    """Whether its target is whoever set it off."""
    return is_incoming(feature) and feature.targets is Targets.ONE


def is_for_itself(feature: Feature) -> bool:
    of_its_turn = feature.trigger in (Trigger.TURN_START, Trigger.TURN_END, Trigger.ENDS)
    return feature.targets is Targets.SELF or (of_its_turn and feature.targets is Targets.ONE)


def activation(feature: Feature, figures: Figures, *, is_granted: bool) -> Phrase:
    """Word the action that it takes, unless that is the usual one, and its concentration."""
    usual = Activation.ACTION if feature.trigger is Trigger.USE else Activation.FREE
    taken = feature.activation or usual
    is_told = taken is not usual or (is_granted and taken is Activation.ACTION)
    text = _(ACTIVATIONS[taken]) if is_told else ""
    if feature.uses == LEGENDARY_ACTIONS and feature.cost != 1:
        text += " " + _("(costs {n})").format(n=feature.cost)
    kept_up = feature.concentration and _("concentration, up to {duration}").format(
        duration=figures.duration(feature.concentration)
    )
    return joined("; ", (text.strip(), kept_up or ""))


def _reach(feature: Feature) -> str:
    feet = feet_text(feature.feet)
    if feature.area:
        return _(_AREAS[feature.area][not feature.feet]).format(feet=feet)
    return _("within {feet}").format(feet=feet) if feature.feet else ""


def _whom(feature: Feature, figures: Figures) -> str:
    if feature.targets is Targets.HELD:
        return _("those that it holds")
    if feature.targets is Targets.SELF:
        return _("on itself") * (feature.trigger in (Trigger.USE, Trigger.HIT) and bool(feature.steps))
    if feature.most_targets:
        most = figures.plain(feature.most_targets)
        return _("one target") if most == "1" else _("up to {n} targets").format(n=most)
    return _("several targets") * (feature.targets is Targets.SEVERAL and not feature.area)


def occasion(feature: Feature, figures: Figures, *, is_rider: bool = False) -> Phrase:
    """Word when it happens and to whom."""
    reach = _reach(feature)
    if feature.trigger in _AURAS:
        if feature.area in ("", "radius"):
            reach = _("within {feet}").format(feet=feet_text(feature.feet)) if feature.feet else _("in reach")
        else:
            reach = _("in its area ({area})").format(area=reach)
        return phrase(_(TRIGGERS[feature.trigger]).format(reach=reach))
    whom = _whom(feature, figures)
    trigger = "" if is_rider and feature.trigger is Trigger.HIT else _(TRIGGERS[feature.trigger])
    return joined(", ", (trigger, joined(", " if feature.area else " ", (whom, reach))))


def resource_text(resource: Resource) -> str:
    """Word how often a resource can be used: `3 a day`, `recharge 5–6`."""
    if resource.reset is Reset.ROLL:
        return _("recharge {faces}").format(faces=f"{resource.roll_from}{'–6' * (resource.roll_from < 6)}")
    return _(_RESETS[resource.reset]).format(n=resource.uses)


def _cost(feature: Feature, figures: Figures) -> str:
    if feature.uses in ("", LEGENDARY_ACTIONS):
        return ""
    counters = figures.owner.sheet.counters if figures.owner else ()
    often = next((resource_text(each) for each in counters if each.name == feature.uses), "")
    if often and feature.uses == feature.name and feature.cost == 1:
        return often
    name = attack_name(feature.uses, figures.edition)
    spent = name if feature.cost == 1 else f"{feature.cost} × {name}"
    return _("spends {resource}").format(resource=spent) + f" ({often})" * bool(often)


def limits(feature: Feature, figures: Figures) -> list[Phrase]:
    told = (
        _("spell resistance applies") * ("resistible" in feature.tags),
        _("once a turn") * feature.once_a_turn,
        _cost(feature, figures),
        _("spends a slot of level {n}").format(n=feature.slot) * bool(feature.slot),
        _("only when switched on") * feature.optional,
    )
    return [phrase(each) for each in told]
