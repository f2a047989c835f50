"""Words modifiers and flags."""

from collections.abc import Iterable, Sequence

from gm_screen.domain.features.amounts import Amount
from gm_screen.domain.features.modifiers import Flag, Mode, Modifier, Selector, When
from gm_screen.domain.features.predicates import parse
from gm_screen.srd.skills import skill_code
from gm_screen.text.features.figures import Figures, feet_text
from gm_screen.text.features.names import threat_names
from gm_screen.text.features.phrases import Phrase, all_of, fill, left_to_gm, phrase
from gm_screen.text.features.predicates import qualified
from gm_screen.text.i18n import N_, _, ngettext
from gm_screen.text.render import flat
from gm_screen.text.terms import label, short_save_name, word

FLAGS = {
    Flag.NO_ACTIONS: N_("takes no actions"),
    Flag.NO_REACTIONS: N_("takes no reactions"),
    Flag.NO_ATTACKS: N_("cannot attack"),
    Flag.NO_SPELLS: N_("cannot cast spells"),
    Flag.ONE_ACTION: N_("takes only one action a turn"),
    Flag.HELPLESS: N_("cannot defend itself"),
    Flag.DENIED_DEX: N_("loses its Dex bonus against attacks"),
    Flag.BLIND: N_("cannot see"),
    Flag.UNSEEN: N_("cannot be seen"),
    Flag.SEES_UNSEEN: N_("perceives the invisible"),
    Flag.EVASION: N_("takes no damage where a save to dodge would halve it"),
    Flag.IMPROVED_EVASION: N_("takes no damage where a save to dodge would halve it, and half on a failure"),
    Flag.UNCANNY_DODGE: N_("keeps its Dex bonus when caught unawares"),
    Flag.WEAPON_FINESSE: N_("may attack with Dex when its weapon is light"),
    Flag.MARTIAL_ARTS: N_("fights unarmed as a monk does"),
    Flag.MEDICINE_PROFICIENCY: N_("adds its proficiency to Medicine"),
    Flag.DEATH_SAVES: N_("makes death saves"),
    Flag.NO_VITALS: N_("has no vitals for a critical hit to find"),
    Flag.METAL_ON_SKIN: N_("metal touches the skin"),
    Flag.STOPS_MISSILES: N_("no harm from magic missile"),
    Flag.MAGIC_WEAPONS: N_("its attacks count as magic"),
    Flag.IGNORES_ARMOUR: N_("its attacks pass shields and armour"),
    Flag.NO_HEALING: N_("cannot be healed"),
    Flag.BEST_HEALING: N_("healing gives its most"),
    Flag.NO_WOUND_EFFECTS: N_("wounds do not hinder it"),
    Flag.REVIVES: N_("at no health it is only knocked out"),
    Flag.WHOLE_AFTER_REST: N_("any rest heals it fully"),
    Flag.FEROCITY: N_("fights on until it is dead"),
    Flag.TWO_WEAPONS: N_("is trained with a weapon in each hand"),
    Flag.LETHAL_FISTS: N_("its unarmed strikes are lethal"),
    Flag.ELUSIVE: N_("no attack has advantage against it while it can act"),
    Flag.CLEAVE: N_("a full attack repeats the first melee blow that fells a foe"),
    Flag.GREAT_CLEAVE: N_("a full attack repeats every melee blow that fells a foe"),
}

_STAT_KEYS = {Selector.GUARD: ("ac", "defence"), Selector.ARMOUR: ("armour_dice", "protection")}
_ON_ROLLS = {
    Mode.ADD: N_("{amount} to {rolls}"),
    Mode.ADVANTAGE: N_("advantage on {rolls}"),
    Mode.DISADVANTAGE: N_("disadvantage on {rolls}"),
    Mode.FAIL: N_("automatic failure of {rolls}"),
    Mode.MISS: N_("{n}% miss chance on {rolls}"),
}
_TAKEN = {
    Mode.MISS: N_("{n}% chance to ignore {what}"),
    Mode.RESIST: N_("resists {what}"),
    Mode.IMMUNE: N_("immune to {what}"),
    Mode.VULNERABLE: N_("vulnerable to {what}"),
    Mode.ABSORB: N_("healed by {what}"),
    Mode.REDUCE: N_("damage reduction {n} against {what}"),
    Mode.NONLETHAL: N_("takes {what} as nonlethal"),
}
_ONLY_FOR_STACKING = ("unarmoured", "aura", "proficiency")
_INCOMING = (Selector.GUARD, Selector.ARMOUR, Selector.SAVE, Selector.ATTACKED, Selector.TAKEN)


def _stat(selector: Selector, figures: Figures) -> str:
    """Find the rule set's own figure for a selector."""
    return next(key for key in _STAT_KEYS[selector] if key in figures.rules.panel_stats)


def _rolls(modifier: Modifier, figures: Figures) -> tuple[str, When]:
    """Name what a modifier changes, and return the tests that the name leaves unsaid."""
    on, when = modifier.on, modifier.when
    named = (each for each in when if parse(each).name == "skill" and not parse(each).negated)
    if on is Selector.CHECK and (test := next(named, "")):
        skills = flat(all_of(label(skill_code(each)) for each in parse(test).values))
        return _("{abilities} checks").format(abilities=skills), tuple(each for each in when if each != test)
    tests = (each for each in when if parse(each).name == "ability" and not parse(each).negated)
    if on in (Selector.SAVE, Selector.CHECK) and (test := next(tests, "")):
        is_save = on is Selector.SAVE
        names = (
            short_save_name(each, figures.rules) if is_save else label(each) for each in parse(test).values
        )
        template = _("{abilities} saves") if is_save else _("{abilities} checks")
        return template.format(abilities=flat(all_of(names))), tuple(each for each in when if each != test)
    if on is Selector.MEDICINE:
        return _("{abilities} checks").format(abilities=label("medicine", figures.edition)), when
    if on is Selector.SCORE:
        return label(modifier.type), when
    return word("modified", _stat(on, figures) if on in _STAT_KEYS else on), when


def _factor(modifier: Modifier) -> str:
    return "×" + str(modifier.value).replace("1/2", "½")


def _hit_points(amount: Amount, figures: Figures, *, rolled: bool = False) -> str:
    if (dice := figures.dice(amount)) is None:
        return _("{n} HP").format(n=f"({figures.plain(amount)})")
    pool = figures.pool(dice) if rolled else None
    return (
        figures.health(dice.modifier)
        if pool is None
        else ngettext("{n} die", "{n} dice", pool).format(n=pool)
    )


def _taken(modifier: Modifier, figures: Figures) -> str:
    if modifier.mode is Mode.ADD:
        by_weapon = "weapon" in modifier.when
        template = _("takes +{damage} on each weapon hit") if by_weapon else _("takes +{damage} on each hit")
        return template.format(damage=figures.added_damage(modifier.value, modifier.type))
    names = threat_names(modifier.type.split("|"), figures.edition)
    what = flat(all_of(names)) or _("all damage")
    amount = figures.plain(modifier.value) if modifier.value else ""
    if modifier.mode is Mode.REDUCE and not names:
        return f"{label('damage_reduction')} {amount}"
    text = _(_TAKEN[modifier.mode]).format(what=what, n=amount)
    return f"{text} {amount}" if amount and modifier.mode is Mode.RESIST and not figures.has_pools else text


def _alone(modifier: Modifier, figures: Figures) -> str:
    """Word a modifier that shares no phrase with others; nothing for one that does."""
    value = modifier.value
    match modifier.on, modifier.mode:
        case Selector.TAKEN, Mode.TIMES:
            return _("takes half the damage")
        case Selector.TAKEN, _:
            return _taken(modifier, figures)
        case Selector.DAMAGE, Mode.SET:
            # With no modifier of their own, the dice keep the attack's.
            is_whole = (dice := figures.dice(value)) is not None and dice.modifier
            template = _("deals {damage} instead") if is_whole else _("{damage} in place of the weapon's own")
            return template.format(damage=figures.added_damage(value, modifier.type))
        case Selector.DAMAGE, Mode.TIMES:
            return (
                _("no damage") if str(value) == "0" else _("damage {factor}").format(factor=_factor(modifier))
            )
        case Selector.DAMAGE, _ if modifier.type or _is_rolled(modifier, figures):
            damage = figures.added_damage(str(value).removeprefix("-"), modifier.type)
            return ("−" if str(value).startswith("-") else "+") + damage
        case Selector.ARMOUR, Mode.SET:
            name = label(_stat(Selector.ARMOUR, figures))
            return _("{armour}: {n}, if better than its own").format(armour=name, n=figures.plain(value))
        case Selector.SPEED, Mode.TIMES:
            return f"{label('speed')} {'0' if str(value) == '0' else _factor(modifier)}"
        case Selector.SPEED, _:
            return f"{label('speed')} {feet_text(figures.signed(value))}"
        case Selector.SCORE, Mode.SET:
            return _("{ability} becomes {n}").format(ability=label(modifier.type), n=figures.plain(value))
        case Selector.HEALTH, _:
            return _("+{amount} at full health").format(amount=_hit_points(value, figures))
        case Selector.HEALING_POOL, _:
            return _("heals by touch up to {amount} a day").format(
                amount=_hit_points(value, figures, rolled=True)
            )
        case Selector.THREAT, Mode.TIMES:
            return _("threat range {factor}").format(factor=_factor(modifier))
        case Selector.THREAT, _:
            return _("criticals on {n} more of the die's faces").format(n=figures.plain(value))
        case Selector.CRITICAL_DICE, _:
            return _("{n} more of the weapon's dice on a critical").format(n=figures.plain(value))
        case Selector.QUALITY, _:
            return _("attacks count as {quality}").format(quality=label(modifier.type))
        case Selector.ATTACKS, _:
            return _("{n} more in a full attack").format(n=figures.plain(value))
        case Selector.SNEAK_ATTACK, _:
            return _("sneak attack of {n}d6").format(n=figures.plain(value))
        case Selector.ARMOUR, _ if (
            figures.has_pools and (dice := figures.dice(value)) and dice.groups and dice.modifier
        ):
            return _("{amount} to {rolls}").format(
                amount=f"+{figures.pool(dice)}", rolls=word("modified", "armour_dice")
            )
        case Selector.SPELL_RESISTANCE, _:
            return _("spell resistance {n}").format(n=figures.plain(value))
        case Selector.TURN_RESISTANCE, _:
            return _("turn resistance {n}").format(n=figures.signed(value))
    return ""


def _is_rolled(modifier: Modifier, figures: Figures) -> bool:
    dice = figures.dice(modifier.value)
    return dice is not None and bool(dice.groups)


def _typed(text: Phrase, bonus: str) -> Phrase:
    return (
        fill("{text} ({bonus})", text=text, bonus=_(BONUS_TYPES.get(bonus, "")) or label(bonus))
        if bonus and bonus not in _ONLY_FOR_STACKING
        else text
    )


BONUS_TYPES = {
    "alchemical": N_("alchemical bonus"),
    "armour": N_("armour bonus"),
    "circumstance": N_("circumstance bonus"),
    "competence": N_("competence bonus"),
    "deflection": N_("deflection bonus"),
    "dodge": N_("dodge bonus"),
    "enhancement": N_("enhancement bonus"),
    "insight": N_("insight bonus"),
    "luck": N_("luck bonus"),
    "morale": N_("morale bonus"),
    "natural": N_("natural armour bonus"),
    "profane": N_("profane bonus"),
    "racial": N_("racial bonus"),
    "resistance": N_("resistance bonus"),
    "sacred": N_("sacred bonus"),
    "shield": N_("shield bonus"),
    "size": N_("size bonus"),
}


def modifier_clauses(modifiers: Sequence[Modifier], flags: Iterable[Flag], figures: Figures) -> list[Phrase]:
    """Word a clause for each. Modifiers that differ only in the roll that they change share one."""
    alike: dict[tuple[str, Mode, str, str, When, bool], list[str]] = {}
    for each in modifiers:
        text = _alone(each, figures)
        rolls, when = ("", each.when) if text else _rolls(each, figures)
        if (each.on, each.mode) == (Selector.TAKEN, Mode.ADD):
            when = tuple(test for test in when if test != "weapon")
        incoming = bool(when) and each.on in _INCOMING
        alike.setdefault((text, each.mode, str(each.value), each.bonus, when, incoming), []).append(rolls)
    told = []
    for (text, mode, value, bonus, when, incoming), names in alike.items():
        clause = phrase(text) or fill(
            _(_ON_ROLLS[mode]), amount=figures.signed(value), n=figures.plain(value), rolls=all_of(names)
        )
        clause = _typed(qualified(clause, when, figures, incoming=incoming), bonus)
        is_unplayed = mode is Mode.REDUCE and "damage_reduction" in figures.rules.unused_columns
        told.append(left_to_gm(clause) if is_unplayed else clause)
    return told + [phrase(_(FLAGS[each])) for each in flags]
