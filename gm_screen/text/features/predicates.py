"""Words the tests of a `when` list."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import permutations

from msgspec import Struct

from gm_screen.domain.creature import ABILITIES
from gm_screen.domain.features.predicates import Predicate, parse
from gm_screen.domain.structs import replace
from gm_screen.rules.features import picks
from gm_screen.srd.glossary import words
from gm_screen.srd.skills import skill_code
from gm_screen.text.features.figures import Figures
from gm_screen.text.features.names import effect_name, inflected, threat_names
from gm_screen.text.features.phrases import Phrase, all_of, any_of, fill, joined, none_of
from gm_screen.text.i18n import N_, _, language
from gm_screen.text.render import flat
from gm_screen.text.terms import label, word

# Each as said of what the owner does, and of what is done to it.
_MANNERS = {
    "melee": (N_("in melee"), N_("in melee")),
    "ranged": (N_("at range"), N_("against ranged attacks")),
    "weapon": (N_("with a weapon"), N_("against weapons")),
    "spell": (N_("with a spell"), N_("against spells")),
    "magic": (N_("with magic"), N_("against magic")),
    "critical": (N_("on a critical hit"), N_("on a critical hit")),
    "is-source": (N_("against the effect's source"), N_("from the effect's source")),
}

# Each as said of the owner, and of the other party.
_STATES = {
    "hurt": (N_("it is hurt"), N_("the target is hurt")),
    "bloodied": (N_("it is at half health or less"), N_("the target is at half health or less")),
    "down": (N_("it has no health left"), N_("the target has no health left")),
    "dead": (N_("it is dead"), N_("the target is dead")),
    "acts": (N_("it can act"), N_("the target can act")),
    "unready": (N_("it is surprised or yet to act"), N_("the target is surprised or yet to act")),
    "metal": (N_("it wears metal armour"), N_("the target wears metal armour")),
    "is-ally": (N_("it is an ally"), N_("the target is an ally")),
    "is-source": (N_("it is the effect's source"), ""),
    "held": (N_("the target holds it"), N_("it holds the target")),
    "type": (N_("it is one of the {what}"), N_("the target is one of the {what}")),
    "has": (N_("it is {what}"), N_("the target is {what}")),
    "bears": (N_("it is under {what}"), N_("the target is under {what}")),
    "suffered": (
        N_("it has taken {what} damage since its last turn"),
        N_("the target has taken {what} damage since its last turn"),
    ),
    "armour": (N_("it has {what}"), N_("the target has {what}")),
    "shield": (N_("it carries a shield"), N_("the target carries a shield")),
    "feature": (N_("it has {what}"), N_("the target has {what}")),
    "size": (N_("it is of {what}"), N_("the target is of {what}")),
    "figure": (N_("it has {what}"), N_("the target has {what}")),
}


class _Worded(Struct, frozen=True):
    text: str
    negated: bool
    is_clause: bool = True
    """It follows "if". The others qualify a verb, as "in melee" does."""


def _bound(predicate: Predicate, figure: str) -> str:
    return {"<=": _("at most {n}"), ">=": _("at least {n}"), "": "{n}"}[predicate.operator].format(n=figure)


def _types(predicate: Predicate, figures: Figures) -> Phrase:
    names = (inflected("types-plural", each, figures.edition) for each in predicate.values)
    return none_of(names) if predicate.negated else any_of(names)


def _pick_name(id_: str, figures: Figures) -> str:
    return picks.name_of(id_, figures.edition, language()) if id_ in figures.edition.picks else label(id_)


def _weapon(id_: str, figures: Figures) -> str:
    if id_ in words("wielding").entries:
        return word("wielding", id_)
    named = {**words("natural-weapons").entries, **words("claws").entries, **figures.edition.weapons}.get(id_)
    return _("the {weapon}").format(weapon=named.name(language()).lower() if named else id_)


def _of_a_creature(predicate: Predicate, figures: Figures) -> str:
    name, values, what = predicate.name, predicate.values, ""
    if name == "size":
        size = _("{size} size or smaller") if predicate.operator == "<=" else _("{size} size or larger")
        what = size.format(size=word("sizes", values[0]))
    elif name in ("hp", "hd", *ABILITIES):
        units = {"hp": _("{n} notional HP"), "hd": _("{n} HD")}
        figure = units[name].format(n=values[0]) if name in units else f"{values[0]} {label(name)}"
        name, what = "figure", _bound(predicate, figure)
    elif name == "cr":
        name, what = "figure", _bound(predicate, _("challenge {n}").format(n=values[0]))
    elif name == "armour":
        what = flat(any_of(word("armour-worn", each) for each in values))
    elif name == "feature":
        what = flat(any_of(_pick_name(each, figures) for each in values))
    elif name == "type":
        what = flat(any_of(inflected("types-plural", each, figures.edition) for each in values))
    elif name == "suffered":
        # Only Polish inflects them; English keeps the edition's own words.
        named = partial(inflected, "damage-dealt") if language() == "pl" else label
        what = flat(any_of(named(each, figures.edition) for each in values))
    elif values:
        what = flat(any_of(effect_name(each, figures.edition) for each in values))
        # Only the SRD's conditions are adjectives, and its levels of exhaustion are not.
        is_state = all(each in figures.edition.srd_conditions and not each[-1].isdigit() for each in values)
        name = "bears" if name == "has" and not is_state else name
    return _(_STATES[name][predicate.subject == "target"]).format(what=what)


def _of_the_event(predicate: Predicate, figures: Figures) -> str:
    values, edition = predicate.values, figures.edition
    match predicate.name:
        case "type":
            return _("the damage is {types}").format(types=flat(any_of(label(t, edition) for t in values)))
        case "quality":
            kinds = any_of(inflected("weapon-is", each, edition) for each in values)
            return _("the weapon is {kinds}").format(kinds=flat(kinds))
        case "ability":
            return _("the roll uses {ability}").format(ability=flat(any_of(map(label, values))))
        case "skilled":
            return _("the roll uses a skill")
        case "skill":
            skills = any_of(label(skill_code(each)) for each in values)
            return _("the roll uses {ability}").format(ability=flat(skills))
        case "by":
            return _("the check is made {how}").format(
                how=flat(any_of(label(f"by-{each}") for each in values))
            )
        case "on":
            return _("{switch} is switched on").format(
                switch=flat(any_of(_pick_name(each, figures) for each in values))
            )
        case "lost":
            return _("the blow takes {amount}").format(
                amount=_bound(predicate, figures.health(int(values[0])))
            )
        case "slot":
            return _("the slot's level is {amount}").format(amount=_bound(predicate, values[0]))
    return _("the blow wounds")


def _worded(predicate: Predicate, figures: Figures, incoming: bool) -> _Worded:
    if predicate.name in _MANNERS and predicate.subject != "self":
        manner = _(_MANNERS[predicate.name][incoming])
    elif predicate.name == "with":
        manner = _("with {weapons}").format(
            weapons=flat(any_of(_weapon(each, figures) for each in predicate.values))
        )
    elif predicate.name == "against":
        threats = any_of(threat_names(predicate.values, figures.edition))
        manner = _("against {threats}").format(threats=flat(threats))
    elif (predicate.subject, predicate.name) == ("target", "type"):
        template = _("when facing {creatures}") if incoming else _("against {creatures}")
        manner = template.format(creatures=flat(_types(predicate, figures)))
    else:
        wording = _of_a_creature if predicate.subject else _of_the_event
        return _Worded(wording(predicate, figures), predicate.negated)
    return _Worded(manner, predicate.negated, is_clause=False)


def _with_ranges(tests: list[Predicate]) -> list[Predicate]:
    """Make one test of the least and the most of one figure."""
    for low, high in permutations(tests, 2):
        is_pair = low.operator == ">=" and replace(low, operator="<=", values=high.values) == high
        if is_pair and low.name in ("hp", "hd", *ABILITIES) and not low.negated:
            both = replace(low, operator="", values=(f"{low.values[0]}–{high.values[0]}",))
            return [both if each is low else each for each in tests if each is not high]
    return tests


def _sorted(tests: Iterable[Predicate], figures: Figures, incoming: bool) -> tuple[Phrase, ...]:
    """Word the manners that must hold, the clauses that must, and those of each that must not."""
    # With another manner, these read as its adverbs: "against weapons at range".
    ordered = sorted(_with_ranges(list(tests)), key=lambda each: each.name in ("melee", "ranged"))
    has_means = any(each.name in ("weapon", "spell") and not each.negated for each in ordered)
    worded = [
        _worded(each, figures, incoming and not (has_means and each.name == "ranged")) for each in ordered
    ]

    def texts(negated: bool, is_clause: bool) -> list[str]:
        return [each.text for each in worded if (each.negated, each.is_clause) == (negated, is_clause)]

    return (
        joined(" ", texts(False, False)),
        all_of(texts(False, True)),
        none_of(texts(True, False)),
        any_of(texts(True, True)),
    )


def qualified(text: Phrase, when: Iterable[str], figures: Figures, *, incoming: bool = False) -> Phrase:
    """Add its tests to a step or a modifier. `incoming` is for what is done to the owner."""
    manner, clause, not_manner, not_clause = _sorted(map(parse, when), figures, incoming)
    text = joined(" ", (text, manner))
    for template, test in (
        (_("{what} if {test}"), clause),
        (_("{what}, but not {test}"), not_manner),
        (_("{what} unless {test}"), not_clause),
    ):
        text = fill(template, what=text, test=test) if test else text
    return text


def _apart(when: Iterable[str]) -> tuple[list[Predicate], list[Predicate]]:
    """Part the tests of the target's type from the others."""
    tests = [parse(each) for each in when]
    types = [each for each in tests if (each.subject, each.name) == ("target", "type")]
    return types, [each for each in tests if each not in types]


def _filled(templates: Sequence[str], tests: Sequence[Phrase]) -> list[Phrase]:
    return [fill(template, test=test) for template, test in zip(templates, tests, strict=True) if test]


def proviso(when: Iterable[str], figures: Figures, *, incoming: bool = False) -> Phrase:
    """Word tests that stand ahead of their steps: `for undead, if the blow wounds`."""
    types, others = _apart(when)
    told = []
    for each in types:
        names = all_of(inflected("types-plural", kind, figures.edition) for kind in each.values)
        template = _("except for {creatures}") if each.negated else _("for {creatures}")
        told.append(fill(template, creatures=names))
    templates = ("{test}", _("if {test}"), _("except {test}"), _("unless {test}"))
    return joined(", ", told + _filled(templates, _sorted(others, figures, incoming)))


def limit_clauses(when: Iterable[str], figures: Figures, *, incoming: bool = False) -> list[Phrase]:
    """Word a feature's own tests as clauses that stand alone: `not undead`, `only in melee`."""
    types, others = _apart(when)
    told = [
        fill(_("not {creatures}") if each.negated else _("only {creatures}"), creatures=_types(each, figures))
        for each in types
    ]
    templates = (_("only {test}"), _("only if {test}"), _("not {test}"), _("not if {test}"))
    return told + _filled(templates, _sorted(others, figures, incoming))
