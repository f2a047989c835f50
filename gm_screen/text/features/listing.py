"""All of a creature's features and spells, in the order of a stat block."""

from collections.abc import Iterable
from enum import StrEnum

from gm_screen.domain.creature import Resource
from gm_screen.domain.features.model import (
    LEGENDARY_ACTIONS,
    Activation,
    Feature,
    KnownSpell,
    SaveStep,
    Trigger,
    parts_of,
)
from gm_screen.domain.names import key
from gm_screen.rules.views import ResolvedAttack
from gm_screen.services.creature_view import CreatureView
from gm_screen.srd.spells import Spell
from gm_screen.text.features.describer import describe, feature_name
from gm_screen.text.features.frame import resource_text
from gm_screen.text.features.phrases import joined
from gm_screen.text.i18n import N_, _, language
from gm_screen.text.numbers import signed
from gm_screen.text.render import Span
from gm_screen.text.terms import attack_name, capital, title


class Kind(StrEnum):
    """The values are in the JSON of `show`."""

    RIDER = "rider"
    ACTION = "action"
    REACTION = "reaction"
    LEGENDARY = "legendary"
    TRAIT = "trait"


HEADINGS = {
    Kind.ACTION: N_("Actions"),
    Kind.REACTION: N_("Reactions"),
    Kind.LEGENDARY: N_("Legendary actions"),
    Kind.TRAIT: N_("Traits"),
}


def _kind(feature: Feature) -> Kind:
    if feature.activation is Activation.REACTION:
        return Kind.REACTION
    if feature.activation in (Activation.LEGENDARY, Activation.LAIR):
        return Kind.LEGENDARY
    return Kind.ACTION if feature.trigger is Trigger.USE else Kind.TRAIT


def features_by_kind(view: CreatureView) -> list[tuple[Kind, Feature]]:
    """List its attacks' features and then its own. Of one kind, those that bear on no fight come last."""
    riders = [(Kind.RIDER, each) for attack in view.actor.attacks for each in attack.features]
    own = [(_kind(each), each) for each in view.actor.features]
    return riders + sorted(own, key=lambda pair: (list(Kind).index(pair[0]), pair[1].minor))


def feature_line(feature: Feature, view: CreatureView) -> list[Span]:
    return [Span(f"{feature_name(feature, view.rules.edition)}. ", strong=True), *describe(feature, view)]


def rider_lines(attack: ResolvedAttack, view: CreatureView) -> list[list[Span]]:
    """Word an attack's own features, naming those that do not go by its name."""
    edition = view.rules.edition
    name = key(attack_name(attack.name, edition))
    has_save = any(each.save for each in attack.extras)
    # After another rider or a save, an unnamed rider opens with its limits, or it would read as their part.
    return [
        describe(each, view, limits_first=place > 0 or has_save)
        if key(feature_name(each, edition)) == name
        else feature_line(each, view)
        for place, each in enumerate(attack.features)
    ]


def _resource(view: CreatureView, names: Iterable[str]) -> Resource | None:
    keys = set(map(key, names))
    return next((each for each in view.actor.counters if key(each.name) in keys), None)


def known_spells(view: CreatureView) -> list[tuple[KnownSpell, Spell]]:
    """List those of its spells that the campaign has, by level."""
    spells = view.rules.edition.spells
    found = [(each, spells[each.spell]) for each in view.actor.sheet.spells if each.spell in spells]
    return sorted(found, key=lambda pair: (pair[1].level, pair[1].name(language())))


def spell_lines(view: CreatureView) -> list[list[Span]]:
    """Word a line for each spell level, and for each rate at which innate spells are cast."""
    groups: dict[str, list[str]] = {}
    stats = []
    for known, spell in sorted(known_spells(view), key=lambda pair: pair[0].innate):
        stats.append(view.rules.casting(view.actor, spell))
        if known.innate:
            resource = _resource(view, spell.names)
            heading = resource_text(resource) if resource else _("at will")
        else:
            heading = _("level {n}").format(n=spell.level) if spell.level else _("cantrips")
        dc = known.dc or stats[-1].dc.total
        asides = [_("slot {n}").format(n=known.slot)] * bool(known.slot)
        # Most casters have one DC for all their spells, which is said once.
        asides += [_("DC {dc}").format(dc=dc)] * (dc != stats[0].dc.total and _has_save(spell))
        groups.setdefault(heading, []).append(
            spell.name(language()) + f" ({', '.join(asides)})" * bool(asides)
        )
    if not stats:
        return []
    figures = (
        f"{title('spell_dc')} {stats[0].dc.total} · {title('spell_attack')} {signed(stats[0].attack.total)}"
    )
    lines = [
        [Span(f"{capital(name)}: ", strong=True), *joined(", ", names)] for name, names in groups.items()
    ]
    return [[Span(figures, "muted")], *lines]


def _has_save(spell: Spell) -> bool:
    return any(isinstance(each, SaveStep) for each in parts_of(spell.feature))


def other_counters(view: CreatureView) -> list[Resource]:
    """List the counters whose uses no feature, innate spell or heading tells."""
    told = {_resource(view, [feature.uses]) for _kind, feature in features_by_kind(view) if feature.uses}
    told |= {_resource(view, spell.names) for known, spell in known_spells(view) if known.innate}
    return [each for each in view.actor.counters if each not in told]


def sections(view: CreatureView) -> list[tuple[str, list[list[Span]]]]:
    """Word all that a creature has beside its attacks, under headings."""
    listed, told = features_by_kind(view), []
    legendary = _resource(view, [LEGENDARY_ACTIONS, attack_name(LEGENDARY_ACTIONS, view.rules.edition)])
    for kind, name in HEADINGS.items():
        heading = _(name)
        if kind is Kind.LEGENDARY and legendary:
            heading += f" · {legendary.uses}"
        told.append((heading, [feature_line(each, view) for of, each in listed if of is kind]))
    return [(heading, lines) for heading, lines in (*told, (_("Spells"), spell_lines(view))) if lines]
