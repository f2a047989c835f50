"""The action "Update from the bestiary", on creatures, encounters and the GM's own monsters."""

from collections.abc import Iterable

from gm_screen.domain.creature import Creature, Sheet
from gm_screen.domain.encounter import EncounterGroup
from gm_screen.domain.structs import replace
from gm_screen.importers.notation.merging import is_called
from gm_screen.services.campaign import Campaign
from gm_screen.services.roster.old_copies import Sources, merged, predates_features
from gm_screen.services.working_copy import WorkingCopy
from gm_screen.srd.edition import Edition
from gm_screen.srd.skills import skill_code


def _tell(work: WorkingCopy, name: str, old: Sheet, new: Sheet) -> None:
    had = {*old.features, *(each for attack in old.attacks for each in attack.features)}
    spells = work.rules.edition.spells
    gained = {
        "gains-features": [each.name for each in new.features if each not in had],
        "gains-riders": [each.name for each in new.attacks if each not in old.attacks],
        "gains-spells": [spells[each.spell].names[0] for each in new.spells if each not in old.spells],
        "gains-counters": [each.name for each in new.counters if each not in old.counters],
    }
    work.roller.log("updated", who=name)
    for code, names in gained.items():
        if names:
            work.roller.log(code, actions="\n".join(dict.fromkeys(names)))
    if immunities := [each.type for each in new.immunities if each not in old.immunities]:
        work.roller.log("gains-immunities", terms="\n".join(immunities))
    if skills := [each for each in new.skills | new.skill_ranks if each not in old.skills | old.skill_ranks]:
        work.roller.log("gains-skills", terms="\n".join(map(skill_code, skills)))


def _with_sheet(creature: Creature, sheet: Sheet, edition: Edition) -> Creature:
    """A power whose counter gives way to another hands on its spent use."""
    names = {each.name for each in sheet.counters}
    spent = dict(creature.state.uses_spent)
    for old in creature.sheet.features:
        new = next(
            (each for each in sheet.features if each.uses and is_called(each.name, old.name, edition)), None
        )
        if new and old.uses in spent and old.uses not in names:
            spent[new.uses] = spent.pop(old.uses)
    return replace(creature, sheet=sheet, state=replace(creature.state, uses_spent=spent))


class Update:
    """With `only_old`, a sheet that already has features is left alone: the GM may have removed some."""

    def __init__(self, work: WorkingCopy, *, only_old: bool = False) -> None:
        work.begin("update")
        self._work, self._only_old = work, only_old
        self._own = work.own_monsters()
        self._sources = Sources(work.rules.edition, self._own)

    def _sheet(self, name: str, sheet: Sheet, shown: str, pattern: Creature | None = None) -> Sheet | None:
        if self._only_old and not predates_features(sheet):
            return sheet
        edition = self._work.rules.edition
        new = merged(sheet, pattern.sheet, edition) if pattern else self._sources.updated(name, sheet)
        if new is not None and new != sheet:
            _tell(self._work, shown, sheet, new)
        return new

    def creature(self, creature_id: int, pattern: Creature | None = None) -> None:
        """`pattern` is the entry that it was copied from, where its name does not say."""
        work = self._work
        before = creature = work.actor(creature_id).creature
        sheet = self._sheet(creature.name, creature.sheet, creature.name, pattern)
        creature = _with_sheet(creature, sheet or creature.sheet, work.rules.edition)
        if form := creature.state.form:
            shaped = self._sheet(form.name, form.sheet, f"{creature.name} ({form.name})") or form.sheet
            creature = replace(creature, state=replace(creature.state, form=replace(form, sheet=shaped)))
        work.update(creature)
        work.end_entry(creature_id, reversible=False)
        if creature == before and not self._only_old:
            work.roller.remind(
                "no-entry-to-update-from" if sheet is None else "is-up-to-date", who=creature.name
            )

    def _groups(self, groups: Iterable[EncounterGroup], title: str) -> tuple[EncounterGroup, ...]:
        updated = []
        for group in groups:
            old = group.pattern
            sheet = self._sheet(old.name, old.sheet, f"{old.name} ({title})" if title else old.name)
            updated.append(replace(group, pattern=replace(old, sheet=sheet or old.sheet)))
            self._work.end_entry()
        return tuple(updated)

    def encounter(self, name: str) -> None:
        old = self._work.encounters[name]
        if (new := replace(old, bands=self._groups(old.bands, old.name))) != old:
            self._work.encounters[name] = new
        elif not self._only_old:
            self._work.roller.remind("is-up-to-date", who=old.name)

    def everything(self) -> None:
        work = self._work
        for monster in self._own:
            sheet = self._sheet(monster.name, monster.sheet, monster.name) or monster.sheet
            work.new_monsters += [replace(monster, sheet=sheet)] * (sheet != monster.sheet)
            work.end_entry()
        for creature_id in list(work.creatures):
            self.creature(creature_id)
        for name in list(work.encounters):
            self.encounter(name)
        work.fight = work.fight and replace(work.fight, waves=self._groups(work.fight.waves, work.fight.name))
        work.parked = tuple(replace(each, waves=self._groups(each.waves, each.name)) for each in work.parked)


def update_all(work: WorkingCopy) -> None:
    """Update every old copy: on the roster, in encounters and waves, and among the GM's own monsters."""
    Update(work, only_old=True).everything()
    if not work.entries:
        work.roller.remind("nothing-to-update")


def has_old_copies(campaign: Campaign, among: Iterable[Creature] | None = None) -> bool:
    """Whether `update_all` would change any of these, which by default are the roster and the encounters."""
    state = campaign.state
    patterns = (group.pattern for each in state.encounters.values() for group in each.bands)
    monsters = (*state.creatures.values(), *patterns) if among is None else among
    old = [each for each in monsters if each.sheet.original and predates_features(each.sheet)]
    sources = Sources(campaign.rules.edition, campaign.own_monsters() if old else ())
    return any(sources.updated(each.name, each.sheet) not in (None, each.sheet) for each in old)
