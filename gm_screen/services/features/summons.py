"""Brings summoned creatures into play."""

from gm_screen.domain import limits
from gm_screen.domain.conditions import SUMMONED, Condition
from gm_screen.domain.creature import Creature
from gm_screen.domain.features.model import Effect, Link, SummonStep
from gm_screen.domain.names import key, pick
from gm_screen.domain.structs import replace
from gm_screen.services.combat import initiative
from gm_screen.services.features.use import Use
from gm_screen.services.working_copy import WorkingCopy
from gm_screen.srd.bestiary import built_in, other_names
from gm_screen.srd.monster_translation import Translator
from gm_screen.srd.spells import spell_creatures

_CONJURED = Effect(
    marker=True, good=True, gist=("It goes when the spell ends.", "Znika wraz z końcem czaru.")
)


def monster_named(work: WorkingCopy, name: str, language: str = "en") -> Creature:
    """Find a monster by either of its names. A built-in one asked for in Polish comes in Polish."""
    edition = work.rules.edition
    own, polish = work.own_monsters(), other_names(edition.name)
    monsters = [(each.name, each) for each in (*own, *built_in(edition.name))]
    monsters += [(other, each) for english, each in monsters if (other := polish.get(key(english)))]
    # The GM's own stands in place of a built-in one of its name.
    found = next((each for known, each in monsters if key(known) == key(name)), None)
    if found is None and (made := spell_creatures(edition.spell_file).get(name)):
        return Creature(made.name(language), sheet=made.sheet)
    found = found or pick(name, monsters, "unknown-monster")
    is_polish = language == "pl" or key(found.name) != key(name) == key(polish.get(key(found.name), ""))
    return Translator(edition).monster(found) if is_polish and found not in own else found


def summon(use: Use, step: SummonStep) -> list[int]:
    work, owner = use.work, use.owner
    pattern = monster_named(work, use.option or step.creature, use.language)
    count = use.number(step.count, "count")
    rounds = min(limits.ROUNDS, use.number(step.rounds, "rounds")) if step.rounds else None
    bond = Condition(
        SUMMONED,
        rounds,
        effect=_CONJURED,
        source_id=use.owner_id,
        link=step.link or (Link.CONCENTRATION if use.concentration else Link.LIFE),
        origin=use.feature.name,
        slot=use.slot if use.spell else None,
        caster_level=use.scale().level,
    )
    use.end_entry()
    sheet = pattern.sheet
    if step.stands_in:
        borrowed = {"max_health": owner.max_health, "spell_attack": use.stats(ranged=False).attack.total}
        sheet = replace(sheet, overrides=sheet.overrides | borrowed)
    defends = "defends_itself" not in work.rules.unused_columns
    pattern = replace(pattern, sheet=sheet, own_dice=False, defends_itself=defends)
    added = initiative.copies(work, pattern, max(1, min(limits.COPIES, count)), owner.creature.side)
    work.put(*(work.actor(each).add_condition(bond) for each in added))
    if work.fight and (place := work.fight.combatant(owner.creature.id)):
        initiatives = dict.fromkeys(added, place.initiative if step.stands_in else None)
        initiative.set_initiatives(work, initiatives, together=True)
    return added
