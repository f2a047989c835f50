"""Stores a draft: on the roster, or in the campaign's bestiary."""

from dataclasses import fields, replace

from gm_screen.domain.creature import Creature
from gm_screen.domain.messages import Refusal, message
from gm_screen.domain.names import key
from gm_screen.rules.common import harm
from gm_screen.services.editor.draft import Draft, Path
from gm_screen.services.roster import bestiary, levelling
from gm_screen.services.working_copy import WorkingCopy

NAME: Path = ("name",)
_LOGGED_AS = {
    "hit_die": "hit_dice",
    "traits": "features",
    "switched_off": "features",
    "skill_ranks": "skills",
    "original": "challenge",
}
_LOGGED_BY_KEY = ("abilities", "overrides", "bonuses")


def first_fault(draft: Draft) -> tuple[Path, Refusal] | None:
    """Find what keeps the draft from being stored."""
    unnamed = {} if draft.creature.name else {NAME: Refusal("name-needed")}
    return next(iter((unnamed | draft.faults).items()), None)


def changed_fields(before: Creature, after: Creature) -> list[str]:
    """List what differs, by the codes under which the log names it."""
    codes: list[str] = []
    for old, new in ((replace(before, sheet=after.sheet), after), (before.sheet, after.sheet)):
        for name in (each.name for each in fields(old)):
            was, now = getattr(old, name), getattr(new, name)
            if name in _LOGGED_BY_KEY:
                codes += (each for each in was | now if was.get(each) != now.get(each))
            elif was != now:
                codes.append(_LOGGED_AS.get(name, name))
    return list(dict.fromkeys(codes))


def _require_free_name(work: WorkingCopy, creature: Creature) -> None:
    if any(
        key(each.name) == key(creature.name) and each.id != creature.id for each in work.creatures.values()
    ):
        raise Refusal("name-taken", who=creature.name).at(message("in-field", field="name"))


def create(work: WorkingCopy, draft: Draft) -> None:
    work.begin("create")
    _require_free_name(work, draft.creature)
    created = work.add(levelling.with_starting_xp(draft.creature, work.rules))
    work.roller.log("added", names=created.name)
    work.end_entry(created.id)


def update(work: WorkingCopy, draft: Draft) -> None:
    """Store the changes to someone on the roster, whose wounds and conditions stay."""
    work.begin("edit")
    before = work.actor(draft.creature.id)
    edited = replace(draft.creature, state=before.state)
    _require_free_name(work, edited)
    if changed := changed_fields(before.creature, edited):
        after = work.rules.actor(edited)
        is_resized = before.is_hurt and after.max_health != before.max_health
        work.update((after.resized(before) if is_resized else after).creature)
        work.roller.log("edited", who=edited.name, fields="+".join(changed))
        for change in levelling.changes(before.creature, edited, work.rules):
            work.roller.log(change.code, **change.values)
        work.roller.reminders += levelling.reminders(before.creature, edited, work.rules)
        harm.log_status(before, work.actor(edited.id), work.roller)
        work.end_entry(edited.id)


def save_monster(work: WorkingCopy, draft: Draft, replaces: str) -> None:
    bestiary.save(work, draft.creature, {}, replaces)
