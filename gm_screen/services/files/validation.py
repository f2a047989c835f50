"""Checks that a readable campaign also makes sense. A disk or an editor may have changed it."""

from collections.abc import Iterator
from contextlib import contextmanager

from gm_screen.domain import limits
from gm_screen.domain.archive import Archive
from gm_screen.domain.campaign_state import CampaignState
from gm_screen.domain.creature import FOES, PARTY, Creature
from gm_screen.domain.fight import Fight
from gm_screen.domain.homebrew import sheets_of
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import key
from gm_screen.domain.structs import replace
from gm_screen.rules import RULE_SET_IDS, Rules, rule_set
from gm_screen.rules.homebrew import editable_tables, items
from gm_screen.services.creature_view import CreatureView
from gm_screen.srd import stored_features

_LARGEST_ID = 2**53


@contextmanager
def _part(name: str) -> Iterator[None]:
    """Turn an error into a refusal that names the faulty part. The rules take their data on trust."""
    try:
        yield
    except (Refusal, LookupError, ValueError, TypeError, ArithmeticError, AttributeError) as error:
        cause = error if isinstance(error, Refusal) and error.code in stored_features.FAULTS else None
        raise Refusal("archive-unsound", text=name).because(cause) from error


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _check_figures(value: object, rules: Rules) -> None:
    # Only an import needs the readers, and every start loads this module.
    from gm_screen.importers.native import bestiary_json

    bestiary_json.check_figures(value, rules.edition)


def rules_for(state: CampaignState) -> Rules:
    """Return a campaign's rules, refusing terms that they do not know. Quick enough for every opening."""
    if state.rules not in RULE_SET_IDS:
        raise Refusal("file-too-new")
    with _part("world.house"):
        rules = rule_set(state.rules, state.rulings, state.house)
    with _part("world.rulings"):
        _require(all(option in rules.ruling_options[name] for name, option in state.rulings.items()))
    sheets = {id(sheet): (each, sheet) for each in state.creatures.values() for sheet in sheets_of(each)}
    for creature, sheet in sheets.values():
        with _part(creature.name):
            stored_features.check_terms(sheet, rules.edition)
            stored_features.check_sheet(sheet, rules.edition)
    for creature in (each for each in state.creatures.values() if each.state.conditions or each.state.colour):
        with _part(creature.name):
            stored_features.check_state(creature.state, rules.edition)
    for name, effect in state.boons.items():
        with _part("world.boons"):
            stored_features.check(effect, name, rules.edition)
    return rules


def check_changes(before: CampaignState, after: CampaignState, rules: Rules) -> None:
    """Refuse to write features that the next opening would refuse, such as a copy of a faulty pattern."""
    for creature in after.creatures.values():
        old = before.creatures.get(creature.id)
        if old is creature:
            continue
        if old is None or old.sheet is not creature.sheet or old.state.form is not creature.state.form:
            for sheet in sheets_of(creature):
                stored_features.check_sheet(sheet, rules.edition)
        stored_features.check_state(creature.state, rules.edition)


def validate(archive: Archive) -> None:
    """Refuse an archive with a broken reference, or a number beyond the limits of typed ones."""
    state, rules = archive.world, rules_for(archive.world)
    fights = [*filter(None, [state.fight]), *state.parked]
    with _part("world"):
        _require(0 < state.day < _LARGEST_ID and 0 <= state.supplies <= limits.AMOUNT)
        _require(all(0 < place == each.id for place, each in state.creatures.items()))
        _require(max(state.creatures, default=0) < state.next_id < _LARGEST_ID)
    with _part("world.house"):
        _check_homebrew(state, rules)
    with _part("world.calendar"):
        _require(0 < state.calendar.week <= limits.DAYS and len(state.calendar.months) <= limits.MONTHS)
        _require(all(each.days > 0 for each in state.calendar.months))
    with _part("world.fight"):
        _check_fights(state, fights, rules)
    groups = [group for each in state.encounters.values() for group in each.bands]
    groups += [group for each in fights for group in each.waves]
    with _part("world.encounters"):
        _require(all(0 < each.count <= limits.COPIES for each in groups))
        _check_figures(state.regimen, rules)
    with _part("bestiary"):
        _require(len({key(each.name) for each in archive.bestiary}) == len(archive.bestiary))
    with _part("log"):
        ids = [each.id for each in archive.log]
        _require(ids == sorted(set(ids)) and all(ids))
        for each in archive.log:
            numbers = (each.id, each.day, each.subject_id, each.actor_id, each.reverses_id)
            _require(all(0 <= (number or 0) < _LARGEST_ID for number in numbers))
            for old in (each.change.before, each.change.after) if each.change else ():
                stored_features.check_state(old, rules.edition)
    for creature in (*state.creatures.values(), *archive.bestiary, *(each.pattern for each in groups)):
        with _part(creature.name):
            _check_creature(creature, rules)


def _check_homebrew(state: CampaignState, rules: Rules) -> None:
    for own in state.house.items.values():
        items.checked(own, rules.item_fields(own.kind))
    for table in rules.editable_tables():
        for column in table.columns:
            editable_tables.check(table, column, column.values)


def _check_fights(state: CampaignState, fights: list[Fight], rules: Rules) -> None:
    fighting = [each for fight in fights for each in fight.ids]
    _require(len(set(fighting)) == len(fighting) and set(fighting) <= state.creatures.keys())
    _require(len({each.id for each in fights}) == len(fights))
    for fight in fights:
        _require(fight.round > 0 and all(each.done_in_round <= fight.round for each in fight.order))
        _require({fight.active_id, *fight.interrupted} <= {None, *fight.ids})
        _check_figures(replace(fight, waves=()), rules)


def _check_creature(creature: Creature, rules: Rules) -> None:
    _require(creature.name.strip() and creature.side in (PARTY, FOES))
    _check_figures(creature, rules)
    view = CreatureView(creature, rules)
    # Worked out now, so that no page fails on them later.
    _require((view.health, view.stats, view.attacks, view.status_entries, view.recovery_estimate))
