"""A prepared encounter on paper: the order of the fight, and a stat block with boxes for every monster."""

from collections.abc import Sequence

from gm_screen.domain.creature import ABILITIES, PARTY, Creature, Status
from gm_screen.domain.encounter import Encounter, EncounterGroup
from gm_screen.domain.features.model import ApplyStep, Effect, parts_of
from gm_screen.domain.features.modifiers import Mode
from gm_screen.domain.structs import replace
from gm_screen.printing import figures
from gm_screen.printing.abilities import ability_blocks, spell_blocks, use_tallies
from gm_screen.printing.blocks import Block, Heading, Paragraph, Rule, TitleBand, lead_in, strips_of
from gm_screen.printing.boxes import Blank, Box, Boxes, Cell, Label, box_worth, track_tally
from gm_screen.printing.icons import Icon
from gm_screen.printing.page import PrintedPage
from gm_screen.printing.sheets import Sheets
from gm_screen.printing.strips import MM, kept_together
from gm_screen.printing.typesetting import NORMAL
from gm_screen.services import queries
from gm_screen.services.campaign import Campaign
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.health_bands import health_bands
from gm_screen.text import creatures
from gm_screen.text.breakdowns import stat_text
from gm_screen.text.features import listing
from gm_screen.text.i18n import _
from gm_screen.text.numbers import number, signed
from gm_screen.text.render import Span, say
from gm_screen.text.sorting import alphabetical
from gm_screen.text.terms import short_title, title

_ROUNDS = 15
_MOST_BOXES = 130
"""For one monster's health. Only the very largest have more than a point to a box."""

Section = list[Block]
"""Blocks that a title band opens."""


def _arrival(group: EncounterGroup) -> str:
    late = _("arrives in round {n}").format(n=group.round) if group.round > 1 else ""
    return ", ".join(filter(None, (late, _("hidden") * group.hidden)))


def _notes(notes: str) -> list[Block]:
    lines = [Paragraph([Span(line)]) for line in notes.splitlines() if line.strip()]
    return [Heading(_("Notes")), *lines] if lines else []


def _copies(encounter: Encounter) -> list[tuple[EncounterGroup, list[str]]]:
    """Name each group's monsters. Those of one name are numbered through the whole encounter."""
    groups, named = sorted(encounter.bands, key=lambda each: each.round), []
    for place, group in enumerate(groups):
        name = group.pattern.name
        before, alike = (
            sum(each.count for each in some if each.pattern.name == name) for some in (groups[:place], groups)
        )
        named.append((group, [f"{name} {before + n + 1}" if alike > 1 else name for n in range(group.count)]))
    return named


def _place_in_order(view: CreatureView, name: str, remark: str) -> Boxes:
    bonus = stat_text(view.stats["initiative"])
    return Boxes(
        [[Blank(9), Label(f"{name} ({bonus})"), *[Label(remark, strong=False)] * bool(remark)]], runs_on=True
    )


def _order(campaign: Campaign, encounter: Encounter) -> Section:
    count = sum(group.count for group in encounter.bands)
    blocks: Section = [TitleBand(Icon.ABILITIES, encounter.name, _("Monsters: {n}").format(n=count))]
    if encounter.surprised:
        surprise = (
            _("The party is surprised.") if encounter.surprised == PARTY else _("The foes are surprised.")
        )
        blocks.append(Paragraph([Span(surprise, strong=True)]))
    blocks += _notes(encounter.notes)
    blocks += [
        Boxes([[Label(_("Round")), *(Box(text=number(n + 1)) for n in range(_ROUNDS))]]),
        Heading(title("initiative")),
    ]
    for view in (each for each in queries.party(campaign) if each.creature.present):
        guards = (f"{short_title(key)} {stat_text(view.stats[key])}" for key in campaign.rules.table_stats)
        blocks.append(_place_in_order(view, view.name, ", ".join(guards)))
    for group, names in _copies(encounter):
        view = CreatureView(group.pattern, campaign.rules)
        shared = [f"{names[0]}–{names[-1].rpartition(' ')[2]}"] if encounter.together and names[1:] else names
        blocks += (_place_in_order(view, name, _arrival(group)) for name in shared)
    return blocks


def _scores(view: CreatureView) -> Paragraph:
    scores = view.actor.sheet.abilities
    listed = [
        (
            title(each),
            "–" if scores[each] is None else f"{scores[each]} ({signed(view.actor.ability(each).value)})",
        )
        for each in ABILITIES
    ]
    return figures.named_figures(_("Scores"), listed)


def _stat_block(view: CreatureView, copies: Sequence[str]) -> Section:
    bands, challenge = health_bands(view), view.creature.sheet.original.get("challenge")
    facts = [creatures.description(view), creatures.amount_text(view.health.maximum, view.health.unit)]
    facts += [_("CR") + f" {challenge}"] * bool(challenge)
    blocks: Section = [
        TitleBand(Icon.MONSTER, view.name + f" × {len(copies)}" * (len(copies) > 1), " · ".join(facts)),
        figures.stat_tiles(view),
        _scores(view),
        *figures.guard_lines(view),
        *([figures.named_figures(_("Skills"), skills)] if (skills := figures.trained_skills(view)) else []),
        *map(Paragraph, creatures.defence_spans(view)),
        Heading(title("health")),
    ]
    health = figures.health_boxes(view, bands, _MOST_BOXES)
    tallies = [*map(track_tally, view.tracks), *use_tallies(view)]
    # What regenerates takes most damage as nonlethal, which is counted upwards.
    if any(held.mode is Mode.NONLETHAL for each in view.actor.features for held in each.modifiers):
        tallies.append([Label(title("nonlethal")), Blank(45)])
    if box_worth(bands[0].highest - bands[-1].highest, _MOST_BOXES) > 1:
        tallies.append([Label(title("health")), Blank(60)])
    for place, name in enumerate(copies):
        named: list[list[Cell]] = [[Label(name)]] if name != view.name else []
        blocks += [
            *[Rule()] * bool(place and tallies),
            Boxes([*named, *health], runs_on=True),
            Boxes(tallies),
        ]
    blocks += [*figures.wound_key(bands), *ability_blocks(view), *_notes(view.creature.notes)]
    return blocks + spell_blocks(view, every_slot=True)


def _conditions_given(view: CreatureView) -> set[str]:
    features = [each for _kind, each in listing.features_by_kind(view)]
    features += [spell.feature for _known, spell in listing.known_spells(view)]
    given = set[str]()
    for part in (part for feature in features for part in parts_of(feature)):
        if isinstance(part, ApplyStep):
            given.update(part.also, [part.effect] if isinstance(part.effect, str) else ())
        elif isinstance(part, Effect):
            given.update(part.implies)
    return given


def _key(campaign: Campaign, monsters: Sequence[CreatureView]) -> list[Block]:
    """Say what the tags among the health boxes mean, and what the conditions do that these monsters give."""
    entries = (band.entry for view in monsters for band in health_bands(view))
    # Each stat block explains the wounds that have no penalty to show, and says where death comes.
    wounds = {each.id: each for each in entries if each and (each.detail or each.id == Status.DISABLED)}
    given = set[str]().union(*map(_conditions_given, monsters)) & campaign.rules.edition.srd_conditions.keys()
    anyone = CreatureView(Creature(""), campaign.rules)
    conditions = [each for each in queries.afflictions(campaign, anyone) if each.id in given]
    lines = [
        lead_in(f"{title(each.id)}.", say(each.effect))
        for each in (*wounds.values(), *sorted(conditions, key=lambda each: alphabetical(title(each.id))))
    ]
    return [Heading(_("Wounds and conditions in this fight")), *lines] if lines else []


def encounter_sections(campaign: Campaign, encounter: Encounter) -> list[Section]:
    kinds: list[tuple[Creature, list[str]]] = []
    for group, names in _copies(encounter):
        if same := next((each for each in kinds if each[0] == group.pattern), None):
            same[1].extend(names)
        else:
            kinds.append((group.pattern, list(names)))
    monsters = [(CreatureView(pattern, campaign.rules), names) for pattern, names in kinds]
    order = _order(campaign, encounter) + _key(campaign, [view for view, _names in monsters])
    return [order, *(_stat_block(view, names) for view, names in monsters)]


def encounter_pages(campaign: Campaign, encounter: Encounter, paper: str, subtitle: str) -> list[PrintedPage]:
    sheets = Sheets(paper, encounter.name, subtitle, across=2, landscape=False)
    for section in encounter_sections(campaign, encounter):
        band = section[0]
        assert isinstance(band, TitleBand)
        again = replace(band, subtitle=_("continued"), is_continued=True).strips(sheets.width, NORMAL)
        strips = kept_together(strips_of(section, sheets.width, NORMAL), sheets.height / 4)
        sheets.add(strips, 5 * MM, again, anywhere=True)
    return sheets.pages()
