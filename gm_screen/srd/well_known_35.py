"""3.5's well-known special attacks and qualities, from resources/features/srd35.toml, given their figures."""

from collections.abc import Mapping, Sequence
from functools import cache
from string import Template
from typing import Any

import msgspec

from gm_screen.domain.features.model import Feature
from gm_screen.srd import stock_features
from gm_screen.srd.glossary import read_resource


@cache
def templates() -> dict[str, dict[str, Any]]:
    return read_resource("features/srd35.toml")


def well_known(name: str, **figures: object) -> Feature:
    """Builds the feature of that name. A figure that it needs and is not given is a `KeyError`."""
    return from_template(name, templates()[name], figures)


def from_template(name: str, template: Mapping[str, Any], figures: Mapping[str, object]) -> Feature:
    return msgspec.convert(_filled({"name": name, **template}, figures), Feature)


def _filled(value: Any, figures: Mapping[str, object]) -> Any:
    if isinstance(value, dict):
        return {key: _filled(each, figures) for key, each in value.items()}
    if isinstance(value, list):
        return [_filled(each, figures) for each in value]
    if not isinstance(value, str):
        return value
    # A figure that stands alone stays a number.
    if value.startswith("$") and value[1:] in figures:
        return figures[value[1:]]
    return Template(value).substitute(figures)


def regeneration(amount: int, banes: Sequence[str] = ()) -> Feature:
    return stock_features.regeneration(amount, banes, nonlethal=True)


def fast_healing(amount: int) -> Feature:
    return msgspec.structs.replace(stock_features.regeneration(amount), name="Fast healing")
