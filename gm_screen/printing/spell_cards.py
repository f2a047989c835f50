"""What a spell's card says, with its caster's own figures."""

import re
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gm_screen.domain.features.amounts import dice_of
from gm_screen.domain.features.model import AttackStep, DamageStep, KnownSpell, Targets, parts_of
from gm_screen.domain.structs import replace
from gm_screen.printing import icons
from gm_screen.printing.abilities import higher_slots, spell_rate, spell_text, usual_slot
from gm_screen.printing.blocks import Block, Heading, Paragraph, Picture, Tiles, TitleBand
from gm_screen.printing.boxes import Boxes, tally
from gm_screen.printing.card_layout import GENEROUS_SIZES, CardContent
from gm_screen.printing.icons import Icon
from gm_screen.printing.strips import INK, MM
from gm_screen.rules.common import resources
from gm_screen.services.combat import spell_menu
from gm_screen.services.creature_view import CreatureView
from gm_screen.srd.spells import Spell
from gm_screen.text.features import listing
from gm_screen.text.features.figures import Figures, feet_text
from gm_screen.text.features.phrases import joined
from gm_screen.text.features.simplify import at_slot
from gm_screen.text.i18n import _, language
from gm_screen.text.numbers import signed
from gm_screen.text.render import Span, flat
from gm_screen.text.terms import capital, title

_AREAS = {"cone": Icon.CONE, "line": Icon.LINE, "radius": Icon.RADIUS, "cube": Icon.CUBE, "wall": Icon.WALL}
_MOST_SLOT_LINES = 4
_TARGETS = {Targets.SELF: Icon.SELF, Targets.SEVERAL: Icon.SEVERAL}


def _draw_reach(icon: Icon, area: QRectF, painter: QPainter) -> None:
    icons.draw(icon, INK, area, painter, weight=0.8)


def _headline(view: CreatureView, spell: Spell, slot: int, description: str) -> str:
    """The spell's damage, where it deals one amount, once."""
    slot = max(slot, spell.level)
    parts = list(parts_of(at_slot(spell.feature, slot)))
    damage = {(each.amount, each.type) for each in parts if isinstance(each, DamageStep)}
    if len(damage) != 1 or any(isinstance(each, AttackStep) and each.count != 1 for each in parts):
        return ""
    scale = view.actor.scale(slot - spell.level, view.rules.casting(view.actor, spell).caster_level)
    text = Figures(view.rules, view.actor, scale).damage(list(damage))
    return text.partition(" (")[0] if text in description else ""


def _sentences(spans: Sequence[Span]) -> list[Paragraph]:
    """Give each sentence a paragraph of its own, unless it stands in brackets."""
    sentences: list[list[Span]] = [[]]
    for span in spans:
        for piece in re.split(r"(?<=\.) (?=[^a-ząćęłńóśźż])", span.text):
            so_far = flat(sentences[-1]).rstrip()
            if so_far.endswith(".") and so_far.count("(") <= so_far.count(")"):
                sentences.append([])
            elif so_far.endswith("."):
                piece = f" {piece.lstrip()}"
            sentences[-1].append(replace(span, text=piece if flat(sentences[-1]) else piece.lstrip()))
    return [Paragraph(each) for each in sentences if flat(each).strip()]


def _tiles(view: CreatureView, spell: Spell, slot: int) -> Tiles:
    feature, choices = spell.feature, spell_menu.choices(view.rules, view.actor, spell)
    attacks = (each for each in parts_of(feature) if isinstance(each, AttackStep) and not each.attack)
    bonuses = (view.rules.casting(view.actor, spell, ranged=each.ranged).attack.total for each in attacks)
    figures = [
        (_("Slot"), str(slot) * (slot > spell.level)),
        (_("Area") if feature.area else _("Range"), feet_text(feature.feet) * bool(feature.feet)),
        (_("Save DC"), "" if choices.dc is None else str(choices.dc)),
        (_("To hit"), next(map(signed, bonuses), "")),
        (title("caster_level"), "" if choices.caster_level is None else str(choices.caster_level)),
    ]
    return Tiles([(name, value) for name, value in figures if value])


def spell_card(view: CreatureView, known: KnownSpell, spell: Spell, rules_name: str) -> CardContent:
    actor, slot, told = view.actor, usual_slot(view, known, spell), spell_text(view, known, spell)
    paragraphs = _sentences(told)
    if headline := _headline(view, spell, slot or known.slot or 0, flat(told)):
        paragraphs.insert(0, Paragraph([Span(headline, strong=True)], headline=True))
    is_for_one = (
        spell.feature.most_targets and dice_of(spell.feature.most_targets, actor.scale()).modifier == 1
    )
    targets = Targets.ONE if is_for_one else spell.feature.targets
    reach = _AREAS.get(spell.feature.area) or _TARGETS.get(targets, Icon.ONE)
    blocks: list[Block] = [
        _tiles(view, spell, slot),
        Picture(partial(_draw_reach, reach), (8 * MM, 10 * MM), 1, paragraphs),
    ]
    if higher := higher_slots(view, known, spell):
        lines = higher if len(higher) <= _MOST_SLOT_LINES else [joined(" ", higher)]
        blocks += [Heading(_("From a higher slot")), *map(Paragraph, lines)]
    if known.innate and (uses := resources.counter(actor, *spell.names)):
        blocks.append(Boxes([tally(_("Uses"), uses.uses, uses.uses - resources.left(actor, uses))]))
    subtitle = f"{capital(spell_rate(view, known, spell))} · {view.name}"
    return CardContent(
        TitleBand(Icon.SPELL, spell.name(language()), subtitle), blocks, rules_name, GENEROUS_SIZES
    )


def spell_cards(view: CreatureView, rules_name: str) -> list[CardContent]:
    return [spell_card(view, known, spell, rules_name) for known, spell in listing.known_spells(view)]
