"""Builds the 3.5 creatures from resources/bestiary/srd35/, and the dragons from their progressions."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

import msgspec
from msgspec import structs

from dragons35 import dragon_entries
from gm_screen.bundled import bundled
from gm_screen.domain.creature import ABILITIES, Creature
from gm_screen.domain.features.model import AfflictStep, Feature, mapped
from gm_screen.domain.structs import replace
from gm_screen.rules import rule_set
from gm_screen.srd.glossary import read_resource
from gm_screen.srd.polish import terms
from gm_screen.srd.well_known_35 import fast_healing, from_template, regeneration, templates
from monster_entries import Table, with_entry

_SAVES = ("fortitude", "reflex", "will")
_HOUR = 600


def written_entries() -> dict[str, Table]:
    """Reads every file. An entry that is `based_on` another starts from that one's keys and features."""
    paths = sorted(bundled("resources", "bestiary", "srd35").glob("*.toml"))
    entries: dict[str, Table] = {}
    for name, entry in (
        each for path in paths for each in read_resource(f"bestiary/srd35/{path.name}").items()
    ):
        if entries.setdefault(name, entry) is not entry:
            raise SystemExit(f"{name}: written twice")
    for name, entry in entries.items():
        base = entries[entry.pop("based_on", name)]
        entries[name] = base | entry | {"features": base.get("features", {}) | entry.get("features", {})}
    return entries


def srd35_creatures() -> Iterator[Creature]:
    return (compiled(name, entry) for name, entry in (*written_entries().items(), *dragon_entries()))


def compiled(name: str, entry: Table) -> Creature:
    rules, entry = rule_set("grim", {}), dict(entry)
    original, saves = entry.pop("original"), entry.pop("saves", "").split()
    entry |= dict(zip(ABILITIES, entry.pop("scores").split(), strict=True))
    entry["features"] = {key: _written_out(key, each) for key, each in entry.get("features", {}).items()}
    creature = with_entry(Creature(name), entry, rules, {})
    # A save that the rules work out alike stays derived, so that it follows an edited copy.
    derived = {each.key: each.value for each in rules.actor(creature).stats()}
    stated = {key: text for key, text in zip(_SAVES, saves, strict=False) if derived[key] != int(text)}
    creature = with_entry(creature, stated, rules, {})
    return replace(creature, sheet=replace(creature.sheet, original=original))


def _action(steps: list[Table], **fields: str) -> Feature:
    return msgspec.convert({"name": "", "trigger": "use", "steps": steps, **fields}, Feature)


def _blows(names: Sequence[str]) -> list[Table]:
    return [{"kind": "attack", "attack": each} for each in names]


def _attacks(names: Sequence[str]) -> Feature:
    return _action(_blows(names))


def _pounce(names: Sequence[str]) -> Feature:
    return _action(
        [{"kind": "apply", "to": "self", "effect": "charging", "until": "self-start"}, *_blows(names)]
    )


def _summons(creature: str, count: int | str, percent: int) -> list[Table]:
    comes = [{"kind": "summon", "creature": creature, "count": count, "rounds": _HOUR}]
    if percent == 100:
        return comes
    options = [
        {"name": ["Help comes", "Pomoc przybywa"], "weight": percent // 5, "steps": comes},
        {"name": ["Nothing comes", "Nic nie przybywa"], "weight": 20 - percent // 5},
    ]
    return [{"kind": "choose", "random": True, "options": options}]


def _summon(choices: Sequence[tuple[str, int | str, int]]) -> Feature:
    """Each choice is a creature, how many, and the chance in percent, which is rolled on a d20."""
    options: list[Table] = [
        {"name": [each[0], terms("monsters")[each[0].lower()]], "steps": _summons(*each)} for each in choices
    ]
    steps = [{"kind": "choose", "options": options}] if options[1:] else options[0]["steps"]
    return structs.replace(_action(steps, targets="self"), tags=("magic",))


_BUILDERS: dict[str, Callable[..., Feature]] = {
    "Regeneration": regeneration,
    "Fast healing": fast_healing,
    "Attacks": _attacks,
    "Pounce": _pounce,
    "Summon": _summon,
}


@cache
def _templates() -> dict[str, Table]:
    return templates() | read_resource("features/bestiary-srd35.toml")


def _written_out(name: str, table: Table | bool) -> Table:
    """Lays an entry's keys over the well-known feature that it names, unless it has mechanics of its own."""
    fields = {} if isinstance(table, bool) else dict(table)
    like, figures = fields.pop("like", name), fields.pop("figures", {})
    if "steps" in fields or "modifiers" in fields or like not in (*_templates(), *_BUILDERS):
        return fields
    known = (
        _BUILDERS[like](**figures) if like in _BUILDERS else from_template(like, _templates()[like], figures)
    )
    if own := fields.pop("affliction", ""):
        known = mapped(
            known, lambda part: structs.replace(part, name=own) if isinstance(part, AfflictStep) else part
        )
    return {**msgspec.to_builtins(known), "name": name, **fields}
