"""All that a creature can do, with the figures that this table rolls: attacks, features, spells and uses."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import groupby

from gm_screen.domain.creature import DamagePart
from gm_screen.domain.features.model import KnownSpell
from gm_screen.domain.structs import replace
from gm_screen.printing.blocks import Block, Heading, Paragraph
from gm_screen.printing.boxes import Cell, tally
from gm_screen.printing.typesetting import bound
from gm_screen.rules.common import resources
from gm_screen.rules.common.routines import Routine
from gm_screen.services.combat import spell_menu
from gm_screen.services.creature_view import CreatureView
from gm_screen.srd.spells import Spell
from gm_screen.text import creatures
from gm_screen.text.breakdowns import stat_text
from gm_screen.text.features import describe, listing
from gm_screen.text.features.figures import Figures
from gm_screen.text.features.frame import resource_text
from gm_screen.text.features.phrases import joined
from gm_screen.text.features.steps import dc_text
from gm_screen.text.i18n import _, language
from gm_screen.text.numbers import signed
from gm_screen.text.render import Span, flat
from gm_screen.text.terms import attack_name, capital, label, short_save_name, title

_MOST_QUOTED = 4


def _extra_text(extra: DamagePart, figures: Figures) -> str:
    if extra.save is None:
        return figures.added_damage(str(extra.dice), extra.type)
    save = f"{short_save_name(extra.save.ability, figures.rules)} {dc_text(str(extra.save.dc))}"
    damage = figures.damage([(str(extra.dice), extra.type)])
    if extra.save.half:
        return _("{save}: {damage}, half on a save").format(save=save, damage=damage)
    return _("{save} or {failure}").format(save=save, failure=damage)


def _bonuses(view: CreatureView, blows: Iterable[tuple[int, int]]) -> str:
    return "/".join(signed(view.attacks[place][1].total + penalty) for place, penalty in blows)


def _is_simple(blows: Routine) -> bool:
    """Whether a full attack is all of one weapon and begins with that weapon's usual bonus."""
    return blows[0][1] == 0 and len({place for place, _penalty in blows}) == 1


def _sneak_text(view: CreatureView) -> str:
    if not (accuracy := view.actor.sneak_accuracy):
        return "+" + Figures(view.rules).added_damage(f"{view.actor.sneak_dice.total}d6", "")
    bonus, wider = accuracy
    return _("+{bonus} to hit, threat range +{wider}, no extra damage").format(bonus=bonus, wider=wider)


def _routine_text(view: CreatureView, blows: Routine) -> str:
    return ", ".join(
        f"{attack_name(view.attacks[place][0].name, view.rules.edition)} {_bonuses(view, its)}"
        for place, its in groupby(blows, key=lambda blow: blow[0])
    )


def attack_line(view: CreatureView, place: int) -> list[Span]:
    """Word an attack: the bonus of each blow of a full attack with it, and all of its damage."""
    attack, figures, edition = view.attacks[place][0], Figures(view.rules), view.rules.edition
    blows = view.actor.routine(place)
    bonuses = _bonuses(view, blows if _is_simple(blows) else [(place, 0)])
    if attack.pool:
        damage = figures.pool_of(attack.pool.total, [attack.damage_type])
    else:
        damage = figures.damage([(str(attack.damage), attack.damage_type)]) + creatures.critical_text(attack)
    added = (_extra_text(each, figures) for each in attack.extras if each.save is None)
    marks = [
        *[label("ranged")] * attack.ranged,
        *(label(each, edition) for each in sorted(attack.qualities)),
        *[f"{label('penetration')} {attack.penetration}"] * bool(attack.penetration),
    ]
    clauses = [
        " + ".join((damage, *added)),
        ", ".join(marks),
        *(_extra_text(each, figures) for each in attack.extras if each.save),
    ]
    name = Span(f"{attack_name(attack.name, edition)} {bonuses}: ", strong=True)
    return [name, Span("; ".join(filter(None, clauses)) + ".")]


def _attacks(view: CreatureView) -> list[Block]:
    blocks: list[Block] = [Heading(_("Attacks"))]
    for place, (attack, _bonus) in enumerate(view.attacks):
        riders = listing.rider_lines(attack, view)
        blocks.append(Paragraph(attack_line(view, place), keeps_next=bool(riders)))
        blocks += (Paragraph(line, indented=True) for line in riders)
    routines = dict.fromkeys(map(view.actor.routine, range(len(view.attacks))))
    told = [(title("routine"), _routine_text(view, each)) for each in routines if not _is_simple(each)]
    if view.actor.sneak_dice.total:
        told.append((_("Sneak attack"), _sneak_text(view)))
    if base := view.stats.get("base_attack"):
        told.append((title(base.key), stat_text(base)))
    return blocks + [Paragraph([Span(f"{name}: ", strong=True), Span(text)]) for name, text in told if text]


def spell_rate(view: CreatureView, known: KnownSpell, spell: Spell) -> str:
    """Word a spell's level or, for an innate one, how often it can be cast."""
    if known.innate:
        resource = resources.counter(view.actor, *spell.names)
        return resource_text(resource) if resource else _("at will")
    return _("level {n}").format(n=spell.level) if spell.level else _("cantrip")


def usual_slot(view: CreatureView, known: KnownSpell, spell: Spell) -> int:
    """The slot that a spell is cast from unless another is chosen; 0 where slots make no difference."""
    return resources.slot_for(view.actor, spell.level) if view.rules.higher_slots and not known.innate else 0


def _phrase(words: list[str], start: int, end: int) -> str:
    """Quote some words, with the rest of their clause if that is short."""
    ends = (at + 1 for at in range(end - 1, min(len(words), end + _MOST_QUOTED)) if words[at][-1:] in ").,;:")
    text = " ".join(words[start : next(ends, end)]).strip(".,;:") if start < end else ""
    return text if text.count("(") == text.count(")") else text.replace("(", "").replace(")", "")


def _changes(before: str, after: str) -> str:
    """Name the figures in which two wordings differ. Of several, each says which it replaces."""
    old, new = (bound(text).split(" ") for text in (before, after))
    pairs = dict.fromkeys(
        (_phrase(old, start, end), _phrase(new, first, last))
        for kind, start, end, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        if kind != "equal" and first < last
    )
    template = _("{new} instead of {old}") if len(pairs) > 1 else "{new}"
    return "; ".join(template.format(new=now, old=was) if was else now for was, now in pairs)


def spell_text(view: CreatureView, known: KnownSpell, spell: Spell) -> list[Span]:
    """Word a spell at its usual slot, with no word of higher ones."""
    told = describe(spell.feature, view, spell=spell, slot=usual_slot(view, known, spell))
    if flat(told).endswith(hint := " " + capital(_("more from a higher slot")) + "."):
        *told, last = told
        told.append(replace(last, text=last.text.removesuffix(hint.lstrip()).rstrip()))
    return told


def higher_slots(view: CreatureView, known: KnownSpell, spell: Spell) -> list[list[Span]]:
    """Say what changes with each higher slot that the caster has, or with any where none are counted."""
    slots, usual = spell_menu.choices(view.rules, view.actor, spell).slots, usual_slot(view, known, spell)
    counted = [slot for slot in slots if resources.slot_counter(view.actor, slot)]
    unchanged, by_change = flat(spell_text(view, known, spell)), dict[str, list[int]]()
    for slot in (each for each in counted or slots if each > usual):
        if change := _changes(unchanged, flat(describe(spell.feature, view, spell=spell, slot=slot))):
            by_change.setdefault(change, []).append(slot)
    return [
        [Span(_("Slot") + "\xa0" + ", ".join(map(str, levels)) + ":\xa0", strong=True), Span(f"{change}.")]
        for change, levels in by_change.items()
    ]


def spell_blocks(view: CreatureView, *, every_slot: bool = False) -> list[Block]:
    """Word its spells, by level. With `every_slot`, each also says what it does from higher slots."""
    groups: dict[str, list[Block]] = {}
    for known, spell in sorted(listing.known_spells(view), key=lambda pair: pair[0].innate):
        rate = spell_rate(view, known, spell) if spell.level or known.innate else _("cantrips")
        lines = groups.setdefault(_("Spells") + f" · {rate}", [])
        name = Span(f"{spell.name(language())}. ", strong=True)
        lines.append(Paragraph([name, *spell_text(view, known, spell)]))
        if every_slot and (higher := higher_slots(view, known, spell)):
            lines.append(Paragraph(joined(" ", higher), indented=True))
    return [block for heading, lines in groups.items() for block in (Heading(heading), *lines)]


def ability_blocks(view: CreatureView) -> list[Block]:
    """Word its attacks and features."""
    blocks = _attacks(view)
    for heading, lines in listing.sections(view):
        # That section only names the spells.
        if heading != _("Spells"):
            blocks += [Heading(heading), *map(Paragraph, lines)]
    return blocks


def use_tallies(view: CreatureView) -> list[list[Cell]]:
    """A box for each use of each counter, with those spent struck."""
    uses = [
        (attack_name(each.name, view.rules.edition), each.uses, each.uses - left)
        for each, left in view.counters
    ]
    if hands := view.stats.get("lay_on_hands"):
        uses.append((title(hands.key), hands.value, view.creature.state.hands_spent))
    return [tally(capital(name), count, spent) for name, count, spent in uses if count]
