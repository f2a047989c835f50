"""The `details` column of an exported roster: JSON for what the other columns cannot say."""

import json
import zlib
from typing import Any

import msgspec

from gm_screen.domain.creature import Creature
from gm_screen.domain.messages import Message, Refusal, message
from gm_screen.domain.structs import replace
from gm_screen.importers import lenient_json
from gm_screen.importers.native.bestiary_json import restored
from gm_screen.importers.notation import merging
from gm_screen.srd import stock_features
from gm_screen.srd.edition import Edition

_EDITION, _VERSION, _AS_READ = "edition", "version", "as read"
_LATEST = 2
_PARTS = ("sheet", "state")
_WITH_HEALTH = ("state.fate", "state.death_successes", "state.death_failures", "state.hours_to_wake")
_FEATURES, _ATTACKS = "sheet.features", "sheet.attacks"


def written(creature: Creature, as_read: Creature, edition: Edition) -> str:
    """Encodes what the other columns lose, with their checksum, so that an edited cell still wins."""
    wanted, got = _flat(creature), _flat(as_read)
    lost = {path: value for path, value in wanted.items() if value != got[path]}
    if not lost:
        return ""
    sums = {path: _checksum(got, path) for path in lost}
    return json.dumps({_EDITION: edition.name, _VERSION: _LATEST, **lost, _AS_READ: sums})


def applied(creature: Creature, text: str, edition: Edition, remarks: list[Message]) -> Creature:
    lost = lenient_json.parse(text, "", keep_nulls=True)
    if not isinstance(lost, dict) or not isinstance(sums := lost.pop(_AS_READ, {}), dict):
        raise Refusal("field-of-wrong-kind")
    if (found := lost.pop(_EDITION, edition.name)) != edition.name:
        remarks.append(message("details-of-other-edition", text=str(found)))
        return creature
    if (version := lost.pop(_VERSION, 1)) not in range(1, _LATEST + 1):
        raise Refusal("file-too-new")
    got = _flat(creature) if version > 1 else _as_in_version_1(creature)
    fitting = {
        path: value
        for path, value in lost.items()
        if path in got and sums.get(path) in (None, _checksum(got, path))
    }
    overtaken = {path: lost[path] for path in (_FEATURES, _ATTACKS) if path in lost and path not in fitting}
    merged = overtaken if version > 1 else {}
    remarks += (message("detail-outdated", text=path) for path in lost if path not in {**fitting, **merged})
    whole = _with_values(creature, fitting, edition)
    return (
        _with_old_features(whole, _with_values(whole, merged, edition), edition, remarks) if merged else whole
    )


def _with_values(creature: Creature, values: dict[str, Any], edition: Edition) -> Creature:
    # Version 1's powers and regeneration come back as features when it is restored.
    kept = (
        each
        for each in creature.sheet.features
        if not ("sheet.powers" in values and stock_features.as_power(each))
        and not ("sheet.regeneration" in values and stock_features.as_regeneration(each))
    )
    whole = json.loads(
        msgspec.json.encode(replace(creature, sheet=replace(creature.sheet, features=tuple(kept))))
    )
    for path, value in values.items():
        part, _dot, name = path.rpartition(".")
        (whole[part] if part else whole)[name] = value
    return restored(whole, edition)


def _with_old_features(typed: Creature, old: Creature, edition: Edition, remarks: list[Message]) -> Creature:
    """Takes edited cells as the editor would, so that the features which no cell shows are not lost."""
    attacks, features = typed.sheet.attacks, typed.sheet.features
    if old.sheet.attacks != attacks:
        attacks = merging.with_old_riders(attacks, old.sheet.attacks, edition, remarks, as_shown=True)
    if old.sheet.features != features:
        powers = [each for each in features if merging.said_power(each, edition)]
        healing = next(filter(merging.said_regeneration, features), None)
        features = merging.with_powers(old.sheet.features, powers, edition, remarks)
        features = merging.with_regeneration(features, healing)
    return replace(typed, sheet=replace(typed.sheet, attacks=attacks, features=features))


def _flat(creature: Creature) -> dict[str, Any]:
    whole: dict[str, Any] = msgspec.to_builtins(creature)
    parts = {f"{part}.{name}": value for part in _PARTS for name, value in whole.pop(part).items()}
    return whole | parts


def _as_in_version_1(creature: Creature) -> dict[str, Any]:
    """Gives the values that the first release read from the same cells, since its checksums are of those."""
    flat, features = _flat(creature), creature.sheet.features
    powers = [
        {"name": each.name, "harm": harm} for each in features if (harm := stock_features.as_power(each))
    ]
    healing = next(filter(None, map(stock_features.as_regeneration, features)), None)
    return flat | {
        _ATTACKS: [
            {name: value for name, value in each.items() if name != "features" or value}
            for each in flat[_ATTACKS]
        ],
        "sheet.powers": msgspec.to_builtins(powers),
        "sheet.regeneration": healing
        and dict(zip(("hit_points", "stopped_by", "revives"), healing, strict=True)),
        "state.scorched": False,
    }


def _checksum(flat: dict[str, Any], path: str) -> int:
    value = flat["state.damage" if path in _WITH_HEALTH else path]
    return zlib.crc32(json.dumps(value, sort_keys=True).encode())
