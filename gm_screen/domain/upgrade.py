"""Converts the JSON documents of format 0001 to 0002, where powers, regeneration and boons are features.

It works on plain values and names no type of today's, so that it stays right as those change.
"""

from collections.abc import Sequence
from typing import Any

from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Refusal

_WHEN = {
    "melee-attack": ("attack", "melee"), "melee-damage": ("damage", "melee"),
    "fear": ("save", "against=fear"), "fortitude": ("save", "ability=con"),
    "reflex": ("save", "ability=dex"), "will": ("save", "ability=wis"),
}  # fmt: skip
_PERKS: dict[str, list[dict[str, Any]]] = {
    "dex-save-advantage": [{"on": "save", "mode": "advantage", "when": ["ability=dex"]}],
    "str-advantage": [{"on": on, "mode": "advantage", "when": ["ability=str"]} for on in ("check", "save")],
    "extra-attack": [{"on": "attacks", "value": 1}],
    "double-speed": [{"on": "speed", "mode": "times", "value": "2"}],
    "resists-weapons": [{"on": "taken", "mode": "resist", "type": "bludgeoning|piercing|slashing"}],
}


def _amount(dice: dict[str, Any]) -> str:
    return str(Dice(tuple(map(tuple, dice.get("groups", ()))), dice.get("modifier", 0)))


def effect_of(boon: dict[str, Any]) -> dict[str, Any]:
    adds, perks, modifiers = boon.get("adds", {}), boon.get("perks", ()), []
    for target, dice in adds.items():
        on, *when = _WHEN.get(target, (target,))
        modifiers.append({"on": on, "value": _amount(dice), "when": when})
    return {
        "modifiers": modifiers + [each for perk in perks for each in _PERKS.get(perk, ())],
        "flags": [each for each in perks if each not in _PERKS],
        "good": sum(Dice.parse(_amount(each)).average for each in adds.values()) > 0,
    }


def _power(name: str, harm: dict[str, Any]) -> dict[str, Any]:
    step = {"kind": "damage", "amount": _amount(harm["dice"]), "type": harm.get("type", "")}
    step = {"kind": "save", **harm["save"], "on_failure": [step]} if harm.get("save") else step
    return {"name": name, "trigger": "use", "targets": "several", "uses": name, "steps": [step]}


def _regeneration(hit_points: int, stopped_by: Sequence[str] = (), revives: bool = False) -> dict[str, Any]:
    stopped = [f"self-suffered={'|'.join(stopped_by)}"] * bool(stopped_by)
    steps = [{"kind": "heal", "amount": hit_points, "when": [f"!{each}" for each in stopped]}]
    steps += [{"kind": "fate", "fate": "dead", "when": [*stopped, "self-down"]}] * bool(revives and stopped)
    flags = ["whole-after-rest", *["revives"] * revives]
    return {
        "name": "Regeneration",
        "trigger": "turn-start",
        "when": ["self-hurt"],
        "steps": steps,
        "flags": flags,
    }


def upgraded(value: Any, played: str) -> Any:
    """Convert every sheet, state and condition that a document holds. One of 0002 comes back the same.

    `played` is the id of its rule set or the name of its edition.
    """
    if isinstance(value, list):
        return [upgraded(each, played) for each in value]
    if not isinstance(value, dict):
        return value
    # These are keyed by the GM's own words, which may be anything.
    new = {
        name: _by_name(name, each, played) if name in _BY_NAME else upgraded(each, played)
        for name, each in value.items()
    }
    features = [_power(**each) for each in new.pop("powers", None) or ()]
    if regeneration := new.pop("regeneration", None):
        features.append(
            _regeneration(**regeneration | ({"revives": False} if played in _NO_REVIVING else {}))
        )
    if features:
        new["features"] = [*features, *new.get("features", ())]
    if boon := new.pop("boon", None):
        new["effect"] = effect_of(boon)
    if new.get("code") == "uses-power":
        new["values"] = {"attack": new["values"]["text"], **new["values"]}
    if isinstance(new.get("conditions"), list):
        _count_exhaustion(new)
    if new.pop("scorched", False):
        # Which bane it was is not known.
        new["suffered"] = list(_DAMAGE_TYPES)
    return new


def _count_exhaustion(state: dict[str, Any]) -> None:
    """Turn the conditions `exhaustion-N` into one count. One with a duration stays a condition."""
    counted = [
        each
        for each in state["conditions"]
        if each.get("id") in _EXHAUSTION and not (each.get("rounds") or each.get("until"))
    ]
    if counted:
        state["conditions"] = [each for each in state["conditions"] if each not in counted]
        level = max(_EXHAUSTION[each["id"]] for each in counted)
        state["lasting"] = {**state.get("lasting", {}), "exhaustion": level}


_EXHAUSTION = {f"exhaustion-{level}": level for level in range(1, 6)}
_NO_REVIVING = ("grim", "3.5")
"""There `revives` was stored and did nothing."""
_BY_NAME = ("boons", "encounters", "uses_spent", "values", "house", "original", "overrides", "bonuses")
_DAMAGE_TYPES = (
    "acid", "bludgeoning", "cold", "falling", "fire", "force", "lightning", "necrotic", "piercing", "poison",
    "psychic", "radiant", "slashing", "thunder",
)  # fmt: skip


def _by_name(field: str, named: Any, played: str) -> Any:
    if field == "boons":
        return {name: effect_of(each) if "adds" in each else each for name, each in named.items()}
    return {name: upgraded(each, played) for name, each in named.items()} if field == "encounters" else named


def converted(document: Any, played: str) -> Any:
    """As `upgraded`, for a file that anyone may have edited."""
    try:
        return upgraded(document, played)
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError):
        raise Refusal("field-of-wrong-kind") from None
