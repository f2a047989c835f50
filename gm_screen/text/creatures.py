"""A creature in words."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from gm_screen.domain.calendar import Date
from gm_screen.domain.creature import Creature, Gear, Power
from gm_screen.domain.phrase import phrase
from gm_screen.reference.edition import Edition
from gm_screen.reference.words import Glossary
from gm_screen.rules import Rules
from gm_screen.rules.views import Health, Outlook, ReadyAttack, Suffering
from gm_screen.services.portrait import Portrait
from gm_screen.text.catalogue import _, language, ngettext
from gm_screen.text.dates import date_text
from gm_screen.text.defences import defences_told
from gm_screen.text.sentences import Span, say
from gm_screen.text.terms import (
    attack_name,
    capital,
    dice_text,
    label,
    number,
    short_save_name,
    short_title,
    signed,
    title,
    word,
)
from gm_screen.text.workings import days_count, dice_count, figure_text, sum_text


def _classes(creature: Creature, edition: Edition) -> str:
    names = edition.class_names.entries
    return " / ".join(
        f"{names[each.name].name(language()) if each.name in names else each.name} {each.level}"
        for each in creature.sheet.classes
    )


def _agreeing(size: str, noun: str) -> str:
    """A Polish adjective takes its noun's gender, which every type of creature shows by its ending."""
    if language() != "pl":
        return size
    if noun.endswith("a"):
        return re.sub("(y|(?<=k)i)?$", "", size, count=1) + "a"
    return size.removesuffix("y") + "e" if noun.endswith(("ę", "um")) else size


def kind(creature: Creature, edition: Edition) -> str:
    """`Ranger 5 / Rogue 2`, or `Large giant`."""
    size, noun = word("sizes", creature.sheet.size), word("types", creature.sheet.type)
    return _classes(creature, edition) or capital(f"{_agreeing(size, noun)} {noun}")


def gear_name(gear: Gear | None, glossary: Glossary) -> str:
    if gear is None:
        return ""
    return glossary.entries[gear.id].name(language()).lower() + (
        f" +{gear.enhancement}" if gear.enhancement else ""
    )


def description(portrait: Portrait) -> str:
    sheet, edition = portrait.body.sheet, portrait.rules.edition
    gear = (gear_name(sheet.armour, edition.armour_names), gear_name(sheet.shield, edition.shield_names))
    size = capital(word("sizes", sheet.size)) if sheet.classes else ""
    return " · ".join(filter(None, (size, kind(portrait.creature, edition), ", ".join(filter(None, gear)))))


def amount_text(amount: int, unit: str) -> str:
    if unit == "hp":
        return _("{n} HP").format(n=number(amount))
    return ngettext("{n} level", "{n} levels", amount).format(n=amount)


def health_text(health: Health) -> str:
    levels = ngettext("{n} of {most} level", "{n} of {most} levels", health.maximum)
    template = _("{n} of {most} HP") if health.unit == "hp" else levels
    text = template.format(n=number(health.now), most=health.maximum)
    return text + (" " + _("+{n} temporary").format(n=health.temporary) if health.temporary else "")


def suffering_title(suffering: Suffering) -> str:
    return title(suffering.id) + (f" · {say(suffering.detail)}" if suffering.detail else "")


def sufferings_told(sufferings: Iterable[Suffering]) -> list[list[Span]]:
    """A paragraph for each. Those with one effect, as a left and a right injury have, share theirs."""
    alike: dict[str, list[str]] = {}
    for each in sufferings:
        says_it_again = each.detail is not None and each.detail.code == "penalty"
        alike.setdefault(say(each.effect), []).append(
            title(each.id) if says_it_again else suffering_title(each)
        )
    told = []
    for effect, names in alike.items():
        heading = _("{names}, each").format(names=", ".join(names)) if len(names) > 1 else names[0]
        told.append([Span(f"{heading}. ", strong=True), Span(effect)])
    return told


def damage_text(attack: ReadyAttack, edition: Edition) -> str:
    text = dice_text(attack.damage)
    if attack.multiplier and (attack.threat, attack.multiplier) != (20, 2):
        text += f", {attack.threat}{'–20' * (attack.threat < 20)}/×{attack.multiplier}"
    for extra in attack.extras:
        text += f" + {dice_text(extra.dice)} {label(extra.type, edition)}".rstrip()
    return text


def attack_text(attack: ReadyAttack, bonus: int, edition: Edition) -> str:
    damage = damage_text(attack, edition)
    # With a comma, "+5, 4 dice" would read as a decimal.
    damage = f": {dice_count(attack.pool.total)} ({damage})" if attack.pool else f", {damage}"
    return f"{attack_name(attack.name, edition)} {signed(bonus)}{damage}"


def attack_working(attack: ReadyAttack) -> str:
    """Where its bonus and its pool come from, unless they are simply stated."""
    worked_out = [term.code for term in attack.bonus.terms] not in ([], ["attack-bonus"])
    return " · ".join(sum_text(each) for each in (attack.bonus if worked_out else None, attack.pool) if each)


def attacks_told(portrait: Portrait) -> list[list[Span]]:
    """A line for each attack as things stand, wounds and all, with its working."""
    told = []
    for attack, now in portrait.attacks:
        bonus = attack.bonus.plus(*(term for term in now.terms if term.code != "attack-bonus"))
        workings = []
        if any(term.code != "attack-bonus" for term in bonus.terms):
            workings.append(_("to hit: {working}").format(working=sum_text(bonus)))
        if attack.pool:
            workings.append(_("pool: {working}").format(working=sum_text(attack.pool)))
        line = [Span(attack_text(attack, now.total, portrait.rules.edition))]
        told.append(line + [Span(f" · {each}", "muted") for each in workings])
    return told


def obstacle_text(outlook: Outlook) -> str:
    return say(phrase(f"obstacle-{outlook.obstacle}"))


def outlook_text(outlook: Outlook, today: Date) -> str:
    if outlook.days is None:
        if outlook.best_days is None:
            return ""
        return _("At best {days}, with treatment").format(days=days_count(outlook.best_days))
    text = _("Well on {date}, in {days}").format(
        date=date_text(today.plus(outlook.days)), days=days_count(outlook.days)
    )
    if outlook.best_days is not None and outlook.best_days < outlook.days:
        text += "; " + _("on {date} if every check succeeds").format(
            date=date_text(today.plus(outlook.best_days))
        )
    return text


def names_text(portraits: Sequence[Portrait]) -> str:
    return ", ".join(each.name for each in portraits)


def wards_text(portrait: Portrait) -> str:
    return ". ".join(defences_told(portrait.body.sheet, portrait.rules.edition))


def _routine_text(portrait: Portrait) -> str:
    names = (attack_name(each, portrait.rules.edition) for each in portrait.body.sheet.routine)
    return ", ".join(f"{n} × {name}" if (n := len(list(same))) > 1 else name for name, same in groupby(names))


def traits_told(portrait: Portrait) -> list[list[Span]]:
    """Its saves, and whatever else the GM must keep in mind."""
    sheet, creature = portrait.body.sheet, portrait.creature
    saves = []
    for ability, key in portrait.rules.saves.items():
        name = capital(short_save_name(ability, portrait.rules))
        saves += [
            Span(f"{name}\xa0", "muted"),
            Span(figure_text(portrait.figures[key]), strong=True),
            Span("\u2002"),
        ]
    routine = _routine_text(portrait)
    marks = [*map(label, sheet.traits), *[label("defends_itself")] * creature.defends_itself]
    lines = (
        f"{title('routine')}: {routine}" if routine else "",
        *defences_told(sheet, portrait.rules.edition),
        capital(", ".join(marks)),
    )
    return [saves, *([Span(line)] for line in lines if line)]


def power_text(power: Power, rules: Rules) -> str:
    harm, save = power.harm, power.harm.save
    told = [f"{dice_text(harm.dice)} {label(harm.type, rules.edition)}".strip()]
    if save:
        name = short_save_name(save.ability, rules)
        told.append(f"{say(phrase('against-dc', dc=save.dc))} ({name})")
    return ", ".join(told)


def healer_text(healer: Portrait) -> str:
    return f"{healer.name} {signed(healer.body.medicine()[0].total)}"


def level_text(portrait: Portrait) -> str:
    body = portrait.body
    if body.level_due:
        return say(phrase("level-due", n=body.level + 1))
    needed = body.xp_for(body.level + 1)
    return "" if needed is None else _("Level {n} comes at {xp} XP.").format(n=body.level + 1, xp=needed)


def summary(portrait: Portrait) -> str:
    """One line."""
    figures = (f"{label(key)} {figure_text(portrait.figures[key])}" for key in portrait.rules.table_figures)
    sufferings = map(suffering_title, portrait.sufferings)
    return f"{portrait.name}: {', '.join((health_text(portrait.health), *figures, *sufferings))}"


def sheet_text(portrait: Portrait, today: Date) -> str:
    body, edition, outlook = portrait.body, portrait.rules.edition, portrait.outlook
    experience = _("{xp} XP").format(xp=portrait.creature.xp) + (
        ", " + _("level due") if body.level_due else ""
    )
    lines = [
        f"{portrait.name} · {description(portrait)} · {experience}",
        health_text(portrait.health),
        " · ".join(
            f"{short_title(key)} {figure_text(portrait.figures[key])}" for key in portrait.rules.panel_figures
        ),
        *(attack_text(attack, bonus.total, edition) for attack, bonus in portrait.attacks),
        *(f"{counter.name}: {left}/{counter.uses}" for counter, left in portrait.counters),
        *(f"{suffering_title(each)}: {say(each.effect)}" for each in portrait.sufferings),
    ]
    if body.unshaped().is_hurt and not body.is_dead:
        lines.append(obstacle_text(outlook) if outlook.obstacle else outlook_text(outlook, today))
    return "\n    ".join(lines)
