"""Lays an entry of a bestiary's TOML file over a creature. docs/bestiary.md describes the keys."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

import msgspec

from gm_screen.domain.creature import Creature, Sheet
from gm_screen.domain.features.model import AttackStep, Feature, KnownSpell, parts_of
from gm_screen.domain.messages import Message, Refusal
from gm_screen.rules import Rules
from gm_screen.services.roster.editing import edited
from gm_screen.srd.validation import check, read_feature
from gm_screen.text.render import explain

Table = dict[str, Any]


def with_entry(creature: Creature, entry: Table, rules: Rules, library: Mapping[str, Table]) -> Creature:
    """Set the roster's columns, then `features` and `spells`, and check the result. A fault ends the run."""
    columns = {key: str(text) for key, text in entry.items() if key not in ("features", "spells")}
    conditions = rules.conditions
    remarks: list[Message] = []
    try:
        creature = edited(creature, columns, rules, remarks)
        sheet = creature.sheet
        for name, table in entry.get("features", {}).items():
            sheet = _with_feature(sheet, name, table, library, conditions)
        if "spells" in entry:
            spells = ({"spell": each} if isinstance(each, str) else each for each in entry["spells"])
            sheet = replace(sheet, spells=msgspec.convert(list(spells), tuple[KnownSpell, ...]))
        for feature in features_of(sheet):
            check(feature, feature.name, conditions)
    except Refusal as refusal:
        raise SystemExit(f"{creature.name}: {explain(refusal)}") from None
    except (LookupError, msgspec.ValidationError) as error:
        raise SystemExit(f"{creature.name}: {error!r}") from None
    if faults := [*remarks, *_loose_names(sheet)]:
        raise SystemExit(f"{creature.name}: {faults}")
    return replace(creature, sheet=sheet)


def features_of(sheet: Sheet) -> list[Feature]:
    return [*sheet.features, *(each for attack in sheet.attacks for each in attack.features)]


def _with_feature(
    sheet: Sheet, name: str, table: Table | bool, library: Mapping[str, Table], conditions: Collection[str]
) -> Sheet:
    """Add a feature or replace the one of its name. `true` takes it from the library; `false` removes it."""
    if table is False:
        if name not in (each.name for each in features_of(sheet)):
            raise LookupError(f"no feature {name} to remove")
        attacks = (replace(each, features=_without(each.features, name)) for each in sheet.attacks)
        return replace(sheet, features=_without(sheet.features, name), attacks=tuple(attacks))
    fields = {"like": name} if table is True else dict(table)
    on = fields.pop("attacks", ())
    base = library[fields.pop("like")] if "like" in fields else {}
    feature = read_feature({"name": name, **base, **fields}, name, conditions)
    if not on:
        return replace(sheet, features=_with(sheet.features, feature))
    if unknown := set(on) - {each.name for each in sheet.attacks}:
        raise LookupError(f"no attack {unknown} for {name}")
    attacks = (
        replace(each, features=_with(each.features, feature)) if each.name in on else each
        for each in sheet.attacks
    )
    return replace(sheet, features=_without(sheet.features, feature.name), attacks=tuple(attacks))


def _without(features: tuple[Feature, ...], name: str) -> tuple[Feature, ...]:
    return tuple(each for each in features if each.name != name)


def _with(features: tuple[Feature, ...], new: Feature) -> tuple[Feature, ...]:
    replaced = tuple(new if each.name == new.name else each for each in features)
    return replaced if new in replaced else (*features, new)


def _loose_names(sheet: Sheet) -> Iterator[str]:
    """Names the counters and attacks that a feature asks for and the sheet lacks."""
    counters, attacks = ({"", *(each.name for each in among)} for among in (sheet.counters, sheet.attacks))
    for part in (each for feature in features_of(sheet) for each in parts_of(feature)):
        if isinstance(part, Feature) and part.uses not in counters:
            yield f"no counter {part.uses}"
        if isinstance(part, AttackStep) and part.attack not in attacks:
            yield f"no attack {part.attack}"
