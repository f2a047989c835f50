"""Lays an entry of a bestiary's TOML file over a creature. docs/bestiary.md describes the keys."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import Any

import msgspec

from gm_screen.domain.creature import Creature, Sheet
from gm_screen.domain.features.model import AnyStep, AttackStep, Feature, KnownSpell, RemindStep, parts_of
from gm_screen.domain.messages import Message, Refusal
from gm_screen.domain.structs import replace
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
            sheet = replace(sheet, spells=(*sheet.spells, *msgspec.convert(list(spells), list[KnownSpell])))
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
    sheet: Sheet,
    name: str,
    given: bool | Table | list[Table],
    library: Mapping[str, Table],
    conditions: Collection[str],
) -> Sheet:
    """Put a feature, or the several parts of one, in place of those of its name."""
    if given is False:
        if name not in (each.name for each in features_of(sheet)):
            raise LookupError(f"no feature {name} to remove")
        attacks = (replace(each, features=_with(each.features, name, [])) for each in sheet.attacks)
        return replace(sheet, features=_with(sheet.features, name, []), attacks=tuple(attacks))
    # By the attack that holds them, or under "" for the sheet.
    held = {"": sheet.features} | {each.name: each.features for each in sheet.attacks}
    parts: dict[str, list[Feature]] = defaultdict(list)
    for table in [{"like": name}] if given is True else given if isinstance(given, list) else [given]:
        for holder in table.get("attacks") or [""]:
            fields: Table = {key: value for key, value in table.items() if key != "attacks"}
            base = library[fields.pop("like")] if "like" in fields else {}
            if fields.pop("keep", False):
                base = _kept(held[holder], name, fields.pop("remind", None))
            parts[holder].append(read_feature({"name": name, **base, **fields}, name, conditions))
    held |= {holder: _with(held[holder], name, new) for holder, new in parts.items()}
    attacks = (replace(each, features=held[each.name]) for each in sheet.attacks)
    return replace(sheet, features=held[""], attacks=tuple(attacks))


def _kept(features: tuple[Feature, ...], name: str, remind: list[str] | None) -> Table:
    """The fields of the first feature of that name, with `remind` in place of its own reminders."""
    found = [each for each in features if each.name == name]
    if not found:
        raise LookupError(f"no feature {name} to keep")
    steps: list[AnyStep] = [each for each in found[0].steps if not isinstance(each, RemindStep)]
    steps += [RemindStep(text=tuple(remind))] if remind else []
    fields: Table = msgspec.to_builtins(msgspec.structs.replace(found[0], steps=tuple(steps)))
    return fields


def _with(features: tuple[Feature, ...], name: str, new: list[Feature]) -> tuple[Feature, ...]:
    names = {each.name for each in new} or {name}
    place = next((n for n, each in enumerate(features) if each.name in names), len(features))
    return (*features[:place], *new, *(each for each in features[place:] if each.name not in names))


def _loose_names(sheet: Sheet) -> Iterator[str]:
    """Names the counters and attacks that a feature asks for and the sheet lacks."""
    counters, attacks = ({"", *(each.name for each in among)} for among in (sheet.counters, sheet.attacks))
    for part in (each for feature in features_of(sheet) for each in parts_of(feature)):
        if isinstance(part, Feature) and part.uses not in counters:
            yield f"no counter {part.uses}"
        if isinstance(part, AttackStep) and part.attack not in attacks:
            yield f"no attack {part.attack}"
