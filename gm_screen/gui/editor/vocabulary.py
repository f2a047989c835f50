"""The options of the editor's choices, in the words of the campaign's edition."""

from collections.abc import Callable
from typing import Any

from gm_screen.domain.creature import ABILITIES, SIZES
from gm_screen.domain.features.model import ApplyStep, Effect, Feature, parts_of
from gm_screen.domain.features.modifiers import Modifier, Selector
from gm_screen.domain.features.predicates import Predicate
from gm_screen.gui.editor.controls import by_name
from gm_screen.rules import Rules
from gm_screen.rules.features.picks import name_of
from gm_screen.services.editor import features
from gm_screen.services.editor.draft import Draft, Ref
from gm_screen.srd import validation
from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import words
from gm_screen.srd.skills import MEANS, skills_of
from gm_screen.text.editor.values import ARMOUR_WEIGHTS, MEANS_NAMES, STACKING_GROUPS, WEAPON_KINDS
from gm_screen.text.features.modifiers import BONUS_TYPES
from gm_screen.text.features.names import effect_name
from gm_screen.text.i18n import _, language
from gm_screen.text.skills import skill_name
from gm_screen.text.terms import attack_name, label, short_save_name, word

Options = list[tuple[str, Any]]


def _kept(make: Callable[[Edition], Options]) -> Callable[[Edition], Options]:
    """Keep a list that depends on the edition and the language alone, since each change asks for it."""
    lists: dict[tuple[str, str], Options] = {}

    def options(edition: Edition) -> Options:
        if (key := (edition.name, language())) not in lists:
            lists[key] = make(edition)
        return lists[key]

    return options


@_kept
def _damage_types(edition: Edition) -> Options:
    return [(label(each, edition), each) for each in words("damage").entries]


def damage_types(edition: Edition, none: str = "") -> Options:
    """List the types of damage, after `none` as the name of no type, if it is given."""
    return [*[(none, "")] * bool(none), *_damage_types(edition)]


@_kept
def conditions(edition: Edition) -> Options:
    return by_name((effect_name(each, edition), each) for each in edition.conditions)


@_kept
def tags(edition: Edition) -> Options:
    return by_name((effect_name(each, edition), each) for each in validation.TAGS)


def _merged(*lists: Options) -> Options:
    """Join lists of options, of which the first names a value that several hold."""
    names: dict[Any, str] = {}
    for text, value in (each for options in lists for each in options):
        names.setdefault(value, text)
    return [(text, value) for value, text in names.items()]


@_kept
def threats(edition: Edition) -> Options:
    """List what a creature can resist or save against."""
    return _merged(damage_types(edition), tags(edition), conditions(edition))


def abilities() -> Options:
    return [(label(each), each) for each in ABILITIES]


def saves(rules: Rules) -> Options:
    return [(short_save_name(each, rules), each) for each in rules.saves]


def _own_effects(draft: Draft) -> Options:
    """List the effects that the creature's features define, by their names."""
    names = []
    for feature in (each.value for each in features.all_features(draft)):
        effects = (each.effect for each in parts_of(feature) if isinstance(each, ApplyStep))
        names += [each.name or feature.name for each in effects if isinstance(each, Effect)]
    return [(attack_name(each, draft.edition), each) for each in names]


def borne(draft: Draft) -> Options:
    """List the names by which a condition can be meant."""
    return _merged(conditions(draft.edition), tags(draft.edition), _own_effects(draft))


def _weapons(draft: Draft) -> Options:
    """List the kinds of weapon, and then each weapon."""
    edition = draft.edition
    tags = {tag for weapon in edition.weapons.values() for tag in weapon.tags}
    kinds = [(_(text), id_) for id_, text in WEAPON_KINDS.items() if id_ in tags or "-" in id_]
    named = (*edition.weapons.items(), *words("natural-weapons").entries.items())
    return _merged(kinds, by_name((each.name(language()).lower(), id_) for id_, each in named))


def _own_features(draft: Draft) -> Options:
    return [(attack_name(each.name, draft.edition), each.id) for each in draft.view.actor.features]


def _switches(draft: Draft) -> Options:
    optional = {each.id for each in draft.view.actor.features if each.optional}
    own = [each for each in _own_features(draft) if each[1] in optional]
    return _merged([(label(each), each) for each in ("sneak", "opportunity")], own)


def qualities() -> Options:
    return [(label(each), each) for each in words("qualities").entries]


def of_test(test: Predicate, draft: Draft) -> Options:
    """List the values that a test takes; none if it takes a number."""
    edition = draft.edition
    match test.name:
        case "type" if test.subject:
            return by_name((word("types", each), each) for each in edition.types)
        case "type" | "suffered":
            return damage_types(edition)
        case "quality":
            return qualities()
        case "ability":
            return abilities()
        case "against":
            return threats(edition)
        case "has":
            return borne(draft)
        case "with":
            return _weapons(draft)
        case "on":
            return _switches(draft)
        case "armour":
            return [(_(text), id_) for id_, text in ARMOUR_WEIGHTS.items()]
        case "feature":
            picks = ((name_of(each, edition, language()), each) for each in edition.picks)
            return by_name(_merged(list(picks), _own_features(draft)))
        case "skill":
            return by_name((skill_name(each), each) for each in skills_of(edition))
        case "by":
            return [(_(MEANS_NAMES[each]), each) for each in MEANS]
        case "size":
            return [(word("sizes", each), each) for each in SIZES]
    return []


def of_field(field: Ref) -> Options:
    """List the values of a field whose type says only that it holds words; none if any text will do."""
    draft, part, edition = field.draft, field.parent.value, field.draft.edition
    match field.path[-1]:
        case "type" if isinstance(part, Modifier) and part.on is Selector.SCORE:
            return abilities()
        case "type" if isinstance(part, Modifier) and part.on is Selector.TAKEN:
            return threats(edition)
        case "type" if isinstance(part, Modifier) and part.on is Selector.QUALITY:
            return qualities()
        case "type":
            return damage_types(edition, _("of no type"))
        case "tags":
            return _merged(tags(edition), conditions(edition)) if isinstance(part, Feature) else tags(edition)
        case "also" | "implies":
            return conditions(edition)
        case "effects" | "suppresses":
            return borne(draft)
        case "bonus":
            return [
                (_("stacks with all"), ""),
                *by_name((_(text), id_) for id_, text in (BONUS_TYPES | STACKING_GROUPS).items()),
            ]
        case "attack":
            own = ((attack_name(each.name, edition), each.name) for each in draft.view.actor.attacks)
            return [(_("a spell attack"), ""), *own]
        case "feature":
            return [
                ("–", ""),
                *((attack_name(each.name, edition), each.name) for each in draft.view.actor.features),
            ]
        case "spell":
            return [("–", ""), *by_name((each.name(language()), id_) for id_, each in edition.spells.items())]
    return []
