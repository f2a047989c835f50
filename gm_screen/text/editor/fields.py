"""The editor's names for the parts of a feature and their fields."""

from gm_screen.domain.features.modifiers import Data
from gm_screen.services.editor.schema import kind_of
from gm_screen.text.i18n import N_, _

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
    "marker": N_("only a marker for tests"),
    "past_worn_armour": N_("ignores worn armour"),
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


def part_name(kind: str) -> str:
    return _(PARTS[kind]) if kind in PARTS else kind


def own_key(part: Data, field: str) -> str:
    return f"{kind_of(type(part))}.{field}"


def field_name(part: Data, field: str) -> str:
    text = FIELDS.get(own_key(part, field)) or FIELDS.get(field)
    return _(text) if text else field


def has_caption(part: Data, field: str) -> bool:
    return _UNCAPTIONED.isdisjoint((field, own_key(part, field)))


def placeholder(part: Data, field: str) -> str:
    text = _PLACEHOLDERS.get(own_key(part, field)) or _PLACEHOLDERS.get(field)
    return _(text) if text else ""
