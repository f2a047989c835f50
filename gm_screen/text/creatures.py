"""A creature in words."""

import re
from collections.abc import Iterable, Sequence

from gm_screen.domain.breakdown import Breakdown
from gm_screen.domain.calendar import Date
from gm_screen.domain.creature import Creature, Gear
from gm_screen.domain.features.modifiers import Selector
from gm_screen.domain.messages import message
from gm_screen.rules.views import Health, RecoveryEstimate, ResolvedAttack, StatusEntry
from gm_screen.services.creature_view import CreatureView
from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import Glossary
from gm_screen.text import skills
from gm_screen.text.breakdowns import days_count, dice_count, stat_text, sum_text
from gm_screen.text.dates import date_text
from gm_screen.text.defences import defence_lines
from gm_screen.text.features import listing
from gm_screen.text.features.phrases import all_of
from gm_screen.text.features.steps import series
from gm_screen.text.i18n import _, language, ngettext
from gm_screen.text.numbers import dice_text, number, signed
from gm_screen.text.render import Span, flat, say
from gm_screen.text.terms import attack_name, capital, label, short_save_name, short_title, title, word


def _classes(creature: Creature, edition: Edition) -> str:
    names = edition.class_names.entries
    return " / ".join(
        f"{names[each.name].name(language()) if each.name in names else each.name} {each.level}"
        for each in creature.sheet.classes
    )


def _agreeing(size: str, noun: str) -> str:
    """Give a Polish adjective its noun's gender, which every type of creature shows by its ending."""
    if language() != "pl":
        return size
    if noun.endswith("a"):
        return re.sub("(y|(?<=k)i)?$", "", size, count=1) + "a"
    return size.removesuffix("y") + "e" if noun.endswith(("ę", "um")) else size


def kind(creature: Creature, edition: Edition) -> str:
    """Name a creature's kind: `Ranger 5 / Rogue 2`, or `Large giant`."""
    size, noun = word("sizes", creature.sheet.size), word("types", creature.sheet.type)
    return _classes(creature, edition) or capital(f"{_agreeing(size, noun)} {noun}")


def gear_name(gear: Gear | None, glossary: Glossary) -> str:
    if gear is None:
        return ""
    return glossary.entries[gear.id].name(language()).lower() + (
        f" +{gear.enhancement}" if gear.enhancement else ""
    )


def description(view: CreatureView) -> str:
    sheet, edition = view.actor.sheet, view.rules.edition
    gear = (gear_name(sheet.armour, edition.armour_names), gear_name(sheet.shield, edition.shield_names))
    size = capital(word("sizes", sheet.size)) if sheet.classes else ""
    return " · ".join(filter(None, (size, kind(view.creature, edition), ", ".join(filter(None, gear)))))


def amount_text(amount: int, unit: str) -> str:
    if unit == "hp":
        return _("{n} HP").format(n=number(amount))
    return ngettext("{n} level", "{n} levels", amount).format(n=amount)


def health_text(health: Health) -> str:
    levels = ngettext("{n} of {most} level", "{n} of {most} levels", health.maximum)
    template = _("{n} of {most} HP") if health.unit == "hp" else levels
    text = template.format(n=number(health.now), most=health.maximum)
    return text + (" " + _("+{n} temporary").format(n=health.temporary) if health.temporary else "")


def status_title(status_entry: StatusEntry) -> str:
    return title(status_entry.id) + (f" · {say(status_entry.detail)}" if status_entry.detail else "")


def status_spans(status_entries: Iterable[StatusEntry]) -> list[list[Span]]:
    """Word a paragraph for each status. Those with one effect, as a left and a right injury, share one."""
    alike: dict[str, list[str]] = {}
    for each in status_entries:
        says_it_again = each.detail is not None and each.detail.code == "penalty"
        alike.setdefault(say(each.effect), []).append(title(each.id) if says_it_again else status_title(each))
    told = []
    for effect, names in alike.items():
        heading = _("{names}, each").format(names=", ".join(names)) if len(names) > 1 else names[0]
        told.append([Span(f"{heading}. ", strong=True), Span(effect)])
    return told


def in_all_spans(view: CreatureView) -> list[list[Span]]:
    """Sum up what several wounds and conditions do to attacks, saves and checks."""
    alike: dict[str, list[str]] = {}
    for selector in (Selector.ATTACK, Selector.SAVE, Selector.CHECK) if len(view.status_entries) > 1 else ():
        terms, edge = view.actor.roll_modifiers(selector)
        total, rolls = Breakdown.of(*terms).total, word("modified", selector)
        edged = {1: _("advantage on {rolls}"), -1: _("disadvantage on {rolls}"), 0: ""}[edge.sign]
        for template in filter(
            None, (_("{amount} to {rolls}").replace("{amount}", signed(total)) * bool(total), edged)
        ):
            alike.setdefault(template, []).append(rolls)
    told = "; ".join(template.format(rolls=flat(all_of(rolls))) for template, rolls in alike.items())
    return [[Span(_("In all:") + " ", strong=True), Span(f"{told}.", "harm")]] * bool(told)


def summoned_text(summoner: str) -> str:
    return _("summoned by {who}").format(who=summoner)


def critical_text(attack: ResolvedAttack) -> str:
    """Word an unusual threat range or multiplier, to follow the damage."""
    is_unusual = bool(attack.multiplier) and (attack.threat, attack.multiplier) != (20, 2)
    return f", {attack.threat}{'–20' * (attack.threat < 20)}/×{attack.multiplier}" * is_unusual


def damage_text(attack: ResolvedAttack, edition: Edition) -> str:
    text = dice_text(attack.damage) + critical_text(attack)
    for extra in attack.extras:
        text += f" + {dice_text(extra.dice)} {label(extra.type, edition)}".rstrip()
    return text


def attack_text(attack: ResolvedAttack, bonus: int, edition: Edition) -> str:
    if attack.dice.highest <= 0 and not attack.extras:
        return f"{attack_name(attack.name, edition)} {signed(bonus)}"
    damage = damage_text(attack, edition)
    # With a comma, "+5, 4 dice" would read as a decimal.
    damage = f": {dice_count(attack.pool.total)} ({damage})" if attack.pool else f", {damage}"
    return f"{attack_name(attack.name, edition)} {signed(bonus)}{damage}"


def attack_breakdown(attack: ResolvedAttack) -> str:
    """Explain an attack's bonus and pool, unless they are simply stated."""
    memoized = [term.code for term in attack.bonus.terms] not in ([], ["attack-bonus"])
    return " · ".join(sum_text(each) for each in (attack.bonus if memoized else None, attack.pool) if each)


def attack_lines(view: CreatureView) -> list[list[Span]]:
    """Word a line for each attack as things stand, wounds and all, with its breakdown."""
    told = []
    for attack, now in view.attacks:
        bonus = attack.bonus.plus(*(term for term in now.terms if term.code != "attack-bonus"))
        workings = []
        if any(term.code != "attack-bonus" for term in bonus.terms):
            workings.append(_("to hit: {working}").format(working=sum_text(bonus)))
        if attack.pool:
            workings.append(_("pool: {working}").format(working=sum_text(attack.pool)))
        line = [Span(attack_text(attack, now.total, view.rules.edition))]
        told.append(line + [Span(f" · {each}", "muted") for each in workings])
    return told


def obstacle_text(recovery_estimate: RecoveryEstimate) -> str:
    return say(message(f"obstacle-{recovery_estimate.obstacle}"))


def estimate_text(recovery_estimate: RecoveryEstimate, today: Date) -> str:
    if recovery_estimate.days is None:
        if recovery_estimate.best_days is None:
            return ""
        return _("At best {days}, with treatment").format(days=days_count(recovery_estimate.best_days))
    text = _("Well on {date}, in {days}").format(
        date=date_text(today.plus(recovery_estimate.days)), days=days_count(recovery_estimate.days)
    )
    if recovery_estimate.best_days is not None and recovery_estimate.best_days < recovery_estimate.days:
        text += "; " + _("on {date} if every check succeeds").format(
            date=date_text(today.plus(recovery_estimate.best_days))
        )
    return text


def names_text(views: Sequence[CreatureView]) -> str:
    return ", ".join(each.name for each in views)


def wards_text(view: CreatureView) -> str:
    return ". ".join(defence_lines(view.actor.sheet, view.rules.edition))


def save_spans(view: CreatureView) -> list[Span]:
    saves = []
    for ability, key in view.rules.saves.items():
        name = capital(short_save_name(ability, view.rules))
        saves += [
            Span(f"{name}\xa0", "muted"),
            Span(stat_text(view.stats[key]), strong=True),
            Span("\u2002"),
        ]
    return saves


def sheet_lines(view: CreatureView) -> list[list[Span]]:
    """Word a creature's full attack and its defences."""
    routine = series(view.actor.sheet.routine, view.rules.edition)
    lines = (
        f"{title('routine')}: {routine}" * bool(routine),
        *defence_lines(view.actor.sheet, view.rules.edition),
    )
    return [[Span(line)] for line in lines if line]


def defence_spans(view: CreatureView) -> list[list[Span]]:
    """Word a creature's immunities and the like, each kind under its name."""
    parted = (line.partition(": ") for line in defence_lines(view.actor.sheet, view.rules.edition))
    return [[Span(name + colon, strong=True), Span(rest, "muted")] for name, colon, rest in parted]


def trait_lines(view: CreatureView) -> list[list[Span]]:
    """Word a creature's saves, and whatever else the GM must keep in mind."""
    marks = [*[label("defends_itself")] * view.creature.defends_itself]
    return [
        save_spans(view),
        *skills.trained_spans(view),
        *sheet_lines(view),
        *[[Span(capital(", ".join(marks)))]] * bool(marks),
    ]


def healer_text(healer: CreatureView) -> str:
    return f"{healer.name} {signed(healer.actor.medicine()[0].total)}"


def level_text(view: CreatureView) -> str:
    actor = view.actor
    if actor.level_due:
        return say(message("level-due", n=actor.level + 1))
    needed = actor.xp_for(actor.level + 1)
    return "" if needed is None else _("Level {n} comes at {xp} XP.").format(n=actor.level + 1, xp=needed)


def summary(view: CreatureView) -> str:
    """Describe a creature in one line."""
    figures = (f"{label(key)} {stat_text(view.stats[key])}" for key in view.rules.table_stats)
    status_entries = map(status_title, view.status_entries)
    return f"{view.name}: {', '.join((health_text(view.health), *figures, *status_entries))}"


def _ability_lines(view: CreatureView) -> list[str]:
    told = []
    for attack, bonus in view.attacks:
        told.append(attack_text(attack, bonus.total, view.rules.edition))
        told += [f"    {flat(line)}" for line in listing.rider_lines(attack, view)]
    told += map(flat, sheet_lines(view))
    for heading, lines in listing.sections(view):
        told += [heading, *(f"    {flat(line)}" for line in lines)]
    return told


def sheet_text(view: CreatureView, today: Date) -> str:
    actor, recovery_estimate = view.actor, view.recovery_estimate
    experience = _("{xp} XP").format(xp=view.creature.xp) + (", " + _("level due") if actor.level_due else "")
    lines = [
        f"{view.name} · {description(view)} · {experience}",
        health_text(view.health),
        " · ".join(f"{short_title(key)} {stat_text(view.stats[key])}" for key in view.rules.panel_stats),
        *(flat(line).strip() for line in skills.trained_spans(view)),
        *_ability_lines(view),
        *(
            f"{attack_name(counter.name, actor.edition)}: {left}/{counter.uses}"
            for counter, left in view.counters
        ),
        *(f"{status_title(each)}: {say(each.effect)}" for each in view.status_entries),
        *map(flat, skills.hindrance_spans(view)),
    ]
    if actor.unshaped().is_hurt and not actor.is_dead:
        lines.append(
            obstacle_text(recovery_estimate)
            if recovery_estimate.obstacle
            else estimate_text(recovery_estimate, today)
        )
    return "\n    ".join(lines)
