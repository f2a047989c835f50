"""The `features` and `traits` columns: picks from the edition's list, and the campaign's own features."""

import re
from collections.abc import Iterable, Mapping

from gm_screen.domain import limits
from gm_screen.domain.creature import Creature, Resource, Sheet
from gm_screen.domain.features.model import Feature
from gm_screen.domain.messages import Message, Refusal, message
from gm_screen.domain.names import key, nearest, pick
from gm_screen.domain.structs import replace
from gm_screen.importers.notation import cells, merging
from gm_screen.rules.features import picks
from gm_screen.srd.edition import Edition

TRAITS = (
    "uncanny-dodge", "evasion", "improved-evasion", "weapon-finesse", "improved-initiative",
    "immune-to-criticals", "metal-on-skin", "mage-armour", "martial-arts", "medicine-proficiency",
    "death-saves", "shield-spell",
)  # fmt: skip
"""The picks that the `traits` column holds."""
_CHANGE = re.compile(r"(?:(?P<off>no|bez) |\+ ?(?=[^\W\d]))(?P<name>.+)", re.IGNORECASE)
_COMMA_BETWEEN = re.compile(r",(?![^()]{0,80}\))")
_EXAMPLES = {"weapon": "longsword", "type": "undead", "bonus": "1", "energy": "fire"}

OwnFeatures = Mapping[str, tuple[Feature, tuple[Resource, ...]]]
"""The features of a campaign's creatures by the key of their names, each with the counter that it spends."""
NONE: OwnFeatures = {}


def own_features(creatures: Iterable[Creature]) -> OwnFeatures:
    """Gathers the creatures' features. Of one name the first counts."""
    found: dict[str, tuple[Feature, tuple[Resource, ...]]] = {}
    for sheet in (each.sheet for each in creatures):
        for feature in sheet.features:
            spent = tuple(each for each in sheet.counters if key(each.name) == key(feature.uses))
            found.setdefault(key(feature.name), (feature, spent))
    return found


def with_known_features(
    creature: Creature, cell: str, title: str, edition: Edition, own: OwnFeatures, remarks: list[Message]
) -> Creature:
    """Reads a spreadsheet's cell. Sheets name many feats that the edition lacks: those go to the notes."""
    sheet, unread = creature.sheet, []
    for item in sorted(_items(cell), key=lambda each: bool(_CHANGE.fullmatch(each))):
        is_change = _CHANGE.fullmatch(item) and not _is_known(sheet, item, edition, own)
        try:
            sheet = with_features(sheet, f"{item};" if is_change else f"+{item};", edition, own, [])
        except Refusal:
            unread.append(message("not-on-the-list", text=item))
    remarks += unread
    notes = "\n".join(filter(None, (creature.notes, f"{title}: {cell}" * bool(unread))))
    return replace(creature, sheet=sheet, notes=notes)


def _items(text: str) -> list[str]:
    return cells.items(text if ";" in text else _COMMA_BETWEEN.sub(";", text), ";\n")


def with_traits(sheet: Sheet, text: str, edition: Edition) -> Sheet:
    """Sets the picks of `TRAITS`, by id or its beginning. Any other pick that is named is added."""
    own = [(each, each) for each in TRAITS if each in edition.picks]
    named = [_trait(each, edition) or pick(each, own, "unknown-trait") for each in cells.items(text)]
    others = (each for each in sheet.traits if each not in TRAITS)
    return replace(sheet, traits=tuple(dict.fromkeys((*named, *others))))


def with_features(
    sheet: Sheet, text: str, edition: Edition, own: OwnFeatures, remarks: list[Message]
) -> Sheet:
    """Reads `Power Attack; Weapon Focus (longsword); no Uncanny Dodge`.

    The list stands in place of the old picks, unless its every item is a change: `+Cleave` or `no Dodge`.
    """
    items = _items(text)
    if any(len(each) > 3 * limits.NAME_LENGTH for each in items):
        raise Refusal("too-long", n=3 * limits.NAME_LENGTH)
    # A name such as "No vitals" is not a change.
    changes = [None if _is_known(sheet, each, edition, own) else _CHANGE.fullmatch(each) for each in items]
    old = sheet.traits
    if not (items and all(changes)):
        sheet = replace(sheet, traits=(), switched_off=())
    for item, change in zip(items, changes, strict=True):
        if not (change and change["off"]):
            sheet = _with(sheet, change["name"] if change else item, edition, own)
    lost = (each for each in old if each not in sheet.traits)
    remarks += (message("feature-dropped", attack=picks.name_of(each, edition, "en")) for each in lost)
    for change in changes:
        if change and change["off"]:
            sheet = _without(sheet, change["name"], edition)
    return sheet


def features_text(sheet: Sheet, edition: Edition, language: str) -> str:
    """Names the picks that the `traits` column does not hold, and those that are switched off."""
    no = "bez" if language == "pl" else "no"
    chosen = (picks.name_of(each, edition, language) for each in sheet.traits if each not in TRAITS)
    return "; ".join(
        (*chosen, *(f"{no} {picks.name_of(each, edition, language)}" for each in sheet.switched_off))
    )


def _is_known(sheet: Sheet, name: str, edition: Edition, own: OwnFeatures) -> bool:
    return bool(picks.find(name, edition) or _places(sheet, name, edition)) or key(name) in own


def _trait(name: str, edition: Edition) -> str | None:
    """Finds a pick that a sheet can have, with its choice."""
    trait = picks.find(name, edition)
    bare = trait or picks.find(re.split(r" ?[(+]", name)[0], edition)
    if bare is None or edition.picks[bare.partition(":")[0]].kind == "action":
        return None
    if trait and picks.is_sound(trait, edition):
        return trait
    if not (choice := edition.picks[bare].choice):
        return None
    example = picks.name_of(f"{bare}:{_EXAMPLES[choice]}", edition, "en")
    raise Refusal("feature-needs-choice", text=name, piece=example)


def _with(sheet: Sheet, name: str, edition: Edition, own: OwnFeatures) -> Sheet:
    if trait := _trait(name, edition):
        if trait in sheet.switched_off:
            return replace(sheet, switched_off=tuple(each for each in sheet.switched_off if each != trait))
        return replace(sheet, traits=tuple(dict.fromkeys((*sheet.traits, trait))))
    if _places(sheet, name, edition):
        return sheet
    if key(name) not in own:
        listed = (each for found in edition.picks.values() if found.kind != "action" for each in found.names)
        made = (feature.name for feature, _counters in own.values())
        raise Refusal("unknown-feature", text=name, nearest=nearest(name, (*listed, *made)))
    feature, counters = own[key(name)]
    had = {key(each.name) for each in sheet.counters}
    lacking = (each for each in counters if key(each.name) not in had)
    return replace(sheet, features=(*sheet.features, feature), counters=(*sheet.counters, *lacking))


def _places(sheet: Sheet, name: str, edition: Edition) -> list[merging.Place]:
    owners = [(None, sheet.features), *enumerate(each.features for each in sheet.attacks)]
    return [
        (owner, place)
        for owner, own in owners
        for place, each in enumerate(own)
        if merging.is_called(each.name, name, edition)
    ]


def _without(sheet: Sheet, name: str, edition: Edition) -> Sheet:
    """Removes a feature or a pick. One that a class, a race or the type gives is switched off."""
    places, trait = _places(sheet, name, edition), picks.find(name, edition)
    if not (places or trait):
        own = (*sheet.features, *(each for attack in sheet.attacks for each in attack.features))
        had = (picks.name_of(each, edition, "en") for each in (*sheet.traits, *picks.granted(sheet, edition)))
        raise Refusal("lacks-feature", text=name, nearest=nearest(name, (*had, *(each.name for each in own))))
    kept = tuple(each for each in sheet.traits if trait not in (each, each.partition(":")[0]))
    sheet = replace(merging.without(sheet, places), traits=kept)
    if trait in picks.granted(sheet, edition):
        return replace(sheet, switched_off=tuple(dict.fromkeys((*sheet.switched_off, trait))))
    return sheet
