"""Spells, breath weapons and traps, at any number of targets."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import cycle, islice

from gm_screen.domain import limits
from gm_screen.domain.conditions import CONCENTRATING, Condition
from gm_screen.domain.creature import Creature, Extra, Power, Save
from gm_screen.domain.numbers import within
from gm_screen.domain.phrase import Refusal
from gm_screen.domain.working import Sum
from gm_screen.reference.edition import Spell
from gm_screen.rules import counters, effects, spells
from gm_screen.rules.body import Body
from gm_screen.rules.requests import Blow, Burst, Casting, Remedy, Stance
from gm_screen.rules.views import ReadyAttack
from gm_screen.services import combat, conditions, medicine
from gm_screen.services.table import Table

Targets = Mapping[int, Stance]

_THE_GM = Creature("", own_dice=False)


@dataclass(frozen=True, slots=True)
class Incantation:
    """A spell, and what the GM says otherwise than the caster's sheet."""

    spell: Spell
    slot: int | None = None
    dc: int | None = None
    caster_level: int | None = None


def _able(table: Table, creature_id: int, targets: Targets) -> Body:
    body = table.living(creature_id)
    if not body.is_conscious:
        raise Refusal("cannot-cast", who=body.name)
    if not body.acts:
        table.play.remind("remind-cannot-act", who=body.name)
    _require_targets(table, targets)
    return body


def _require_targets(table: Table, targets: Targets) -> None:
    if not targets:
        raise Refusal("no-targets")
    for creature_id, stance in targets.items():
        within(stance.bonus, -limits.BONUS, limits.BONUS)
        if stance.cover == "total":
            raise Refusal("total-cover", who=table.body(creature_id).name)
        table.living(creature_id)


def blast(table: Table, harm: Extra, targets: Targets, *, magic: bool = False) -> None:
    """Damage that comes from nobody on the roster."""
    table.begin("blast")
    _require_targets(table, targets)
    table.play.tell(
        "blast-strikes" if harm.type else "untyped-blast-strikes", dice=str(harm.dice), term=harm.type
    )
    _burst(table, _THE_GM, Burst((harm,), harm.save, magic), targets)


def unleash(table: Table, creature_id: int, power: Power, targets: Targets, dc: int | None = None) -> None:
    table.begin("cast")
    body, save = _able(table, creature_id, targets), power.harm.save
    table.play.tell("uses-power", who=body.name, text=power.name)
    table.put(counters.spend_if_counted(body, table.play, power.name))
    save = replace(save, dc=dc) if save and dc is not None else save
    _burst(table, body.creature, Burst((power.harm,), save), targets)


def cast(table: Table, caster_id: int, asked: Incantation, targets: Targets) -> None:
    table.begin("cast")
    spell, play = asked.spell, table.play
    caster = _able(table, caster_id, targets)
    slot = (
        spell.level
        if asked.slot is None
        else within(asked.slot, spell.level, limits.SLOT if spell.level else 0)
    )
    figures: Casting = table.rules.casting(caster, spell)
    level = (
        figures.caster_level if asked.caster_level is None else within(asked.caster_level, 1, limits.LEVEL)
    )
    modifier = Sum.of(caster.casting_ability()) if spell.plus_ability else Sum()
    if spell.healing:
        _announce(table, caster, spell, slot)
        dice = spells.healing(spell, slot, level).plus(modifier.total)
        remedy = Remedy("temporary" if spell.temporary else "dice", dice=dice)
        _cure(table, caster_id, spell, remedy, slot, targets)
        return
    if spell.delivery == "cure":
        remedy = Remedy("spell", slot if table.rules.higher_slots else spell.level, level=asked.caster_level)
        _cure(table, caster_id, spell, remedy, slot, targets)
        return
    _announce(table, caster, spell, slot)
    parts = spells.damage(spell, slot, level)
    dc = figures.dc.total if asked.dc is None else asked.dc
    save = Save(spell.ability, dc, spell.half) if spell.ability else None
    shots = spells.missiles(spell, slot, level)
    if spell.missiles and len(targets) > shots:
        raise Refusal("too-many-targets", attack=spell.names[0], n=shots)
    if len(targets) > 1 and not (spell.area or spell.missiles):
        play.remind("remind-one-target")
    order = list(islice(cycle(targets), max(shots, len(targets))))

    if spell.delivery in ("ray", "touch"):
        harm = replace(parts[0], save=save)
        ray = spells.conjured(spell.names[0], harm, figures.attack, ranged=spell.delivery == "ray")
        _rays(table, caster_id, replace(ray, modifier=modifier), order, targets)
    elif spell.missiles:
        for target_id, count in Counter(order).items():
            volley = Burst((replace(parts[0], dice=parts[0].dice.times(count)),), magic=True)
            _burst(table, caster.creature, volley, {target_id: targets[target_id]}, for_one=True)
    else:
        lasting = Condition(
            spell.condition, spells.rounds(spell, level), source_id=caster_id if spell.concentration else None
        )
        _burst(
            table,
            caster.creature,
            Burst(parts, save, magic=True),
            targets,
            lasting if spell.condition else None,
        )


def _cure(table: Table, caster_id: int, spell: Spell, remedy: Remedy, slot: int, targets: Targets) -> None:
    if len(targets) > 1 and not spell.area:
        table.play.remind("remind-one-target")
    patients = list(targets)
    if spell.area and not spell.temporary:
        # One who is well must not spoil a mass cure for the others.
        bodies = map(table.body, targets)
        hurt = [
            each.creature.id for each in bodies if each.is_hurt or each.is_failing or each.state.nonlethal
        ]
        patients = hurt or patients
    for number, target_id in enumerate(patients):
        table.play.about_id = target_id
        medicine.cure(table, target_id, caster_id, remedy, slot=slot, paid=number > 0)


def _announce(table: Table, caster: Body, spell: Spell, slot: int) -> None:
    name = spell.names[0]
    table.play.tell(
        "casts-from-slot" if slot > spell.level else "casts", who=caster.name, attack=name, n=slot
    )
    # A moonbeam that is kept up strikes again for no new slot.
    if spell.damage and any(each.spell == name for each in caster.state.conditions):
        return
    table.put(counters.spend_slot(caster, slot, table.play))
    if spell.concentration:
        _concentrate(table, caster.creature.id, spell)


def _concentrate(table: Table, caster_id: int, spell: Spell) -> None:
    caster = table.body(caster_id)
    if caster.has(CONCENTRATING):
        table.play.tell("loses-concentration", who=caster.name)
        table.put(caster.without(CONCENTRATING))
        table.log(actor_id=caster_id)
        table.break_concentration()
    # It is counted from the caster's next turn, so it outlasts what it keeps up.
    rounds = spell.rounds + 1 if spell.rounds else None
    table.put(
        table.body(caster_id).bearing(
            Condition(CONCENTRATING, rounds, until="" if rounds else "rest", spell=spell.names[0])
        )
    )


def _rays(table: Table, caster_id: int, ray: ReadyAttack, order: list[int], targets: Targets) -> None:
    table.log(actor_id=caster_id)
    for number, aimed_at in enumerate(order):
        if number and table.body(caster_id).incapacity:
            break
        # A ray meant for one who has just fallen goes to the next of the targets.
        target_id = next((each for each in (aimed_at, *targets) if not table.body(each).is_dead), None)
        if target_id is not None:
            stance, table.play.about_id = targets[target_id], target_id
            combat.attack(
                table,
                caster_id,
                target_id,
                Blow(switches=stance.switches, cover=stance.cover, bonus=stance.bonus, spell=ray),
            )


def _burst(
    table: Table,
    source: Creature,
    burst: Burst,
    targets: Targets,
    lasting: Condition | None = None,
    *,
    for_one: bool = False,
) -> None:
    play, first, actor_id = table.play, next(iter(targets)), source.id or None
    if burst.save:
        within(burst.save.dc, 1, limits.BONUS)
    if for_one:
        table.log(actor_id=actor_id)
        if table.body(first).perks("stops-missiles"):
            play.tell("is-immune", who=table.body(first).name)
            table.log(first, actor_id)
            return
    play.about_id = first if for_one else None
    amounts = table.rules.roll_burst(source, burst, table.body(first), play)
    if not for_one:
        table.log(actor_id=actor_id)
    for target_id, stance in targets.items():
        before, play.about_id = table.body(target_id), target_id
        after, saved = table.rules.suffer(
            before, burst, amounts, stance, combat.scene(table.fight, target_id), play
        )
        if lasting and not saved and not after.is_dead:
            after = effects.impose(
                after, replace(lasting, boon=conditions.condition_for(table, after, lasting.id).boon), play
            )
        combat.settle_harm(table, before, after, actor_id)
