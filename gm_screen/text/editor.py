"""The editor's names for the parts of a feature, their fields, and the values of those.

What has no name here is shown by its name in the data, and a test says so.
"""

from dataclasses import replace
from typing import Any

from gm_screen.domain.creature import ABILITIES, Reset
from gm_screen.domain.features.model import ApplyStep, Feature, SaveStep, parts_of
from gm_screen.domain.features.modifiers import Data, Flag
from gm_screen.domain.features.predicates import Predicate
from gm_screen.rules import Rules
from gm_screen.services.editor.features import is_alike
from gm_screen.services.editor.predicates import text_of
from gm_screen.services.editor.schema import kind_of
from gm_screen.srd.edition import Edition
from gm_screen.text.features import feature_name
from gm_screen.text.features.figures import Figures
from gm_screen.text.features.frame import ACTIVATIONS, TRIGGERS
from gm_screen.text.features.modifiers import FLAGS
from gm_screen.text.features.names import effect_name
from gm_screen.text.features.predicates import proviso
from gm_screen.text.i18n import N_, _
from gm_screen.text.render import flat
from gm_screen.text.terms import attack_name, capital, label, short_save_name, title

STARTERS = {
    "save": (N_("A save or a condition"), N_("Fearful cry")),
    "blast": (N_("A blast or a breath, with a save for half"), N_("Blast")),
    "rider": (N_("A rider: a save or a condition on a hit"), N_("Heavy blow")),
    "hold": (N_("A grapple on a hit"), N_("Grab")),
    "mark": (N_("A mark or curse that adds damage to my hits on one target"), N_("Curse")),
    "trade": (N_("A switch that trades to-hit for damage"), N_("Mighty swing")),
    "bonus": (N_("A bonus or penalty that always holds"), N_("Knack")),
    "boon": (N_("A bonus given to someone for a while"), N_("Encouragement")),
    "aura": (N_("An aura"), N_("Aura")),
    "reply": (N_("Damage to whoever hits it"), N_("Retribution")),
    "poison": (N_("A poison"), N_("Venom")),
    "disease": (N_("A disease"), N_("Fever")),
    "curse": (N_("A lasting curse"), N_("Ill luck")),
    "healing": (N_("Healing"), N_("Healing touch")),
    "regeneration": (N_("Regeneration"), N_("Regeneration")),
    "blank": (N_("An empty feature"), N_("New feature")),
}
"""For each starting point, what it is and the name that it begins with."""

PICK_KINDS = {
    "class": N_("class feature"),
    "subclass": N_("subclass"),
    "style": N_("fighting style"),
    "race": N_("race or racial trait"),
    "feat": N_("feat"),
    "item": N_("magic item"),
    "trait": N_("trait"),
}

RESETS = {
    Reset.DAY: N_("back after a night's rest"),
    Reset.SHORT: N_("back after any rest"),
    Reset.TURN: N_("back each turn"),
    Reset.ROLL: N_("back on a roll of"),
    Reset.NEVER: N_("never back"),
}

_REMARKS = {
    "bonus-needs-effect": N_(
        "{feature}: the bonuses of a feature that is used do nothing by themselves. "
        "Add a condition with an effect of its own, and put them there."
    ),
    "attack-is-typed": N_(
        "{feature} has a typed total, to which a feat or an item adds nothing. Change or empty it."
    ),
    "figure-is-typed": N_(
        "{feature} is overridden, so a feat or an item adds nothing to it. Change or empty it."
    ),
    "needs-attack": N_("{feature} makes an attack that this creature lacks. Choose one."),
    "needs-feature": N_("{feature} plays another feature, which this creature lacks. Choose one."),
}

PARTS = {
    "damage": N_("damage"),
    "heal": N_("healing"),
    "save": N_("saving throw"),
    "attack": N_("attack roll"),
    "missiles": N_("missiles that always hit"),
    "apply": N_("condition"),
    "remove": N_("end of conditions"),
    "fate": N_("death or revival"),
    "succeed": N_("the save succeeds"),
    "contest": N_("opposed check"),
    "check": N_("ability check"),
    "pool": N_("the weakest first"),
    "choose": N_("one of several options"),
    "use": N_("another feature or a spell"),
    "summon": N_("summoning"),
    "move": N_("movement"),
    "drain": N_("drain"),
    "remind": N_("reminder"),
    "dispel": N_("dispelling"),
    "restore": N_("restoration"),
    "afflict": N_("poison, disease or curse"),
    "charge": N_("more or fewer charges"),
    "share": N_("the target shares the damage"),
    "cancel": N_("the attack or spell is stopped"),
    "decoy": N_("a decoy may take the attack"),
    "defect": N_("the target changes sides"),
    "afflictionstage": N_("a stage"),
    "modifier": N_("a bonus or penalty"),
    "option": N_("an option"),
    "feature": N_("a granted feature"),
}

FIELDS = {
    "name": N_("name"),
    "trigger": N_("when"),
    "activation": N_("the action that it takes"),
    "when": N_("limits"),
    "optional": N_("a switch that starts off"),
    "once_a_turn": N_("once a turn"),
    "uses": N_("uses"),
    "cost": N_("uses spent at once"),
    "slot": N_("spends a slot of level"),
    "concentration": N_("concentration, in rounds"),
    "targets": N_("on whom"),
    "most_targets": N_("most targets"),
    "feet": N_("feet"),
    "area": N_("shape of the area"),
    "tags": N_("counts as"),
    "steps": N_("effects"),
    "modifiers": N_("bonuses"),
    "flags": N_("special rules"),
    "gist": N_("a note for the GM"),
    "minor": N_("has no bearing on a fight"),
    "source": N_("original text"),
    "to": N_("who is affected"),
    "amount": N_("amount"),
    "type": N_("type"),
    "past_armour": N_("ignores armour"),
    "spares": N_("leaves at least 1"),
    "how": N_("kind"),
    "ability": N_("ability"),
    "dc": N_("DC"),
    "half": N_("half on a success"),
    "on_failure": N_("on a failure"),
    "on_success": N_("on a success"),
    "fails_by": N_("a bad failure is by"),
    "on_bad_failure": N_("on a bad failure"),
    "safe_after": N_("a success protects for a day"),
    "ignores_cover": N_("cover does not help"),
    "advantage": N_("with advantage"),
    "disadvantage": N_("with disadvantage"),
    "attack": N_("attack"),
    "ranged": N_("at range"),
    "count": N_("how many"),
    "on_hit": N_("on a hit"),
    "on_miss": N_("on a miss"),
    "effect": N_("its effect"),
    "also": N_("together with"),
    "rounds": N_("rounds"),
    "apply.rounds": N_("duration"),
    "apply.dc": N_("escape DC"),
    "until": N_("duration"),
    "save_ends": N_("saves again"),
    "ends_on": N_("ends"),
    "escape": N_("escapes by a check of"),
    "link": N_("lasts while"),
    "effects": N_("conditions"),
    "only_one": N_("only one of them"),
    "most_level": N_("highest caster level"),
    "fate": N_("outcome"),
    "contest": N_("kind"),
    "bonus": N_("bonus"),
    "modifier.bonus": N_("type of bonus"),
    "unit": N_("counted in"),
    "weight": N_("faces of the die"),
    "options": N_("options"),
    "random": N_("at random"),
    "feature": N_("feature"),
    "spell": N_("spell"),
    "creature": N_("creature"),
    "of": N_("what is drained"),
    "permanent": N_("permanent"),
    "text": N_("text"),
    "implies": N_("brings with it"),
    "form": N_("takes the shape of"),
    "features": N_("grants"),
    "good": N_("is a benefit"),
    "on": N_("what it changes"),
    "mode": N_("how"),
    "value": N_("amount"),
    "save.times": N_("results that settle it"),
    "charges": N_("charges"),
    "fades": N_("loses a charge each night"),
    "die": N_("sides of the die"),
    "against": N_("against"),
    "stands_in": N_("has the owner's health and spell attack"),
    "drain.until": N_("comes back"),
    "restore.of": N_("what comes back"),
    "restore.permanent": N_("permanent drain too"),
    "failures": N_("after failed saves"),
    "final": N_("no more saves"),
    "days": N_("days that it lasts"),
    "onset": N_("incubation"),
    "onset_unit": N_("unit of the incubation"),
    "every": N_("then every"),
    "afflict.unit": N_("unit of the interval"),
    "times": N_("how many times"),
    "save": N_("later saves"),
    "cured_by": N_("successes that cure it"),
    "running": N_("the successes must be in a row"),
    "dc_falls": N_("a success lowers the DC by"),
    "stops": N_("prevents"),
    "on_onset": N_("at the onset"),
    "stages": N_("stages"),
    "size": N_("sizes larger"),
    "arcs": N_("later targets take half"),
    "as_weapon": N_("meets armour, and aims with"),
    "add": N_("only adds"),
    "reroll": N_("only rolls it again"),
    "level": N_("turning level"),
    "again": N_("further rolls"),
    "hits": N_("hits needed in one turn"),
    "suppresses": N_("suppresses"),
    "stops_spells": N_("stops spells up to level"),
}
"""By the field's name, or by `part.field` where one part means something else by it."""

_UNCAPTIONED = {
    "trigger", "activation", "targets", "area", "to", "amount", "type", "how", "ability", "attack", "effect",
    "apply.rounds", "effects", "fate", "contest", "modifier.bonus", "of", "text", "on", "mode", "value",
    "creature", "feature.name", "option.name", "unit", "onset_unit",
}  # fmt: skip
"""The fields whose values speak for themselves."""

_PLACEHOLDERS = {
    "dc": N_("its own"),
    "save_ends": N_("never"),
    "afflict.times": "–",
    "onset": "–",
    "restore.amount": N_("all"),
    "drain.amount": N_("the usual"),
    "effects": N_("the one that grants this"),
}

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
    "as_weapon": {None: "–"},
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


def part_name(kind: str) -> str:
    return _(PARTS[kind]) if kind in PARTS else kind


def _own_key(part: Data, field: str) -> str:
    return f"{kind_of(type(part))}.{field}"


def field_name(part: Data, field: str) -> str:
    text = FIELDS.get(_own_key(part, field)) or FIELDS.get(field)
    return _(text) if text else field


def has_caption(part: Data, field: str) -> bool:
    return _UNCAPTIONED.isdisjoint((field, _own_key(part, field)))


def placeholder(part: Data, field: str) -> str:
    text = _PLACEHOLDERS.get(_own_key(part, field)) or _PLACEHOLDERS.get(field)
    return _(text) if text else ""


def value_name(part: Data, field: str, value: Any, rules: Rules) -> str:
    names = VALUES.get(_own_key(part, field)) or VALUES.get(field, {})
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


def rider_summary(rider: Feature, attack: str, edition: Edition) -> str:
    """Name a rider for its chip: by its own name if it has one, or else by what it does."""
    if not is_alike(rider.name, attack, edition):
        return feature_name(rider, edition)
    steps = [each for each in parts_of(rider) if kind_of(type(each)) in PARTS and each is not rider]
    names = [
        effect_name(each.effect if isinstance(each.effect, str) else each.effect.name or rider.name, edition)
        for each in steps
        if isinstance(each, ApplyStep)
    ]
    kinds = [part_name(kind_of(type(each))) for each in steps if not isinstance(each, SaveStep)]
    return capital(", ".join(dict.fromkeys(names[:2] or kinds[:1]))) or _("On a hit")


def remark_text(code: str, about: str, edition: Edition) -> str:
    name = title(about, edition) if code == "figure-is-typed" else attack_name(about, edition)
    return _(_REMARKS[code]).format(feature=name)
