"""What the keys of a fight do."""

from collections.abc import Sequence
from functools import partial

from gm_screen.domain.phrase import Refusal
from gm_screen.gui.desk import Desk
from gm_screen.gui.dialogs.action import play
from gm_screen.gui.dialogs.adding import ShapeDialog
from gm_screen.gui.dialogs.attack import AttackDialog
from gm_screen.gui.dialogs.initiative import InitiativeDialog
from gm_screen.gui.dialogs.targets import SpellDialog
from gm_screen.services import conditions, encounters, fights, queries, turns
from gm_screen.services.portrait import Portrait
from gm_screen.services.table import Table
from gm_screen.text.catalogue import _


def _sides_of_attack(desk: Desk) -> tuple[Portrait, Portrait]:
    """Whoever has the turn attacks the selected creature. What that leaves open is guessed."""
    campaign, attacker, target = desk.campaign, desk.active, desk.selected
    if attacker is None:
        target = target if target and not target.body.is_dead else next(iter(queries.present(campaign)), None)
        attacker = target and queries.likely_opponent(campaign, target)
    elif target is None or target.id == attacker.id or target.body.is_dead:
        target = desk.usual_target(attacker) or queries.likely_opponent(campaign, attacker)
    if attacker is None or target is None:
        raise Refusal("nobody-to-fight")
    return attacker, target


def attack(desk: Desk, *, full: bool = False) -> AttackDialog:
    return AttackDialog(desk, *_sides_of_attack(desk), full=full)


def opportunity(desk: Desk, who: Portrait) -> AttackDialog:
    """The selected creature strikes at the one that has the turn."""
    assert desk.active is not None
    return AttackDialog(desk, who, desk.active, switch="opportunity")


def spell(desk: Desk, targets: Sequence[Portrait], *, blast: bool = False) -> SpellDialog:
    caster = desk.active or queries.likely_opponent(desk.campaign, targets[0]) or targets[0]
    return SpellDialog(desk, caster, targets, blast=blast)


def step_through_opponents(desk: Desk, step: int) -> None:
    ids = [each.id for each in queries.opponents(desk.campaign, desk.active)] if desk.active else []
    if ids:
        desk.select(
            ids[(ids.index(desk.selected_id) + step) % len(ids)]
            if desk.selected_id in ids
            else ids[min(0, step)]
        )


def add_next_opponent(desk: Desk) -> None:
    """To the selection, passing over the allies that stand between."""
    ids = [each.id for each in queries.opponents(desk.campaign, desk.active)] if desk.active else []
    kept = [each for each in desk.chosen_ids if each in ids]
    after = ids.index(desk.selected_id) + 1 if desk.selected_id in ids else 0
    if added := next((each for each in (*ids[after:], *ids) if each not in kept), None):
        desk.select(added, [each for each in ids if each in (*kept, added)])


def next_turn(desk: Desk, *, typed: bool = False) -> None:
    play(desk, _("Next turn"), turns.next_turn, typed=typed)


def wait(desk: Desk, how: str) -> None:
    play(desk, _("Next turn"), partial(turns.wait, how=how))


def step_in(desk: Desk) -> None:
    """The selected creature if it is waiting, and otherwise the first that is."""
    waiting = [
        seat.id for seat in queries.order(desk.campaign) if seat.waiting and not seat.portrait.body.is_dead
    ]
    who = desk.selected_id if desk.selected_id in waiting else waiting[0]
    desk.do(lambda table: turns.step_in(table, who))


def move(desk: Desk, who: Portrait, step: int) -> None:
    place = [seat.id for seat in queries.order(desk.campaign)].index(who.id) + step
    desk.do(lambda table: fights.move(table, who.id, place))


def leave(desk: Desk, chosen: Sequence[Portrait]) -> None:
    def action(table: Table) -> None:
        for who in chosen:
            if table.fight and table.fight.combatant(who.id):
                fights.leave(table, who.id)

    play(desk, _("Next turn"), action)


def park(desk: Desk) -> None:
    desk.do(fights.park)
    desk.told.emit(_("The fight is parked. Fight ▸ Resume takes it up again."))


def shape(desk: Desk, who: Portrait) -> ShapeDialog | None:
    if who.creature.state.form is None:
        return ShapeDialog(desk, who)
    desk.do(lambda table: conditions.leave_shape(table, who.id))
    return None


def start_encounter(desk: Desk) -> InitiativeDialog | None:
    """In a fight under way its creatures come at once, as reinforcements."""
    encounter = desk.encounter
    assert encounter is not None
    if desk.campaign.world.fight is None:
        return InitiativeDialog(desk, encounter)
    desk.do(lambda table: fights.launch(table, encounter, {}))
    desk.page_wanted.emit("combat")
    return None


def discard_encounter(desk: Desk) -> None:
    name = desk.encounter_name
    desk.do(lambda table: encounters.discard(table, name))
