"""Changing a campaign's own gear, spells and tables."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from gm_screen.domain.creature import Creature, Sheet
from gm_screen.domain.house import OWN_ID, SPELL, WEAPON, Homebrew, own_gear
from gm_screen.domain.names import key
from gm_screen.domain.numbers import plain
from gm_screen.domain.phrase import Refusal, phrase
from gm_screen.importers import cells
from gm_screen.importers.attack_line import read_attacks
from gm_screen.importers.columns import one_line
from gm_screen.reference.edition import Edition
from gm_screen.rules import Rules, drafts, homebrew
from gm_screen.services.table import Table

_MOST_NAMED = 8
_DECIMAL = re.compile(r"[+-]?[0-9]{1,9}(?:[.,][0-9]{1,2})?")


def keep_item(table: Table, own: Homebrew, item_id: str = "") -> str:
    """Adds it, or with an id changes it. Gives its id."""
    table.begin("homebrew")
    items = table.house.items
    before = _own(table, item_id) if item_id else None
    try:
        name = _free_name(table, own, item_id)
    except Refusal as refusal:
        raise refusal.at(phrase("own-figure", field="name")) from None
    own = homebrew.checked(replace(own, name=name), table.rules.item_fields(own.kind))
    # An id made of the name means the same in another campaign, to which a monster may be exported.
    stem = f"{OWN_ID}{own.kind}-{key(name)}"
    ids = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    item_id = item_id or next(each for each in ids if each not in items)
    if own != before:
        table.amend(replace(table.house, items={**items, item_id: own}))
        if not _reads_back(own, item_id, table.rules.edition):
            raise Refusal("name-unreadable", text=name).at(phrase("own-figure", field="name"))
        if before and before.name != name and own.kind == WEAPON:
            _on_every_sheet(table, partial(_renamed, weapon_id=item_id, name=name))
        table.play.tell("own-item-changed" if before else "own-item-added", text=name)
    return item_id


def _own(table: Table, item_id: str) -> Homebrew:
    if item_id not in table.house.items:
        raise Refusal("own-item-gone")
    return table.house.items[item_id]


def _free_name(table: Table, own: Homebrew, item_id: str) -> str:
    name = one_line(own.name)
    if not name:
        raise Refusal("name-needed")
    known = homebrew.glossary(table.rules.edition, own.kind)
    holder = known.find(name) if own.kind == SPELL else cells.find_gear(known, name)
    if holder not in (None, item_id):
        raise Refusal("own-name-taken", text=name)
    return name


def _reads_back(own: Homebrew, item_id: str, edition: Edition) -> bool:
    """The editor and `set` hold gear as text, where `Axe +1` or `Axe; big` would mean something else."""
    try:
        if own.kind == WEAPON:
            read = read_attacks(own.name, edition, [])
            return [(each.name, each.weapon) for each in read] == [(own.name, item_id)]
        if own.kind != SPELL:
            gear = cells.gear(own.name, homebrew.glossary(edition, own.kind), "unknown-armour")
            return gear is not None and (gear.id, gear.enhancement) == (item_id, 0)
    except Refusal:
        return False
    return True


def _renamed(sheet: Sheet, weapon_id: str, name: str) -> Sheet:
    old = {each.name for each in sheet.attacks if each.weapon == weapon_id}
    return replace(
        sheet,
        attacks=tuple(
            replace(each, name=name) if each.weapon == weapon_id else each for each in sheet.attacks
        ),
        routine=tuple(name if each in old else each for each in sheet.routine),
    )


def _on_every_sheet(table: Table, change: Callable[[Sheet], Sheet]) -> None:
    def changed(creature: Creature) -> Creature:
        form = creature.state.form
        state = replace(creature.state, form=form and replace(form, sheet=change(form.sheet)))
        return replace(creature, sheet=change(creature.sheet), state=state)

    for creature in list(table.creatures.values()):
        table.keep(changed(creature))
    for name, encounter in table.encounters.items():
        bands = tuple(replace(band, pattern=changed(band.pattern)) for band in encounter.bands)
        if bands != encounter.bands:
            table.encounters[name] = replace(encounter, bands=bands)
    fights = [
        replace(fight, waves=tuple(replace(band, pattern=changed(band.pattern)) for band in fight.waves))
        for fight in table.fights()
    ]
    table.fight = fights.pop(0) if table.fight else None
    table.parked = tuple(fights)
    table.new_monsters += [changed(each) for each in table.own_monsters() if changed(each) != each]


def users(table: Table, item_id: str) -> list[str]:
    """The names of the creatures, encounters, reinforcements and bestiary entries that carry it."""
    holders = [(each.name, each) for each in (*table.creatures.values(), *table.own_monsters())]
    banded = [(each.name, each.bands) for each in table.encounters.values()]
    banded += [(fight.name, fight.waves) for fight in table.fights()]
    holders += [
        (f"{band.pattern.name} ({name})" if name else band.pattern.name, band.pattern)
        for name, bands in banded
        for band in bands
    ]
    return list(dict.fromkeys(name for name, creature in holders if item_id in own_gear(creature)))


def discard_item(table: Table, item_id: str) -> None:
    table.begin("forget")
    own = _own(table, item_id)
    if names := users(table, item_id):
        listed = names[:_MOST_NAMED] + ["…"] * (len(names) > _MOST_NAMED)
        raise Refusal("own-item-in-use", text=own.name, names=", ".join(listed))
    table.amend(
        replace(table.house, items={id_: each for id_, each in table.house.items.items() if id_ != item_id})
    )
    table.play.tell("forgotten", text=own.name)


def draft_of(rules: Rules, draft_id: str) -> drafts.DraftTable:
    found = next((each for each in rules.draft_tables() if each.id == draft_id), None)
    if found is None:
        raise Refusal("not-offered", text=draft_id)
    return found


def read_columns(typed: Mapping[str, Sequence[str]]) -> dict[str, list[float]]:
    """A half may follow a point or a comma."""
    for column, texts in typed.items():
        for row, text in enumerate(texts, 1):
            if not _DECIMAL.fullmatch(plain(text)):
                raise Refusal("not-a-figure", text=text).at(phrase("draft-cell", n=row, field=column))
    return {
        column: [float(plain(text).replace(",", ".")) for text in texts] for column, texts in typed.items()
    }


def set_draft(table: Table, draft_id: str, columns: Mapping[str, Sequence[float]]) -> None:
    """A column that is not given stays as it is."""
    table.begin("draft")
    draft, changes = draft_of(table.rules, draft_id), dict(table.house.drafts)
    for column in draft.columns:
        values = tuple(columns.get(column.key, column.values))
        drafts.check(draft, column, values)
        changes[column.key] = values
        if values == column.defaults:
            del changes[column.key]
    if changes != table.house.drafts:
        healths = {each: _healths(table, each) for each in table.creatures}
        table.amend(replace(table.house, drafts=changes))
        for creature_id, (health, own_health) in healths.items():
            _keep_standing(table, creature_id, health, own_health)
        restored = not draft_of(table.rules, draft_id).changed
        table.play.tell("draft-restored" if restored else "draft-changed", term=f"{draft_id}-table")


def restore_draft(table: Table, draft_id: str) -> None:
    set_draft(table, draft_id, {each.key: each.defaults for each in draft_of(table.rules, draft_id).columns})


def _healths(table: Table, creature_id: int) -> tuple[int, int]:
    body = table.body(creature_id)
    return body.health, body.unshaped().health


def _keep_standing(table: Table, creature_id: int, health: int, own_health: int) -> None:
    """The damage taken stays, except that a new maximum neither fells nor raises anyone."""
    body = table.body(creature_id)
    if health <= 0 or body.health <= 0:
        body = body.at_health(min(health, 1))
    if (form := body.state.form) and own_health > 0 >= body.unshaped().health:
        body = body.but(form=replace(form, own_damage=body.unshaped().max_health - 1))
    table.put(body)
