"""A creature's health boxes, figures and saves, as its card and its stat block both print them."""

import re
from collections.abc import Sequence

from gm_screen.domain.creature import Status
from gm_screen.printing.blocks import Block, Paragraph, Tiles, lead_in
from gm_screen.printing.boxes import Box, Cell, Label, Tag, box_worth, scale_note
from gm_screen.rules.views import StatusEntry
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.health_bands import HealthBand, death_save_tracks
from gm_screen.text import skills
from gm_screen.text.breakdowns import stat_text
from gm_screen.text.features.phrases import joined
from gm_screen.text.i18n import _
from gm_screen.text.numbers import number, signed
from gm_screen.text.render import Span, say
from gm_screen.text.terms import capital, label, short_save_name, short_title


def _is_wound(entry: StatusEntry) -> bool:
    return entry.id not in tuple(Status)


def tag_text(entry: StatusEntry) -> str:
    """Name a band of health briefly: by its penalty, if it has one."""
    return say(entry.detail) if entry.detail and _is_wound(entry) else label(entry.id)


def health_cells(bands: Sequence[HealthBand], now: int, most_boxes: int = 45) -> list[list[Cell]]:
    """Number a box for each point of health, and tag the thresholds. The first open box is its health."""
    worth = box_worth(bands[0].highest - bands[-1].highest, most_boxes)
    groups: list[list[Cell]] = []
    tagged = ""
    for band in bands:
        tag = tag_text(band.entry) if band.entry else ""
        if band.lowest is None:
            groups.append([Tag(f"{number(band.highest)}: {tag}")])
            break
        tops = [each for each in range(band.highest, band.lowest - 1, -1) if each % worth == 0]
        tops = list(dict.fromkeys((band.highest, *tops)))
        # A box is struck once all of its points are lost.
        ends = [*tops[1:], band.lowest - 1]
        boxes = [Box(now <= end, number(top)) for top, end in zip(tops, ends, strict=True)]
        if tag != tagged or not groups:
            groups.append([Tag(tag)] if tag else [])
        groups[-1] += boxes
        tagged = tag
    return groups + [[Label(scale_note(worth), strong=False)]] * (worth > 1)


def health_boxes(view: CreatureView, bands: Sequence[HealthBand], most_boxes: int = 45) -> list[list[Cell]]:
    """The health boxes, and after them those of the death saves that the creature would make."""
    groups = health_cells(bands, view.health.now, most_boxes)
    for track, name in zip(death_save_tracks(view), (_("successes"), _("failures")), strict=False):
        groups.append([Label(name, strong=False), *[Box()] * track.boxes])
    return groups


def wound_key(bands: Sequence[HealthBand]) -> list[Block]:
    """Say what each wound does whose tag does not say it."""
    told = [
        [Span(f"{'–'.join(map(number, dict.fromkeys((each.highest, each.lowest))))}:\xa0", strong=True),
         Span(say(each.entry.effect))]
        for each in bands
        if each.entry and each.lowest is not None and _is_wound(each.entry) and not each.entry.detail
    ]  # fmt: skip
    return [Paragraph(joined(" ", told), small=True)] if told else []


def stat_tiles(view: CreatureView) -> Tiles:
    # The health boxes end with the point of death.
    keys = [key for key in view.rules.card_stats if key != "dead_at"]
    figures = [(short_title(key), stat_text(view.stats[key])) for key in keys]
    return Tiles([*figures, (_("Init."), stat_text(view.stats["initiative"]))])


def listed(figures: Sequence[tuple[str, str]]) -> str:
    """List figures so that no line parts one from its name."""
    return ", ".join(f"{name} {value}".replace(" ", "\xa0") for name, value in figures)


def named_figures(lead: str, figures: Sequence[tuple[str, str]]) -> Paragraph:
    return lead_in(f"{lead}:", listed(figures))


def trained_skills(view: CreatureView) -> list[tuple[str, str]]:
    return [
        (capital(skills.skill_name(skill_id)), _("fails") if check.barred_by else signed(check.bonus.total))
        for skill_id, check in skills.trained(view).items()
    ]


def skill_penalties(view: CreatureView) -> list[Paragraph]:
    """Sum what all wounds, injuries and conditions do to each skill."""
    return [
        Paragraph([lead, Span(re.sub("(?<![,;]) ", "\xa0", sums.text))])
        for lead, sums in skills.hindrance_spans(view)
    ]


def guard_lines(view: CreatureView) -> list[Paragraph]:
    """Word its saves, and its AC against missiles where that differs."""
    saves = [
        (capital(short_save_name(ability, view.rules)), stat_text(view.stats[key]))
        for ability, key in view.rules.saves.items()
    ]
    lines = [named_figures(capital(label("saves")), saves)]
    if (ranged := view.stats.get("ac_ranged")) and ranged.value != view.stats["ac"].value:
        lines.append(lead_in(f"{short_title(ranged.key)}:", stat_text(ranged)))
    return lines
