"""A Foundry actor's weapons and features, worded as a stat block would have them."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct, field

from gm_screen.domain.creature import ABILITIES
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Message, Refusal, message
from gm_screen.importers.external import common, json_values
from gm_screen.importers.external.json_values import at, first, listed, mapping, number, prose, text
from gm_screen.importers.statblock.model import BlockEntry

_SCORES = dict(zip(ABILITIES, common.SCORES, strict=True))
_RESTS = {"sr": "/Short Rest", "lr": "/Day", "day": "/Day", "dawn": "/Day", "dusk": "/Day"}
_FIRST_DAMAGE = re.compile(r"(?is)\bhit:\s*\d+(?: ?\([^()]*\))? \w+ damage")
_LINK = re.compile(r"[@&]\w+\[([^\[\]]*)\](?:\{([^{}]*)\})?")
_ROLL = re.compile(r"\[\[/?(\w*) ?((?:[^\[\]]|\[\w*\]){0,200})\]\](?:\{([^{}]*)\})?")
_CLASS_FIGURE = re.compile(r"@(scale|classes)\.([\w-]+)\.([\w-]*\w)(\.die|\.faces)?")
_SECRET_NOTE = re.compile(
    r"<section class=.secret.[^>]{0,200}>(?:<\w+>){0,3}Foundry\s+Note.{0,3000}?</section>", re.DOTALL
)


def _slug(name: Any) -> str:
    return text(name).lower().replace(" ", "-")


def _values(held: Any) -> list[Any]:
    """Lists what one version keeps in a list and another by id."""
    return list(held.values()) if isinstance(held, dict) else listed(held)


def system_of(document: Any) -> dict[str, Any]:
    return mapping(first(document, "system", "data"))


class FoundryActor(Struct, frozen=True):
    name: str
    system: dict[str, Any]
    items: list[dict[str, Any]]
    proficiency: int

    def modifier(self, ability: str) -> int:
        score = number(at(self.system, "abilities", ability))
        return 0 if score is None else (score - 10) // 2

    @property
    def casts_with(self) -> str:
        named = [at(system_of(each), "spellcasting", "ability") for each in self.items]
        return next(filter(None, map(text, [*named, at(self.system, "attributes", "spellcasting")])), "")

    @property
    def prepares(self) -> bool:
        """Whether it has a class that chooses each day among the spells that it knows."""
        classes = (text(each.get("name")).lower() for each in self.items if each["type"] == "class")
        return not {"artificer", "cleric", "druid", "paladin", "wizard"}.isdisjoint(classes)

    def _class_figure(self, reference: re.Match[str]) -> str:
        """Looks up a class's level, or what its table gives at that level: `@scale.monk.die`."""
        for item in self.items:
            own = system_of(item)
            if reference[2] != (text(own.get("identifier")) or _slug(item.get("name"))):
                continue
            levels = (system_of(each).get("levels") for each in self.items if each["type"] == "class")
            level = number(own.get("levels")) or sum(number(each) or 0 for each in levels)
            if reference[1] == "classes":
                return str(level)
            for table in _values(own.get("advancement")):
                name = text(at(table, "configuration", "identifier")) or _slug(at(table, "title"))
                scale = mapping(at(table, "configuration", "scale")) if name == reference[3] else {}
                if reached := [each for each in scale if each.isdecimal() and int(each[:3]) <= level]:
                    step = scale[max(reached, key=lambda each: int(each[:3]))]
                    faces = text(at(step, "faces"))
                    count = "" if reference[4] else text(first(step, "number", "n"))
                    return faces if reference[4] == ".faces" else f"{count}d{faces}" if faces else text(step)
        return reference[0]

    def dice(self, formula: str, modifier: int, guesses: list[Message]) -> Dice | None:
        bare = re.sub(r"@abilities\.(\w+)\.mod", lambda match: str(self.modifier(match[1])), formula[:400])
        bare = _CLASS_FIGURE.sub(self._class_figure, bare)
        bare = re.sub(r"@(?:attributes\.)?prof\b", str(self.proficiency), bare.replace("@mod", str(modifier)))
        bare = re.sub(r"\[\w*\]|\s", "", bare).replace("++", "+").replace("+-", "-").removeprefix("+")
        if not bare:
            return None
        try:
            if re.fullmatch(r"-?\d{1,3}(?:[+-]\d{1,3}){0,9}", bare):
                return Dice().plus(sum(map(int, re.findall(r"-?\d+", bare))))
            return Dice.parse(bare)
        except Refusal:
            guesses.append(message("left-to-gm", text=formula))
            return None


class _ItemAction(Struct):
    """What an item does, in the same terms for every version of the system."""

    activation: str = ""
    kind: str = ""
    """`mwak`, `rwak`, `msak` or `rsak` for an attack."""
    ability: str = ""
    bonus: str = ""
    flat: bool = False
    damage: list[tuple[str, str]] = field(default_factory=list)
    save: str = ""
    dc: str = ""
    """A figure or a formula. Empty where it is worked out from `dc_from`."""
    dc_from: str = ""
    half: bool = True

    def modifier(self, actor: FoundryActor) -> int:
        """The modifier that a save's `@mod` stands for."""
        return actor.modifier(self.dc_from if self.dc_from in ABILITIES else actor.casts_with)

    def save_dc(self, actor: FoundryActor, guesses: list[Message]) -> int:
        stated = actor.dice(self.dc, self.modifier(actor), guesses)
        if "@mod" in self.dc and not actor.casts_with:
            guesses.append(message("dc-from-formula", text=self.dc))
        return (stated.modifier if stated else 0) or 8 + actor.proficiency + self.modifier(actor)

    def damages(self, actor: FoundryActor, modifier: int, guesses: list[Message]) -> list[tuple[Dice, str]]:
        return [(dice, kind) for each, kind in self.damage if (dice := actor.dice(each, modifier, guesses))]


def features(actor: FoundryActor, guesses: list[Message]) -> Iterator[BlockEntry]:
    resistances = number(at(actor.system, "resources", "legres", "max"))
    for item in actor.items:
        if item.get("type") not in ("weapon", "feat"):
            continue
        system = system_of(item)
        use = _activity(system) if "activities" in system else _action(system)
        name, description = text(item.get("name")), _description(system, actor, guesses)
        section = common.SECTIONS.get(use.activation, "actions" if use.kind else "traits")
        has_figures = re.search(r"DC \d", description) and re.search(r"\(\d+d\d", description)
        if use.kind:
            description = _attack_text(use, system, description, actor, guesses)
        elif use.save and use.damage and not has_figures:
            description = f"{_save_text(use, actor, guesses)}\n{description}".strip()
        healing = next((each for each in _values(system.get("activities")) if at(each, "healing")), None)
        if healing and name.startswith("Regenera") and not re.search(r"regains \d", description):
            amount = _looked_up("healing.formula", healing, system, actor, guesses)
            description = f"It regains {amount} hit points at the start of its turn.\n{description}".strip()
        if name.startswith("Regenera"):
            section = "traits"
        elif name == "Legendary Actions":
            section, name = "legendary_actions", ""
        elif name == "Legendary Resistance" and resistances:
            name += f" ({resistances}/Day)"
        yield BlockEntry(section, common.with_limit(name, _limit(system)), description)


def _action(system: dict[str, Any]) -> _ItemAction:
    """Reads an item's action, as stored up to version 3."""
    kind, parts = text(system.get("actionType")), listed(at(system, "damage", "parts"))
    scaling = text(at(system, "save", "scaling"))
    return _ItemAction(
        text(at(system, "activation", "type")),
        kind if kind.endswith("ak") else "",
        text(system.get("ability")),
        text(system.get("attackBonus") or at(system, "attack", "bonus")),
        bool(at(system, "attack", "flat")),
        [(text(each[:1]), text(each[1:2])) for each in map(json_values.listed, parts)],
        text(at(system, "save", "ability")),
        text(at(system, "save", "dc")) if scaling in ("flat", "") else "",
        scaling,
    )


def _activity(system: dict[str, Any]) -> _ItemAction:
    """Reads an item's activity, as stored from version 4."""
    activities = _values(system["activities"])
    by_type = {text(at(each, "type")): each for each in reversed(activities)}
    chosen = first(by_type, "attack", "save") or next(iter(activities), None)
    parts = [_part(each) for each in listed(at(chosen, "damage", "parts"))]
    use = _ItemAction(text(at(chosen, "activation", "type")), damage=parts)
    if "attack" in by_type:
        attack = at(chosen, "attack")
        reach = text(at(attack, "type", "value")) or ("r" if text(system.get("type")).endswith("R") else "m")
        use.kind = reach[0] + ("sak" if at(attack, "type", "classification") == "spell" else "wak")
        use.ability, use.bonus = text(at(attack, "ability")), text(at(attack, "bonus"))
        use.flat = bool(at(attack, "flat"))
        formula, kind = _part(at(system, "damage", "base"))
        if formula and at(chosen, "damage", "includeBase") is not False:
            # The system adds the modifier to a weapon's dice by itself, though not to a fixed amount.
            adds = "@mod" not in formula and re.search(r"\dd\d", formula)
            use.damage.insert(0, (f"{formula} + @mod" if adds else formula, kind))
    elif "save" in by_type:
        use.save = text(listed(at(chosen, "save", "ability"))[:1])
        use.dc_from = text(at(chosen, "save", "dc", "calculation"))
        use.dc = "" if use.dc_from else text(at(chosen, "save", "dc", "formula"))
        use.half = at(chosen, "damage", "onSave") != "none"
    return use


def _part(part: Any) -> tuple[str, str]:
    kind, sides = text(listed(at(part, "types"))[:1]), number(at(part, "denomination"))
    if at(part, "custom", "enabled"):
        return text(at(part, "custom", "formula")), kind
    dice = f"{number(at(part, 'number')) or 1}d{sides}" if sides else ""
    return " + ".join(filter(None, (dice, text(at(part, "bonus"))))), kind


def _ability(use: _ItemAction, system: dict[str, Any], actor: FoundryActor) -> str:
    if use.ability in (*ABILITIES, "none"):
        return use.ability
    if use.kind.endswith("sak") or use.ability == "spellcasting":
        return actor.casts_with
    marks = system.get("properties")
    if at(marks, "fin") or "fin" in listed(marks):
        return max(("str", "dex"), key=actor.modifier)
    is_thrown = text(system.get("weaponType") or system.get("type")).endswith("M")
    return "dex" if use.kind.startswith("r") and not is_thrown else "str"


def _attack_text(
    use: _ItemAction, system: dict[str, Any], description: str, actor: FoundryActor, guesses: list[Message]
) -> str:
    """Words an attack from the figures that Foundry rolls, then adds the description's riders."""
    modifier, magic = actor.modifier(_ability(use, system, actor)), number(system.get("magicalBonus")) or 0
    bonuses = (use.bonus, "" if use.flat else text(at(actor.system, "bonuses", use.kind, "attack")))
    total = sum(dice.modifier for each in bonuses if (dice := actor.dice(each, modifier, guesses)))
    if not use.flat:
        total += modifier + magic + (0 if system.get("proficient") in (0, False) else actor.proficiency)
    damages = use.damages(actor, modifier, guesses)
    reach = "Ranged" if use.kind.startswith("r") else "Melee"
    opening = f"{reach} {'Spell' if use.kind.endswith('sak') else 'Weapon'} Attack: {total:+} to hit."
    described = _FIRST_DAMAGE.search(description)
    if not damages:
        return f"{opening} Hit: {re.split(r'(?i)hit:', description, maxsplit=1)[-1].strip()}"
    rest = description[described.end() :] if described else f".\n{description}"
    (dice, kind), *more = damages
    unsaid = (each for each in more if not (described and f"{each[1]} damage" in rest))
    hit = [common.damage_text(*each) for each in ((dice.plus(magic), kind), *unsaid)]
    return f"{opening} Hit: {' plus '.join(hit)}{rest}".strip()


def _save_text(use: _ItemAction, actor: FoundryActor, guesses: list[Message]) -> str:
    damages = [common.damage_text(*each) for each in use.damages(actor, use.modifier(actor), guesses)]
    return (
        f"Each target must make a DC {use.save_dc(actor, guesses)} "
        f"{_SCORES.get(use.save, use.save).title()} saving throw, "
        f"taking {' plus '.join(damages)} on a failed save"
        f"{', or half as much damage on a successful one' * use.half}."
    ) * bool(damages)


def _limit(system: dict[str, Any]) -> str:
    recovery = next(iter(listed(at(system, "uses", "recovery"))), None)
    period = text(at(recovery, "period") or at(system, "uses", "per"))
    roll = number(at(recovery, "formula") if period == "recharge" else at(system, "recharge", "value"))
    if roll:
        return common.recharge(roll)
    uses = number(at(system, "uses", "max"))
    if uses == 1 and period == "sr":
        return common.AFTER_A_REST
    return f"{uses}{_RESTS[period]}" if uses and period in _RESTS else ""


def _looked_up(path: str, activity: Any, system: Any, actor: FoundryActor, guesses: list[Message]) -> str:
    """Gives what `[[lookup @path]]` shows, from the activity, the item or the actor."""
    if path == "save.dc.value" and at(activity, "save"):
        return str(_activity({"activities": [activity]}).save_dc(actor, guesses))
    if path == "healing.formula":
        return str(actor.dice(_part(at(activity, "healing"))[0], 0, guesses) or "")
    if path in ("attributes.spell.dc", "attributes.spelldc", "attributes.spell.attack"):
        bonus = actor.proficiency + actor.modifier(actor.casts_with)
        return str(bonus if path.endswith("attack") else 8 + bonus)
    if own := re.fullmatch(r"abilities\.(\w+)\.(dc|mod)", path):
        return str(actor.modifier(own[1]) + (8 + actor.proficiency) * (own[2] == "dc"))
    if path.startswith("target.affects.labels"):
        kind, count = (text(at(activity, "target", "affects", each)) for each in ("type", "count"))
        return f"{'one' if count == '1' else count or 'each'} {kind or 'creature'}"
    found = (
        text(at(each, *path.removeprefix("item.").split("."))) for each in (activity, system, actor.system)
    )
    return next(filter(None, found), "")


def _description(system: dict[str, Any], actor: FoundryActor, guesses: list[Message]) -> str:
    """Gives an item's description without Foundry's markup for links and rolls."""
    held = system.get("activities")
    by_id = mapping(held) or {text(at(each, "_id")): each for each in listed(held)}

    def shown(roll: re.Match[str]) -> str:
        kind, said = roll[1], roll[2]
        if kind == "item" and said.startswith(".") and not roll[3]:
            named = (each for each in actor.items if each.get("_id") == said[1:].partition(" ")[0])
            return text(next(named, None)) or said
        if kind == "lookup" and said.startswith("@name"):
            return actor.name.lower() if "lowercase" in said else actor.name
        id_ = re.search(r"activity=(\w+)", said)
        fitting = (each for each in by_id.values() if kind != "damage" or at(each, "damage"))
        activity = by_id.get(id_[1]) if id_ else next(fitting, None)
        rest = re.sub(r"\b(?:extended|average|activity=\S+|format=\S+)|\w+=", "", said).strip()
        if kind == "lookup":
            found = _looked_up(said.partition(" ")[0].lstrip("@"), activity, system, actor, guesses)
            is_figure = re.search(r"\.(?:dc|formula|value|size)\b", said)
            guesses.extend([message("left-to-gm", text=roll[0])] * bool(is_figure and not (found or roll[3])))
            return found or roll[3] or ""
        if roll[3] or not activity or rest:
            return roll[3] or rest
        use = _activity({"activities": [activity]})
        if kind == "damage" and not use.kind:
            damages = use.damages(actor, use.modifier(actor), guesses)
            return " plus ".join(common.damage_text(*each) for each in damages)
        if kind == "save" and use.save:
            return f"DC {use.save_dc(actor, guesses)} {_SCORES.get(use.save, use.save).title()}"
        return _looked_up("healing.formula", activity, system, actor, guesses) if "heal" in kind else ""

    marked = re.sub(r"&(?=Reference\[)", "&amp;", _SECRET_NOTE.sub("", text(system.get("description"))))
    description = _ROLL.sub(shown, prose(marked)).replace("damage damage", "damage")
    unlinked = _LINK.sub(lambda link: link[2] or re.sub(r" \w+=.*", "", link[1]), description)
    return re.sub(" +(?=[ ,.])", "", unlinked.strip(" .\n")) + "." * bool(description)
