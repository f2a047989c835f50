"""The editor's names for the values of a feature's fields, and for its tests."""

from typing import Any

from gm_screen.domain.creature import ABILITIES
from gm_screen.domain.features.model import SaveStep
from gm_screen.domain.features.modifiers import Data, Flag
from gm_screen.domain.features.predicates import Predicate
from gm_screen.domain.structs import replace
from gm_screen.rules import Rules
from gm_screen.services.editor.predicates import text_of
from gm_screen.text.editor.fields import own_key
from gm_screen.text.features.figures import Figures
from gm_screen.text.features.frame import ACTIVATIONS, TRIGGERS
from gm_screen.text.features.modifiers import FLAGS
from gm_screen.text.features.predicates import proviso
from gm_screen.text.i18n import N_, _
from gm_screen.text.render import flat
from gm_screen.text.terms import label, short_save_name

_UNITS = {"round": N_("rounds"), "minute": N_("minutes"), "hour": N_("hours"), "day": N_("days")}

VALUES: dict[str, dict[Any, str]] = {
    "trigger": {
        "": N_("always"),
        "use": N_("when used"),
        "aura": N_("aura: as another starts its turn"),
        "aura-end": N_("aura: as another ends its turn"),
    },
    "activation": {None: N_("as its usual action")},
    "targets": {
        "one": N_("on one target"),
        "self": N_("on itself"),
        "several": N_("on chosen creatures"),
        "held": N_("on those that it holds"),
        "source": N_("on whoever gave the effect"),
    },
    "area": {
        "": N_("no area"),
        "cone": N_("cone"),
        "line": N_("line"),
        "radius": N_("radius"),
        "cube": N_("cube"),
        "wall": N_("wall"),
    },
    "to": {"target": N_("to the target"), "self": N_("to the owner")},
    "how": {
        "dice": N_("rolled"),
        "fixed": N_("a fixed amount"),
        "full": N_("to full health"),
        "cure": N_("as a cure spell"),
        "temporary": N_("temporary health"),
        "nonlethal": N_("of nonlethal damage only"),
        "injuries": N_("of injuries"),
        "outright": N_("outright"),
        "delay": N_("until the next turn"),
        "counter": N_("as by a counterspell"),
        "push": N_("pushed"),
        "pull": N_("pulled"),
        "move": N_("moves"),
        "teleport": N_("teleports"),
    },
    "until": {
        "": "–",
        "self-start": N_("until the owner's next turn starts"),
        "self-end": N_("until the owner's next turn ends"),
        "target-start": N_("until the target's next turn starts"),
        "target-end": N_("until the target's next turn ends"),
        "rest": N_("until a night's rest"),
    },
    "link": {
        None: N_("the usual holds"),
        "concentration": N_("the owner concentrates"),
        "life": N_("the owner lives"),
        "awake": N_("the owner is awake"),
        "hold": N_("the owner holds on"),
        "holding": N_("the owner holds someone"),
        "none": N_("it runs, whatever befalls the owner"),
    },
    "fate": {
        "dead": N_("dies"),
        "zero": N_("drops to no health"),
        "stable": N_("becomes stable"),
        "banished": N_("is banished"),
        "one": N_("is alive, with 1"),
    },
    "contest": {"grapple": N_("grapple"), "trip": N_("trip"), "check": N_("ability check")},
    "unit": {"hp": N_("hit points"), "hd": N_("Hit Dice"), "turning": N_("Hit Dice, after a turning check")},
    "of": {
        "level": N_("negative levels"),
        "maximum": N_("maximum health"),
        "exhaustion": N_("exhaustion"),
        "ability": N_("the worst hit ability"),
        "abilities": N_("every ability"),
    },
    "as_weapon": {None: "–", "mod": N_("its casting ability")},
    "ability": {"mod": N_("its casting ability")},
    "drain.until": {
        "": N_("as usual"),
        "rest": N_("after any rest"),
        "night": N_("after a night's rest"),
        "cured": N_("with the cure"),
    },
    "afflict.type": {"poison": N_("poison"), "disease": N_("disease"), "curse": N_("curse")},
    "afflict.unit": _UNITS,
    "onset_unit": _UNITS,
    "save": {"": N_("none")},
    "stops": {"": N_("nothing"), "healing": N_("natural healing"), "rest": N_("every good of a rest")},
    "on": {
        "attack": N_("its attack rolls"),
        "damage": N_("its damage"),
        "save": N_("its saves"),
        "check": N_("its checks"),
        "initiative": N_("initiative"),
        "grapple": N_("its grapple checks"),
        "speed": N_("speed, feet"),
        "trip": N_("its checks to trip"),
        "disarm": N_("its checks to disarm"),
        "health": N_("maximum hit points"),
        "threat": N_("its critical range"),
        "critical-dice": N_("weapon dice on a critical hit"),
        "quality": N_("the quality of its attacks"),
        "attacks": N_("blows in a full attack"),
        "full-attack": N_("every roll of a full attack"),
        "sneak-attack": N_("sneak attack dice"),
        "healing-pool": N_("Lay on Hands"),
        "score": N_("an ability score"),
        "attacked": N_("attack rolls against it"),
        "taken": N_("what it suffers"),
        "spell-resistance": N_("spell resistance"),
        "turn-resistance": N_("turn resistance"),
    },
    "mode": {
        "add": N_("add"),
        "set": N_("replace with"),
        "times": N_("multiply by"),
        "advantage": N_("advantage"),
        "disadvantage": N_("disadvantage"),
        "fail": N_("always fail"),
        "miss": N_("miss chance"),
        "resist": N_("resistance"),
        "immune": N_("immunity"),
        "vulnerable": N_("vulnerability"),
        "absorb": N_("heals instead"),
        "reduce": N_("damage reduction"),
        "nonlethal": N_("becomes nonlethal"),
    },
}

_STATS = {"guard": ("ac", "defence"), "armour": ("armour_dice", "protection"), "medicine": ("medicine",)}

_GROWTHS = {
    "": N_("once"),
    "slot": N_("per higher slot"),
    "level": N_("per level"),
    "tiers": N_("at each of the levels"),
    "lost": N_("per health just lost"),
    "charge": N_("per charge"),
    "point": N_("per point chosen in the attack"),
    "prof": N_("proficiency bonus"),
    "bab": N_("base attack"),
}

STACKING_GROUPS = {
    "unarmoured": N_("unarmoured defence"),
    "aura": N_("a paladin's aura"),
    "proficiency": N_("proficiency bonus"),
}
"""The types of bonus that a stat block leaves unsaid."""
ARMOUR_WEIGHTS = {
    "none": N_("none"),
    "light": N_("light armour"),
    "medium": N_("medium armour"),
    "heavy": N_("heavy armour"),
}

WEAPON_KINDS = {
    "one-handed": N_("a weapon in one hand"),
    "two-handed": N_("a weapon in both hands"),
    "one-weapon": N_("a single one-handed weapon"),
    "two-weapons": N_("the first of two weapons"),
    "off-hand": N_("the second of two weapons"),
    "light": N_("a light weapon"),
    "finesse": N_("a finesse weapon"),
    "ranged": N_("a ranged weapon"),
    "monk": N_("a monk's weapon"),
    "bow": N_("a bow"),
    "composite": N_("a composite bow"),
    "crossbow": N_("a crossbow"),
    "firearm": N_("a firearm"),
    "unheld": N_("no held weapon"),
}

MEANS_NAMES = {"sight": N_("sight"), "hearing": N_("hearing"), "hand": N_("a hand")}

PREDICATES = {
    "skill": N_("if the skill is"),
    "with": N_("if the attack is made with"),
    "on": N_("together with the switch"),
    "target-shield": N_("if the target has a shield"),
    "self-shield": N_("if it has a shield"),
    "target-cr": N_("if the target's challenge is"),
    "target-armour": N_("if the target's armour is"),
    "target-feature": N_("if the target has the feature"),
    "self-cr": N_("if its own challenge is"),
    "self-armour": N_("if its own armour is"),
    "self-feature": N_("if it has the feature"),
    "by": N_("if the check relies on"),
    "type": N_("if the damage is"),
    "quality": N_("if the weapon is"),
    "ability": N_("if the roll uses"),
    "against": N_("against"),
    "lost": N_("if the hit points lost are"),
    "slot": N_("if the slot's level is"),
    "target-type": N_("if the target's type is"),
    "target-has": N_("if the target has the condition"),
    "target-suffered": N_("if the target has just taken"),
    "target-size": N_("if the target's size is"),
    "target-hp": N_("if the target's hit points are"),
    "target-hd": N_("if the target's Hit Dice are"),
    "self-type": N_("if its own type is"),
    "self-has": N_("if it has the condition"),
    "self-suffered": N_("if it has just taken"),
    "self-size": N_("if its own size is"),
    "self-hp": N_("if its own hit points are"),
    "self-hd": N_("if its own Hit Dice are"),
    "target-is-source": N_("if the other party gave this effect"),
}
"""The tests that take a value. The others are worded as a stat block words them."""


def value_name(part: Data, field: str, value: Any, rules: Rules) -> str:
    names = VALUES.get(own_key(part, field)) or VALUES.get(field, {})
    if value in names:
        return _(names[value])
    if isinstance(value, Flag):
        return _(FLAGS[value]) if value in FLAGS else str(value)
    if field == "activation":
        return _(ACTIVATIONS[value][1])
    if field in ("trigger", "save_ends", "ends_on"):
        return _(TRIGGERS[value])
    if field == "on" and value in _STATS:
        shown = (each for each in _STATS[value] if each in rules.panel_stats)
        return label(next(shown, _STATS[value][0]), rules.edition)
    return (
        short_save_name(value, rules)
        if isinstance(part, SaveStep) or field == "save"
        else label(str(value), rules.edition)
    )


def growth_name(kind: str) -> str:
    if kind in _GROWTHS:
        return _(_GROWTHS[kind])
    return _("{ability} modifier").format(ability=_("spellcasting") if kind == "mod" else label(kind))


def predicate_name(test: Predicate, rules: Rules) -> str:
    """Name a test without its values: `in melee`, `if the target's size is`."""
    name = text_of(replace(test, negated=False, operator="", values=()))
    if name in PREDICATES:
        return _(PREDICATES[name])
    if test.name in ABILITIES:
        template = (
            _("if the target's {ability} is") if test.subject == "target" else _("if its own {ability} is")
        )
        return template.format(ability=label(test.name))
    return name if test.operator else flat(proviso([name], Figures(rules)))
