"""Poisons, diseases and curses on cards: those that a creature bears, and those of the deck."""

from functools import partial

from gm_screen.domain.conditions import Condition, Course
from gm_screen.domain.features.model import AfflictStep, Feature, SaveStep, parts_of
from gm_screen.domain.names import key
from gm_screen.printing import icons
from gm_screen.printing.blocks import Block, Heading, Paragraph, Picture, TitleBand
from gm_screen.printing.boxes import Boxes, Cell, tally
from gm_screen.printing.card_layout import GENEROUS_SIZES, CardContent
from gm_screen.printing.icons import Icon
from gm_screen.printing.strips import MM, PALE
from gm_screen.rules import Rules
from gm_screen.rules.common import afflictions
from gm_screen.services.afflictions import by_hand
from gm_screen.services.campaign import Campaign
from gm_screen.srd.afflictions import KINDS, catalogue, kind_of, steps_in
from gm_screen.text.afflictions import state
from gm_screen.text.i18n import _
from gm_screen.text.render import Span
from gm_screen.text.sorting import alphabetical
from gm_screen.text.terms import attack_name, capital, short_save_name

_ICONS = {"poison": Icon.POISON, "disease": Icon.DISEASE, "curse": Icon.CURSE}
_OPEN_ENDED_SAVES = 10
"""The boxes for saves that go on until it is cured."""


def _save_boxes(course: Course) -> Boxes:
    """A box for each save, each success that the cure needs, and each failure up to the last stage."""
    step = course.step
    groups: list[list[Cell]] = []
    if step.save and step.times:
        groups.append(tally(_("Saves rolled"), step.times, course.intervals))
    elif step.save:
        groups.append(tally(_("Saves rolled"), _OPEN_ENDED_SAVES))
    if step.save and step.cured_by:
        name = _("Successes running") if step.running and step.cured_by > 1 else _("Successes")
        groups.append(tally(name, step.cured_by, course.successes))
    if step.save and step.stages:
        groups.append(tally(_("Failures"), max(each.failures for each in step.stages), course.failures))
    return Boxes(groups)


def borne_blocks(condition: Condition, course: Course, rules: Rules) -> list[Block]:
    """Say where an affliction stands and what it does, with boxes for the saves still to come."""
    told = filter(None, (state.state_text(condition, rules), state.effect_text(condition, rules)))
    name, kind = state.name_text(condition, rules), state.kind_text(course.step.type)
    return [
        Heading(name if key(name) == key(kind) else f"{name} · {kind}"),
        Paragraph([Span(" ".join(told))], keeps_next=afflictions.has_saves(course)),
        *[_save_boxes(course)] * afflictions.has_saves(course),
    ]


def _deck_card(name: str, feature: Feature, owner: str, rules: Rules, rules_name: str) -> CardContent:
    kind, told = kind_of(feature), [Paragraph([Span(state.catalogue_text(feature, rules))])]
    saves = {
        (part.ability if isinstance(part, SaveStep) else part.save, part.dc)
        for part in parts_of(feature)
        if isinstance(part, SaveStep | AfflictStep) and part.dc
    }
    chief = []
    if len(saves := {(ability, dc) for ability, dc in saves if ability}) == 1:
        ability, dc = saves.pop()
        chief = [
            Paragraph([Span(_("DC {dc}").format(dc=dc), strong=True)], headline=True),
            Paragraph([Span(capital(short_save_name(ability, rules)))]),
        ]
    blocks: list[Block] = [
        Picture(
            partial(icons.draw, _ICONS[kind], PALE), (9 * MM, 15 * MM), 1, chief or told, runs_round=not chief
        ),
        *told * bool(chief),
        *(_save_boxes(Course(step)) for step in steps_in(feature)[:1]),
    ]
    subtitle = " · ".join(filter(None, (capital(state.kind_text(kind)), owner)))
    band = TitleBand(_ICONS[kind], capital(attack_name(name, rules.edition)), subtitle)
    return CardContent(band, blocks, rules_name, GENEROUS_SIZES)


def deck_cards(campaign: Campaign, rules_name: str) -> list[CardContent]:
    """A card for each affliction of the SRD's lists, and of the campaign's own creatures and spells."""
    listed = catalogue(campaign.rules.edition)
    found = [(name, feature, "") for name, feature in listed.items()]
    patterns = (group.pattern for each in campaign.state.encounters.values() for group in each.bands)
    own = by_hand.of_creatures(
        campaign, [*campaign.own_monsters(), *patterns, *campaign.state.creatures.values()]
    )
    known = list(own)
    if spells := {each.feature.name for each in campaign.rules.edition.own_spells.values()}:
        known += (
            each for each in by_hand.choices(campaign) if not each.owner and each.feature.name in spells
        )
    # The copies of a monster share one card.
    unlike = {(key(each.name), each.feature.steps): each for each in reversed(known)}
    found += ((each.name, each.feature, each.owner) for each in unlike.values())
    found.sort(
        key=lambda each: (
            KINDS.index(kind_of(each[1])),
            alphabetical(attack_name(each[0], campaign.rules.edition)),
        )
    )
    return [_deck_card(*each, campaign.rules, rules_name) for each in found]
