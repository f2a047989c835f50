"""Skill checks: a creature's own figure, and whatever bears on it now."""

from msgspec import Struct

from gm_screen.domain.breakdown import Breakdown, Term
from gm_screen.domain.creature import State
from gm_screen.domain.features.modifiers import Mode, Selector
from gm_screen.domain.features.predicates import parse
from gm_screen.domain.rolls import Advantage
from gm_screen.domain.structs import replace
from gm_screen.rules.actor import Actor
from gm_screen.rules.features import modifiers
from gm_screen.rules.features.modifiers import ExtraDice
from gm_screen.rules.features.situation import Situation, about
from gm_screen.srd.skills import skill_code, skills_of

_PASSIVE, _PASSIVE_EDGE = 10, 5


class Check(Struct, frozen=True):
    """A skill check or an ability check, before the die."""

    code: str
    standing: Breakdown
    changes: tuple[Term, ...]
    """What wounds, injuries, conditions and features add."""
    edge: Advantage
    dice: ExtraDice
    barred_by: str
    """The code of what makes the check fail without a roll."""

    @property
    def bonus(self) -> Breakdown:
        return self.standing.plus(*self.changes)

    @property
    def passive(self) -> Breakdown:
        edge = Term("advantage" if self.edge.sign > 0 else "disadvantage", _PASSIVE_EDGE * self.edge.sign)
        return Breakdown.of(Term("base", _PASSIVE), *self.bonus.terms, edge)


def derived(actor: Actor, skill_id: str) -> Breakdown:
    """The figure that scores, ranks, size and armour give, whatever total was typed."""
    skill = skills_of(actor.edition)[skill_id]
    return Breakdown.of(actor.ability(skill.ability), *actor.skill_terms(skill_id))


def typed_total(actor: Actor, skill_id: str) -> int | None:
    total = actor.sheet.skills.get(skill_id)
    return actor.sheet.overrides.get("medicine", total) if skills_of(actor.edition)[skill_id].heals else total


def standing(actor: Actor, skill_id: str) -> Breakdown:
    """The skill of the creature unhurt. A typed total moves with a score that is changed for a time."""
    if (total := typed_total(actor, skill_id)) is None:
        return derived(actor, skill_id)
    ability = skills_of(actor.edition)[skill_id].ability
    return Breakdown.of(Term(skill_code(skill_id), total), Term(ability, actor.shift(ability)))


def medicine(actor: Actor, skill_id: str) -> Breakdown:
    """The healing skill as the figure `medicine`, whose override is a term of its own."""
    if "medicine" in actor.sheet.overrides:
        return actor.overridden("medicine", derived(actor, skill_id), "wis")
    return standing(actor, skill_id)


def is_trained(actor: Actor, skill_id: str) -> bool:
    return skill_id in actor.sheet.skill_ranks or typed_total(actor, skill_id) is not None


def lacks_training(actor: Actor, skill_id: str) -> bool:
    return skills_of(actor.edition)[skill_id].trained_only and not is_trained(actor, skill_id)


def _check(actor: Actor, code: str, own: Breakdown, situation: Situation) -> Check:
    changes, edge = actor.check_modifiers(situation)
    dice = modifiers.extra_dice(actor, Selector.CHECK, situation)
    barred_by = actor.check_barred_by(situation)
    return Check(code, own, tuple(each for each in changes if each.value), edge, dice, barred_by)


def ability_check(actor: Actor, ability: str, by: str = "") -> Check:
    situation = about(ability).plus(f"by={by}") if by else about(ability)
    return _check(actor, ability, Breakdown.of(actor.ability(ability)), situation)


def check(actor: Actor, skill_id: str, by: str = "") -> Check:
    """A skill check. With no means named it is by the usual one, or by the next where that one fails."""
    skill = skills_of(actor.edition)[skill_id]
    if not by and skill.by:
        ways = [check(actor, skill_id, each) for each in skill.by]
        usable = next((each for each in ways if not each.barred_by), ways[0])
        return replace(usable, code=skill_code(skill_id)) if usable is ways[0] else usable
    situation = about(skill.ability).plus("skilled", f"skill={skill_id}", f"by={by}")
    found = _check(actor, skill_code(skill_id, by), standing(actor, skill_id), situation)
    changes = (*found.changes, *(modifiers.terms(actor, Selector.MEDICINE) if skill.heals else ()))
    if typed_total(actor, skill_id) is not None:
        included = _always_there(actor, situation)
        changes = tuple(replace(each, off="in-total") if each.code in included else each for each in changes)
    return replace(found, changes=changes)


def _always_there(actor: Actor, situation: Situation) -> set[str]:
    """The codes of the race, feats and items that add to a check, which a typed total has counted."""
    return {
        each.code
        for each in actor.modifiers(Selector.CHECK, Mode.ADD, situation)
        if each.feature and not each.feature.optional and each.feature in actor.picked.features
    }


class Hindrance(Struct, frozen=True):
    """What play has done to a check."""

    change: int
    edge: int
    fails: bool


def hindrances(actor: Actor) -> dict[str, Hindrance]:
    """Find what wounds and conditions do to each skill, or to each of its means where they differ."""
    unhurt = actor.of(replace(actor.creature, state=State(form=actor.state.form)))
    tests = (parse(text) for each in actor.active.modifiers.get(Selector.CHECK, ()) for text in each.when)
    named = [test.values for test in tests if test.name == "skill"]
    found: dict[str, Hindrance] = {}
    # Skills that no test tells apart fare alike, and working each out would hold the panel up.
    alike: dict[object, dict[str, Hindrance]] = {}
    for id_, skill in skills_of(actor.edition).items():
        kind = (skill.ability, skill.by, skill.heals, *(id_ in each for each in named))
        if kind not in alike:
            ways = {by: _hindrance(check(actor, id_, by), check(unhurt, id_, by)) for by in skill.by or ("",)}
            alike[kind] = ways if len(set(ways.values())) > 1 else {"": next(iter(ways.values()))}
        found |= {skill_code(id_, by): each for by, each in alike[kind].items()}
    return found


def _hindrance(now: Check, unhurt: Check) -> Hindrance:
    if now.barred_by:
        return Hindrance(0, 0, fails=True)
    better, worse = (
        set(now.edge.better) - set(unhurt.edge.better),
        set(now.edge.worse) - set(unhurt.edge.worse),
    )
    return Hindrance(now.bonus.total - unhurt.bonus.total, bool(better) - bool(worse), fails=False)


def checks(actor: Actor) -> dict[str, Check]:
    return {skill_id: check(actor, skill_id) for skill_id in skills_of(actor.edition)}


def best(actor: Actor, *skill_ids: str) -> Check:
    return max((check(actor, each) for each in skill_ids), key=lambda each: each.passive.total)
