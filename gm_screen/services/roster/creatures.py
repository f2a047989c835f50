"""Adding, changing and removing creatures, and the campaign's own settings."""

from collections.abc import Iterable, Mapping, Sequence

from gm_screen.domain import limits
from gm_screen.domain.calendar import Calendar, Month
from gm_screen.domain.creature import Creature
from gm_screen.domain.messages import Refusal, message
from gm_screen.domain.names import key, one_line, pick
from gm_screen.domain.numbers import within
from gm_screen.domain.structs import replace
from gm_screen.importers.notation.columns import storable
from gm_screen.rules.common import harm
from gm_screen.services.combat import fights, initiative
from gm_screen.services.roster import feature_list, levelling
from gm_screen.services.roster.editing import edited
from gm_screen.services.working_copy import WorkingCopy


def _require_free_name(work: WorkingCopy, creature: Creature) -> None:
    others = (each for each in work.creatures.values() if each.id != creature.id)
    if any(key(each.name) == key(creature.name) for each in others):
        raise Refusal("name-taken", who=creature.name).at(message("in-field", field="name"))


def _edited(work: WorkingCopy, creature: Creature, fields: Mapping[str, str]) -> Creature:
    others = (*work.creatures.values(), *work.own_monsters()) if "features" in fields else ()
    return edited(creature, fields, work.rules, work.roller.reminders, feature_list.own_features(others))


def create(work: WorkingCopy, fields: Mapping[str, str]) -> int:
    return add_new(work, _edited(work, Creature(""), {"name": "", **fields}))


def add_new(work: WorkingCopy, creature: Creature) -> int:
    work.begin("create")
    _require_free_name(work, creature)
    created = work.add(creature)
    work.roller.log("added", names=created.name)
    work.end_entry(created.id)
    return created.id


def edit(work: WorkingCopy, creature_id: int, fields: Mapping[str, str], label: str = "edit") -> None:
    store(work, _edited(work, work.actor(creature_id).creature, fields), fields, label)


def store(work: WorkingCopy, after: Creature, fields: Iterable[str], label: str = "edit") -> None:
    """Store a correction, and log its fields. Nothing follows from it, and nobody rolls."""
    work.begin(label)
    actor = work.actor(after.id)
    before = actor.creature
    _require_free_name(work, after)
    if after != before:
        work.update(after)
        work.roller.log("edited", who=after.name, fields="+".join(fields) or "features")
        for change in levelling.changes(before, after, work.rules):
            work.roller.log(change.code, **change.values)
        work.roller.reminders += levelling.reminders(before, after, work.rules)
        harm.log_status(actor, work.actor(after.id), work.roller)
        work.end_entry(after.id)


def add_copies(work: WorkingCopy, pattern: Creature, count: int = 1, side: str = "") -> list[int]:
    """Fresh, unhurt copies of a monster or of someone on the roster."""
    work.begin("add")
    return initiative.copies(work, pattern, count, side)


def duplicate(work: WorkingCopy, creature_id: int) -> None:
    work.begin("duplicate")
    added = add_copies(work, work.actor(creature_id).creature)
    if work.fight and creature_id in work.fight.ids:
        fights.join(work, dict.fromkeys(added))


def remove(work: WorkingCopy, creature_id: int) -> None:
    work.begin("remove")
    work.roller.log("removed", who=work.actor(creature_id).name)
    work.end_entry(creature_id)
    fights.remove_combatant(work, creature_id)
    del work.creatures[creature_id]


def retire(work: WorkingCopy, creature_id: int, *, retired: bool = True) -> None:
    """It keeps its sheet and history, but takes no part in fights, rests or cards."""
    work.begin("retire" if retired else "recall")
    creature = work.actor(creature_id).creature
    if creature.retired == retired:
        raise Refusal("already-retired" if retired else "not-retired", who=creature.name)
    work.roller.log("retired" if retired else "recalled", who=creature.name)
    work.end_entry(creature_id)
    fights.remove_combatant(work, creature_id)
    work.update(replace(work.creatures[creature_id], retired=retired))


def award_xp(work: WorkingCopy, creature_id: int, amount: int) -> None:
    work.begin("xp")
    creature = work.actor(creature_id).creature
    total = creature.xp + within(amount, -creature.xp, limits.EXPERIENCE - creature.xp)
    work.update(replace(creature, xp=total))
    work.roller.log("gains-xp", who=creature.name, change=amount, total=total)
    if (actor := work.actor(creature_id)).level_due:
        work.roller.log("level-due", n=actor.level + 1)
    work.end_entry(creature_id)


def set_supplies(work: WorkingCopy, uses: int) -> None:
    work.begin("supplies")
    work.supplies = within(uses, 0, limits.AMOUNT)
    work.roller.log("supplies-left", n=uses)


def set_ruling(work: WorkingCopy, name: str, value: str) -> None:
    work.begin("rule")
    rulings = work.rules.ruling_options
    name = pick(name, ((each, each) for each in rulings), "unknown-ruling")
    try:
        work.rulings[name] = pick(value, ((each, each) for each in rulings[name]), "unknown-value")
    except Refusal:
        raise Refusal("unknown-option", text=value, choices=", ".join(rulings[name])) from None
    work.roller.log("ruled", ruling=name, option=f"{name}={work.rulings[name]}")


def write_notes(work: WorkingCopy, notes: str) -> None:
    """The campaign's own."""
    work.begin("note")
    work.notes = storable(notes)


def set_calendar(
    work: WorkingCopy, months: Sequence[Month], week: int, today: tuple[int, int, int] = (1, 0, 1)
) -> None:
    """`today` is the year, the month counted from 0, and the day of the month."""
    work.begin("calendar")
    within(len(months), 0, limits.MONTHS)
    named = tuple(Month(one_line(each.name), within(each.days, 1, limits.BONUS)) for each in months)
    if not all(each.name for each in named):
        raise Refusal("name-needed")
    calendar = Calendar(named, within(week, 1, limits.MONTHS))
    if named:
        year, month, day = today
        calendar = calendar.with_date(
            work.day, within(year, -limits.YEAR, limits.YEAR), month, within(day, 1, named[month].days)
        )
    if calendar != work.calendar:
        work.calendar = calendar
        work.roller.log("calendar-set")
