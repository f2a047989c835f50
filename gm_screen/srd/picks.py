"""An edition's list of class features, feats, fighting styles, racial traits and magic items."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct, field

from gm_screen.domain.creature import Reset
from gm_screen.domain.features.amounts import Amount, Scale, dice_of
from gm_screen.domain.features.model import Feature
from gm_screen.srd.glossary import read_resource

KINDS = ("class", "subclass", "style", "race", "feat", "item", "trait", "type", "action")
"""`type` comes with a creature type, and an `action` is open to everybody."""
_PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
_SAMPLES = {"weapon": "longsword", "type": "undead", "bonus": "1", "energy": "fire"}


class Uses(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A counter that comes with a pick."""

    count: Amount
    reset: Reset = Reset.DAY
    name: str = ""
    """By default, the name that the pick's first feature spends."""
    aliases: tuple[str, ...] = ()
    """Other names under which a GM may have typed the counter."""


class Pick(Struct, frozen=True, kw_only=True):
    name: str
    kind: str
    choice: str = ""
    """What must be chosen with it: a `weapon`, a creature `type`, a `bonus` or an `energy`."""
    levels: Mapping[str, Mapping[int, tuple[str, ...]]] = field(default_factory=dict)
    """The picks that it brings at each level of a class."""
    aliases: tuple[str, ...] = ()
    gives: tuple[str, ...] = ()
    uses: Uses | None = None
    weapon: str = ""
    """A weapon that joins the creature's attacks."""
    templates: tuple[Mapping[str, Any], ...] = ()
    """Its features, with `{choice}` and `{AMOUNT}` yet to be filled in."""

    @property
    def names(self) -> tuple[str, str]:
        from gm_screen.srd.polish import terms  # it imports the edition

        polish = terms("actions").get(self.name.lower(), self.name)
        return self.name, polish[:1].upper() + polish[1:]

    @property
    def features(self) -> tuple[Feature, ...]:
        """Its features with a sample choice, for one who has no class levels."""
        return self.filled_in("", {})

    def filled_in(self, choice: str, levels: Mapping[str, int]) -> tuple[Feature, ...]:
        scale = Scale(level=max(1, sum(levels.values())), figures=levels)

        def value(found: re.Match[str]) -> str:
            return choice or _SAMPLES[self.choice] if found[1] == "choice" else str(dice_of(found[1], scale))

        def filled(part: Any) -> Any:
            if isinstance(part, Mapping):
                return {name: filled(each) for name, each in part.items()}
            if isinstance(part, list):
                return list(map(filled, part))
            return _PLACEHOLDER.sub(value, part) if isinstance(part, str) else part

        return tuple(msgspec.convert(filled(each), Feature, strict=False) for each in self.templates)


def _pick(kind: str, entry: Mapping[str, Any]) -> Pick:
    """Part an entry into the pick's own keys and its first feature, whose name `more` features share."""
    first = dict(entry)
    name, more, counter = first.pop("name"), first.pop("more", ()), first.pop("counter", None)
    own: dict[str, Any] = {each: first.pop(each) for each in ("choice", "weapon") if each in first}
    own |= {each: tuple(first.pop(each, ())) for each in ("aliases", "gives")}
    levels = {
        of_class: {int(level): tuple(ids) for level, ids in table.items()}
        for of_class, table in first.pop("levels", {}).items()
    }
    if counter is not None:
        counter = msgspec.convert({"name": first.setdefault("uses", name), **counter}, Uses)
        first = first if first.keys() - {"uses"} else {}
    templates = tuple({"name": name, **each} for each in (first, *more) if each)
    return Pick(name=name, kind=kind, levels=levels, uses=counter, templates=templates, **own)


class CharacterOptions(Struct, frozen=True):
    picks: dict[str, Pick]
    levels: dict[str, dict[int, tuple[str, ...]]]
    """The picks that each class gives at each of its levels."""
    slots: dict[str, list[list[int]]]
    """Tables of spell slots: a row for each level."""


@cache
def character_options(file: str) -> CharacterOptions:
    document = read_resource(f"characters/{file}.toml")
    return CharacterOptions(
        {id_: _pick(kind, entry) for kind in KINDS for id_, entry in document.get(kind, {}).items()},
        msgspec.convert(document["levels"], dict[str, dict[int, tuple[str, ...]]], str_keys=True),
        document["slots"],
    )
