"""Says what new levels, Hit Dice or scores have changed."""

from collections.abc import Iterator

from gm_screen.domain.creature import Creature, Resource, State
from gm_screen.domain.features import amounts
from gm_screen.domain.features.model import DamageStep, parts_of
from gm_screen.domain.features.modifiers import Data
from gm_screen.domain.messages import Message, message
from gm_screen.domain.structs import replace
from gm_screen.rules import Rules
from gm_screen.rules.actor import Actor
from gm_screen.rules.advancement import is_monster
from gm_screen.rules.common import skills
from gm_screen.rules.views import Style
from gm_screen.srd.skills import skill_code, skills_of

_TOLD_ELSEWHERE = ("medicine", "ac_ranged")
_OF_CASTERS = ("caster_level", "spell_dc", "spell_attack")


def with_starting_xp(creature: Creature, rules: Rules) -> Creature:
    """Give a character that has no XP what its level takes."""
    if creature.xp or not creature.sheet.classes:
        return creature
    actor = rules.actor(creature)
    reached = (actor.xp_for(level) for level in range(actor.level, 0, -1))
    return replace(creature, xp=next(each for each in reached if each is not None))


def changes(before: Creature, after: Creature, rules: Rules) -> list[Message]:
    """List what new levels have brought, or a monster's new scores or size. Other edits list nothing."""
    was, now = before.sheet, after.sheet
    is_levelled = (was.classes, was.hit_dice) != (now.classes, now.hit_dice)
    if not (is_levelled or (is_monster(before) and (was.abilities, was.size) != (now.abilities, now.size))):
        return []
    old, new = (rules.actor(replace(each, state=State())) for each in (before, after))
    told = [message("now-of-level", n=new.level)] * (old.level != new.level)
    for part in (_figures, _attacks, _feature_damage, _dcs, _skills, _counters, _features):
        told += part(old, new)
    return told


def reminders(before: Creature, after: Creature, rules: Rules) -> Iterator[Message]:
    """Name what a change of level has left as it was, for the GM to judge."""
    if rules.actor(before).level == rules.actor(after).level:
        return
    was, now = before.sheet, after.sheet
    if is_monster(before):
        if (rating := now.original.get("challenge")) and rating == was.original.get("challenge"):
            yield message("challenge-stays", text=rating)
        return
    if names := [
        each.name for each in now.counters if each in was.counters and _is_derived(each, after, rules)
    ]:
        yield message("typed-counters-stay", actions="\n".join(names))
    if keys := [key for key, total in now.overrides.items() if was.overrides.get(key) == total]:
        yield message("typed-figures-stay", fields="+".join(keys))
    if names := [each.name for each in now.attacks if each.bonus is not None and each in was.attacks]:
        yield message("typed-attacks-stay", actions="\n".join(names))


def _is_derived(counter: Resource, creature: Creature, rules: Rules) -> bool:
    """Whether the counter stands in place of one that the class would give."""
    others = tuple(each for each in creature.sheet.counters if each is not counter)
    without = rules.actor(replace(creature, sheet=replace(creature.sheet, counters=others)))
    return len(without.counters) >= len(rules.actor(creature).counters)


def _signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def _figures(old: Actor, new: Actor) -> Iterator[Message]:
    earlier = {each.key: each.value for each in old.stats()}
    unused = () if new.sheet.spells or new.casts_cures or new.counters else _OF_CASTERS
    for stat in new.stats():
        if stat.lowest is None or stat.key in (*_TOLD_ELSEWHERE, *unused):
            continue
        if (was := earlier.get(stat.key, 0)) != stat.value:
            shown = _signed if stat.style is Style.SIGNED else str
            yield message("figure-changes", field=stat.key, before=shown(was), after=shown(stat.value))


def _attacks(old: Actor, new: Actor) -> Iterator[Message]:
    earlier = {(each.name, each.ranged): each for each in old.attacks}
    for attack in new.attacks:
        was = earlier.get((attack.name, attack.ranged), attack)
        if was.bonus.total != attack.bonus.total:
            before, after = _signed(was.bonus.total), _signed(attack.bonus.total)
            yield message("named-changes", attack=attack.name, before=before, after=after)
        if was.damage != attack.damage:
            yield message("damage-changes", attack=attack.name, dice=str(attack.damage))
    blows = [str(len(each.routine(each.first_of_routine))) for each in (old, new)]
    if blows[0] != blows[1]:
        yield message("blows-change", before=blows[0], after=blows[1])


def _parts(actor: Actor) -> Iterator[tuple[str, Data]]:
    """Walk the sheet's own features, each part with its feature's name."""
    sheet = actor.sheet
    features = (*sheet.features, *(each for attack in sheet.attacks for each in attack.features))
    return ((each.name, part) for each in features for part in parts_of(each))


def _stated_dcs(actor: Actor) -> dict[str, str]:
    found = ((name, str(getattr(part, "dc", ""))) for name, part in _parts(actor))
    attacks = actor.sheet.attacks
    extras = ((each.name, str(part.save.dc)) for each in attacks for part in each.extras if part.save)
    return {name: dc for name, dc in (*extras, *found) if dc.isdecimal()}


def _feature_damage(old: Actor, new: Actor) -> Iterator[Message]:
    earlier, later = (
        dict.fromkeys((name, part.amount) for name, part in _parts(each) if isinstance(part, DamageStep))
        for each in (old, new)
    )
    for name, amount in later:
        if (name, amount) not in earlier and name in dict(earlier.keys()) and not amounts.grows(amount):
            yield message("damage-changes", attack=name, dice=str(amount))


def _dcs(old: Actor, new: Actor) -> Iterator[Message]:
    earlier = _stated_dcs(old)
    for name, dc in _stated_dcs(new).items():
        if earlier.get(name, dc) != dc:
            yield message("dc-changes", attack=name, before=earlier[name], after=dc)


def _skills(old: Actor, new: Actor) -> Iterator[Message]:
    for skill_id in (each for each in skills_of(new.edition) if skills.is_trained(new, each)):
        before, after = (_signed(skills.standing(each, skill_id).total) for each in (old, new))
        if before != after:
            yield message("figure-changes", field=skill_code(skill_id), before=before, after=after)


def _counters(old: Actor, new: Actor) -> Iterator[Message]:
    earlier, later = ({counter.name: counter.uses for counter in each.counters} for each in (old, new))
    for name in later | earlier:
        before, after = str(earlier.get(name, 0)), str(later.get(name, 0))
        if before != after:
            yield message("named-changes", attack=name, before=before, after=after)


def _features(old: Actor, new: Actor) -> Iterator[Message]:
    earlier, later = (
        dict.fromkeys(
            (
                *sorted(each.edition.picks[id_].name for id_ in each.picked.ids),
                *(feature.name for feature in each.sheet.features),
            )
        )
        for each in (old, new)
    )
    for code, names, others in (("features-gained", later, earlier), ("features-lost", earlier, later)):
        if different := [name for name in names if name not in others]:
            yield message(code, actions="\n".join(different))
