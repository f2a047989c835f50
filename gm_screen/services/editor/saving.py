"""Stores a draft: on the roster, or in the campaign's bestiary."""

from gm_screen.domain.creature import Creature
from gm_screen.domain.messages import Refusal
from gm_screen.domain.structs import replace
from gm_screen.services.editor.draft import Draft, Path
from gm_screen.services.roster import bestiary, creatures
from gm_screen.services.roster.editing import resized
from gm_screen.services.roster.levelling import with_starting_xp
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
        for name in old.__struct_fields__:
            was, now = getattr(old, name), getattr(new, name)
            if name in _LOGGED_BY_KEY:
                codes += (each for each in was | now if was.get(each) != now.get(each))
            elif was != now:
                codes.append(_LOGGED_AS.get(name, name))
    return list(dict.fromkeys(codes))


def create(work: WorkingCopy, draft: Draft) -> None:
    creatures.add_new(work, with_starting_xp(draft.creature, work.rules))


def update(work: WorkingCopy, draft: Draft) -> None:
    """Store the changes to someone on the roster, whose wounds and conditions stay."""
    before = work.actor(draft.creature.id).creature
    after = replace(draft.creature, state=before.state)
    creatures.store(work, resized(before, after, work.rules), changed_fields(before, after))


def save_monster(work: WorkingCopy, draft: Draft, replaces: str) -> None:
    bestiary.save(work, draft.creature, {}, replaces)
