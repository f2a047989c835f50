"""Changes a campaign's own gear, spells and rules tables."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count

from gm_screen.domain.creature import Creature, Sheet
from gm_screen.domain.encounter import EncounterGroup
from gm_screen.domain.homebrew import OWN_ID, SPELL, WEAPON, Homebrew, own_gear
from gm_screen.domain.messages import Refusal, message
from gm_screen.domain.names import key, one_line
from gm_screen.domain.numbers import plain
from gm_screen.domain.structs import replace
from gm_screen.importers.notation import cells
from gm_screen.importers.notation.attack_line import read_attacks
from gm_screen.rules import Rules
from gm_screen.rules.homebrew import editable_tables
from gm_screen.rules.homebrew.items import checked, glossary
from gm_screen.services.working_copy import WorkingCopy
from gm_screen.srd.edition import Edition

_MOST_NAMED = 8
_DECIMAL = re.compile(r"[+-]?[0-9]{1,9}(?:[.,][0-9]{1,2})?")


def save_item(work: WorkingCopy, own: Homebrew, item_id: str = "") -> str:
    """Add a homebrew item, or change the one with `item_id`. Return its id."""
    work.begin("homebrew")
    items = work.house.items
    before = _own(work, item_id) if item_id else None
    try:
        name = _free_name(work, own, item_id)
    except Refusal as refusal:
        raise refusal.at(message("own-figure", field="name")) from None
    own = checked(replace(own, name=name), work.rules.item_fields(own.kind))
    # An id made of the name means the same in another campaign, to which a monster may be exported.
    stem = f"{OWN_ID}{own.kind}-{key(name)}"
    ids = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    item_id = item_id or next(each for each in ids if each not in items)
    if own != before:
        work.amend(replace(work.house, items={**items, item_id: own}))
        if not _reads_back(own, item_id, work.rules.edition):
            raise Refusal("name-unreadable", text=name).at(message("own-figure", field="name"))
        if before and before.name != name and own.kind == WEAPON:
            _on_every_sheet(work, partial(_renamed, weapon_id=item_id, name=name))
        work.roller.log("own-item-changed" if before else "own-item-added", text=name)
    return item_id


def _own(work: WorkingCopy, item_id: str) -> Homebrew:
    if item_id not in work.house.items:
        raise Refusal("own-item-gone")
    return work.house.items[item_id]


def _free_name(work: WorkingCopy, own: Homebrew, item_id: str) -> str:
    name = one_line(own.name)
    if not name:
        raise Refusal("name-needed")
    known = glossary(work.rules.edition, own.kind)
    holder = known.find(name) if own.kind == SPELL else cells.find_gear(known, name)
    if holder not in (None, item_id):
        raise Refusal("own-name-taken", text=name)
    return name


def _reads_back(own: Homebrew, item_id: str, edition: Edition) -> bool:
    """Tell whether an item's name parses as that item. In the editor `Axe +1` or `Axe; big` would not."""
    try:
        if own.kind == WEAPON:
            read = read_attacks(own.name, edition, [])
            return [(each.name, each.weapon) for each in read] == [(own.name, item_id)]
        if own.kind != SPELL:
            gear = cells.gear(own.name, glossary(edition, own.kind), "unknown-armour")
            return gear is not None and (gear.id, gear.enhancement) == (item_id, 0)
    except Refusal:
        return False
    return True


def _renamed(sheet: Sheet, weapon_id: str, name: str) -> Sheet:
    old = {each.name for each in sheet.attacks if each.weapon == weapon_id}
    attacks = tuple(replace(each, name=name) if each.weapon == weapon_id else each for each in sheet.attacks)
    routine = tuple(name if each in old else each for each in sheet.routine)
    return replace(sheet, attacks=attacks, routine=routine)


def _on_every_sheet(work: WorkingCopy, change: Callable[[Sheet], Sheet]) -> None:
    def changed(creature: Creature) -> Creature:
        form = creature.state.form
        state = replace(creature.state, form=form and replace(form, sheet=change(form.sheet)))
        return replace(creature, sheet=change(creature.sheet), state=state)

    def regrouped(groups: tuple[EncounterGroup, ...]) -> tuple[EncounterGroup, ...]:
        return tuple(replace(group, pattern=changed(group.pattern)) for group in groups)

    for creature in list(work.creatures.values()):
        work.update(changed(creature))
    for name, encounter in work.encounters.items():
        if (groups := regrouped(encounter.bands)) != encounter.bands:
            work.encounters[name] = replace(encounter, bands=groups)
    fights = [replace(fight, waves=regrouped(fight.waves)) for fight in work.fights()]
    work.fight = fights.pop(0) if work.fight else None
    work.parked = tuple(fights)
    work.new_monsters += [changed(each) for each in work.own_monsters() if changed(each) != each]


def users(work: WorkingCopy, item_id: str) -> list[str]:
    """Name the creatures, encounters, reinforcements and bestiary entries that carry an item."""
    holders = [(each.name, each) for each in (*work.creatures.values(), *work.own_monsters())]
    grouped = [(each.name, each.bands) for each in work.encounters.values()]
    grouped += [(fight.name, fight.waves) for fight in work.fights()]
    holders += [
        (f"{group.pattern.name} ({name})" if name else group.pattern.name, group.pattern)
        for name, groups in grouped
        for group in groups
    ]
    return list(dict.fromkeys(name for name, creature in holders if item_id in own_gear(creature)))


def discard_item(work: WorkingCopy, item_id: str) -> None:
    work.begin("forget")
    own = _own(work, item_id)
    if names := users(work, item_id):
        listed = names[:_MOST_NAMED] + ["…"] * (len(names) > _MOST_NAMED)
        raise Refusal("own-item-in-use", text=own.name, names=", ".join(listed))
    kept = {id_: each for id_, each in work.house.items.items() if id_ != item_id}
    work.amend(replace(work.house, items=kept))
    work.roller.log("forgotten", text=own.name)


def editable_table(rules: Rules, table_id: str) -> editable_tables.EditableTable:
    found = next((each for each in rules.editable_tables() if each.id == table_id), None)
    if found is None:
        raise Refusal("not-offered", text=table_id)
    return found


def read_columns(typed: Mapping[str, Sequence[str]]) -> dict[str, list[float]]:
    """Parse the typed cells of a rules table. Decimals may follow a point or a comma."""
    for column, texts in typed.items():
        for row, text in enumerate(texts, 1):
            if not _DECIMAL.fullmatch(plain(text)):
                raise Refusal("not-a-figure", text=text).at(message("draft-cell", n=row, field=column))
    return {name: [float(plain(text).replace(",", ".")) for text in texts] for name, texts in typed.items()}


def set_table(work: WorkingCopy, table_id: str, columns: Mapping[str, Sequence[float]]) -> None:
    """Change the given columns of a rules table."""
    work.begin("draft")
    table, changes = editable_table(work.rules, table_id), dict(work.house.drafts)
    for column in table.columns:
        values = tuple(columns.get(column.key, column.values))
        editable_tables.check(table, column, values)
        changes[column.key] = values
        if values == column.defaults:
            del changes[column.key]
    if changes != work.house.drafts:
        healths = {each: _healths(work, each) for each in work.creatures}
        work.amend(replace(work.house, drafts=changes))
        for creature_id, (health, own_health) in healths.items():
            _keep_status(work, creature_id, health, own_health)
        restored = not editable_table(work.rules, table_id).changed
        work.roller.log("draft-restored" if restored else "draft-changed", term=f"{table_id}-table")


def restore_table(work: WorkingCopy, table_id: str) -> None:
    columns = editable_table(work.rules, table_id).columns
    set_table(work, table_id, {each.key: each.defaults for each in columns})


def _healths(work: WorkingCopy, creature_id: int) -> tuple[int, int]:
    actor = work.actor(creature_id)
    return actor.health, actor.unshaped().health


def _keep_status(work: WorkingCopy, creature_id: int, health: int, own_health: int) -> None:
    """Keep the damage taken, except that a new maximum neither fells nor raises anyone."""
    actor = work.actor(creature_id)
    if health <= 0 or actor.health <= 0:
        actor = actor.at_health(min(health, 1))
    if (form := actor.state.form) and own_health > 0 >= actor.unshaped().health:
        actor = actor.with_state(form=replace(form, own_damage=actor.unshaped().max_health - 1))
    work.put(actor)
