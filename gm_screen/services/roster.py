"""Adding, changing and removing creatures, and the campaign's own settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gm_screen.domain import limits
from gm_screen.domain.calendar import Calendar, Month
from gm_screen.domain.creature import Creature
from gm_screen.domain.names import key, pick
from gm_screen.domain.numbers import within
from gm_screen.domain.phrase import Refusal, phrase
from gm_screen.importers.columns import one_line, storable
from gm_screen.services import fights, seating
from gm_screen.services.editing import edited
from gm_screen.services.table import Table


def _require_free_name(table: Table, creature: Creature) -> None:
    if any(
        key(other.name) == key(creature.name) and other.id != creature.id
        for other in table.creatures.values()
    ):
        raise Refusal("name-taken", who=creature.name).at(phrase("in-field", field="name"))


def create(table: Table, fields: Mapping[str, str]) -> int:
    table.begin("create")
    creature = edited(Creature(""), {"name": "", **fields}, table.rules, table.play.reminders)
    _require_free_name(table, creature)
    created = table.admit(creature)
    table.play.tell("added", names=created.name)
    table.log(created.id)
    return created.id


def edit(table: Table, creature_id: int, fields: Mapping[str, str], label: str = "edit") -> None:
    """A correction: nothing follows from it, and nobody rolls."""
    table.begin(label)
    before = table.body(creature_id).creature
    after = edited(before, fields, table.rules, table.play.reminders)
    _require_free_name(table, after)
    if after != before:
        table.keep(after)
        table.play.tell("edited", who=after.name, fields="+".join(fields))
        table.log(creature_id)


def add_copies(table: Table, pattern: Creature, count: int = 1, side: str = "") -> list[int]:
    """Fresh, unhurt copies of a monster or of someone on the roster."""
    table.begin("add")
    return seating.copies(table, pattern, count, side)


def duplicate(table: Table, creature_id: int) -> None:
    table.begin("duplicate")
    added = add_copies(table, table.body(creature_id).creature)
    if table.fight and creature_id in table.fight.ids:
        fights.join(table, dict.fromkeys(added))


def remove(table: Table, creature_id: int) -> None:
    table.begin("remove")
    table.play.tell("removed", who=table.body(creature_id).name)
    table.log(creature_id)
    fights.unseat(table, creature_id)
    del table.creatures[creature_id]


def retire(table: Table, creature_id: int, *, retired: bool = True) -> None:
    """It keeps its sheet and history, but takes no part in fights, rests or cards."""
    table.begin("retire" if retired else "recall")
    creature = table.body(creature_id).creature
    if creature.retired == retired:
        raise Refusal("already-retired" if retired else "not-retired", who=creature.name)
    table.play.tell("retired" if retired else "recalled", who=creature.name)
    table.log(creature_id)
    fights.unseat(table, creature_id)
    table.keep(replace(table.creatures[creature_id], retired=retired))


def award_xp(table: Table, creature_id: int, amount: int) -> None:
    table.begin("xp")
    creature = table.body(creature_id).creature
    total = creature.xp + within(amount, -creature.xp, limits.EXPERIENCE - creature.xp)
    table.keep(replace(creature, xp=total))
    table.play.tell("gains-xp", who=creature.name, change=amount, total=total)
    if (body := table.body(creature_id)).level_due:
        table.play.tell("level-due", n=body.level + 1)
    table.log(creature_id)


def set_supplies(table: Table, uses: int) -> None:
    table.begin("supplies")
    table.supplies = within(uses, 0, limits.AMOUNT)
    table.play.tell("supplies-left", n=uses)


def set_ruling(table: Table, name: str, value: str) -> None:
    table.begin("rule")
    rulings = table.rules.ruling_options
    name = pick(name, ((each, each) for each in rulings), "unknown-ruling")
    try:
        table.rulings[name] = pick(value, ((each, each) for each in rulings[name]), "unknown-value")
    except Refusal:
        raise Refusal("unknown-option", text=value, choices=", ".join(rulings[name])) from None
    table.play.tell("ruled", ruling=name, option=f"{name}={table.rulings[name]}")


def write_notes(table: Table, notes: str) -> None:
    """The campaign's own."""
    table.begin("note")
    table.notes = storable(notes)


def set_calendar(
    table: Table, months: Sequence[Month], week: int, today: tuple[int, int, int] = (1, 0, 1)
) -> None:
    """`today` is the year, the month counted from 0, and the day of the month."""
    table.begin("calendar")
    within(len(months), 0, limits.MONTHS)
    named = tuple(Month(one_line(each.name), within(each.days, 1, limits.BONUS)) for each in months)
    if not all(each.name for each in named):
        raise Refusal("name-needed")
    calendar = Calendar(named, within(week, 1, limits.MONTHS))
    if named:
        year, month, day = today
        calendar = calendar.with_date(
            table.day, within(year, -limits.YEAR, limits.YEAR), month, within(day, 1, named[month].days)
        )
    if calendar != table.calendar:
        table.calendar = calendar
        table.play.tell("calendar-set")
