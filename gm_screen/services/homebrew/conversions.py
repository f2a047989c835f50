"""Every weapon and spell as it is rolled at this table: converted where the rules convert, and upcast."""

from dataclasses import dataclass, replace

from gm_screen.domain import limits
from gm_screen.domain.creature import DamagePart
from gm_screen.domain.dice import Dice
from gm_screen.domain.homebrew import OWN_ID, Homebrew, Setting
from gm_screen.domain.messages import Refusal
from gm_screen.rules import Rules
from gm_screen.rules.common import spells
from gm_screen.rules.homebrew import items
from gm_screen.rules.homebrew.editable_tables import ConversionTable
from gm_screen.rules.homebrew.items import Item
from gm_screen.rules.views import Conversion
from gm_screen.srd.edition import Spell, Weapon

TOP_LEVEL = 20


@dataclass(frozen=True, slots=True)
class Harm:
    """What a weapon or spell rolls, be it damage or healing."""

    parts: tuple[DamagePart, ...] = ()
    times: int = 1
    """Rays, each rolled by itself."""
    conversion: Conversion | None = None
    plus_modifier: bool = False
    stated_pool: int = 0
    """Where the rules give a pool outright, to which `ability` adds."""
    ability: str = ""


@dataclass(frozen=True, slots=True)
class Listed:
    kind: str
    id: str
    item: Item
    figures: dict[str, Setting]
    harm: Harm

    @property
    def own(self) -> bool:
        return self.id.startswith(OWN_ID)


@dataclass(frozen=True, slots=True)
class Upcast:
    by_slot: bool
    """Otherwise by caster level."""
    start: int
    harm: Harm


def _lowest_caster(spell: Spell) -> int:
    return max(1, 2 * spell.level - 1)


def _spell_harm(rules: Rules, spell: Spell, slot: int, caster_level: int) -> Harm:
    slot = max(slot, spell.level) if rules.higher_slots and spell.level else spell.level
    caster_level = max(caster_level, _lowest_caster(spell))
    if spell.healing:
        return Harm(
            (DamagePart(spells.healing(spell, slot, caster_level)),), plus_modifier=spell.plus_ability
        )
    if spell.delivery == "cure":
        cure = rules.stock_cure(slot, caster_level)
        return Harm(
            (DamagePart(cure.dice),) if cure.dice else (), stated_pool=cure.pool, ability=cure.ability
        )
    parts, shots = spells.damage(spell, slot, caster_level), spells.missiles(spell, slot, caster_level)
    if spell.delivery in ("ray", "touch"):
        return Harm(parts, shots, plus_modifier=spell.plus_ability)
    # Missiles that cannot miss are rolled together, here as if at one target.
    return Harm(tuple(replace(each, dice=each.dice.times(shots)) for each in parts))


def _harm(rules: Rules, table: ConversionTable | None, item: Item, slot: int, caster_level: int) -> Harm:
    harm = Harm()
    if isinstance(item, Weapon):
        harm = Harm((DamagePart(Dice.parse(item.damage), item.type),))
    elif isinstance(item, Spell):
        harm = _spell_harm(rules, item, slot, caster_level)
    if not (table and harm.parts):
        return harm
    groups = tuple(group for part in harm.parts for group in part.dice.groups)
    whole = Dice(groups, sum(part.dice.modifier for part in harm.parts))
    return replace(harm, conversion=table.convert(whole))


def listed(rules: Rules, kind: str, slot: int = 1, caster_level: int = 1) -> list[Listed]:
    """A spell beyond the slot or the caster is cast at the lowest that will do."""
    table, fields = rules.conversion(), rules.item_fields(kind)
    return [
        Listed(kind, id_, item, items.figures_of(item, fields), _harm(rules, table, item, slot, caster_level))
        for id_, item in items.items_of(rules.edition, kind).items()
    ]


def upcasts(rules: Rules, item: Item) -> list[Upcast]:
    """Each slot or caster level at which it changes; nothing if it never does."""
    if not isinstance(item, Spell):
        return []
    table, lowest = rules.conversion(), _lowest_caster(item)
    slots = [Upcast(True, n, _harm(rules, table, item, n, 1)) for n in range(item.level, limits.SLOT + 1)]
    levels = [Upcast(False, n, _harm(rules, table, item, 0, n)) for n in range(lowest, TOP_LEVEL + 1)]
    for steps in (slots, levels):
        changes = [
            each for place, each in enumerate(steps) if not place or each.harm != steps[place - 1].harm
        ]
        if len(changes) > 1:
            return changes
    return []


def copies_whole(rules: Rules, original: Listed) -> bool:
    """A few built-in spells have more to them than the form asks, such as a second damage type."""
    if not isinstance(spell := original.item, Spell):
        return True
    copy = items.built(Homebrew(original.kind, "", original.figures))
    assert isinstance(copy, Spell)
    alike = (copy.condition, copy.temporary) == (spell.condition, spell.temporary)
    casts = ((slot, level) for slot in range(limits.SLOT + 1) for level in range(1, TOP_LEVEL + 1))
    stock = spell.delivery == "cure" and not spell.healing
    return (
        alike
        and not stock
        and all(_spell_harm(rules, copy, *at) == _spell_harm(rules, spell, *at) for at in casts)
    )


def foreseen(rules: Rules, own: Homebrew) -> Harm:
    """Of an item that is still being typed."""
    try:
        item = items.built(items.checked(own, rules.item_fields(own.kind)))
    except Refusal:
        return Harm()
    return _harm(rules, rules.conversion(), item, 1, 1)
