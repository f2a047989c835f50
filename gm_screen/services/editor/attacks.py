"""Changes to a draft's attacks, and the figures that they would have if none were typed."""

import re

from gm_screen.domain import limits
from gm_screen.domain.creature import Attack
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.model import AttackStep
from gm_screen.domain.names import free_names, place_among
from gm_screen.domain.numbers import plain, within
from gm_screen.domain.structs import replace
from gm_screen.rules.common.weapons import wielded
from gm_screen.rules.views import ResolvedAttack
from gm_screen.services.editor import features
from gm_screen.services.editor.draft import Draft, Ref
from gm_screen.srd.edition import Weapon

_BLANK = Attack("")


def derived(attack: Ref, *fields: str) -> ResolvedAttack:
    """Work an attack out as it would be with these fields left empty."""
    view, place = attack.draft.view, int(attack.path[-1])
    own = list(view.creature.sheet.attacks)
    emptied = replace(own[place], **{name: getattr(_BLANK, name) for name in fields})
    if emptied != own[place]:
        own[place] = emptied
        view = attack.draft.view_of(replace(view.creature.sheet, attacks=tuple(own)))
    return view.actor.attacks[place]


def weapon_of(attack: Ref) -> Weapon:
    return wielded(attack.draft.view.actor, attack.value).weapon


def _add(draft: Draft, attack: Attack) -> Ref:
    [name] = free_names(attack.name, 1, (each.name for each in draft.creature.sheet.attacks))
    return (draft.sheet / "attacks").append(replace(attack, name=name))


def add_weapon(draft: Draft, weapon: str, language: str) -> None:
    _add(draft, Attack(draft.edition.weapons[weapon].name(language), weapon))


def add_natural(draft: Draft, name: str) -> None:
    draft.focus = (_add(draft, Attack(name, dice=Dice.of(1, 6), damage_type="slashing")) / "name").path


def _places(draft: Draft) -> list[int | None]:
    """Give the place of each attack of the full attack."""
    sheet = draft.creature.sheet
    return [place_among(name, (each.name for each in sheet.attacks)) for name in sheet.routine]


def times_in_routine(attack: Ref) -> int:
    return _places(attack.draft).count(int(attack.path[-1]))


def set_times_in_routine(attack: Ref, times: int) -> None:
    """Put an attack into the full attack so many times. The others keep their order."""
    routine, places = attack.draft.sheet / "routine", _places(attack.draft)
    if times != times_in_routine(attack):
        others = [name for name, place in zip(routine.value, places, strict=True) if place != attack.path[-1]]
        first = next((at for at, place in enumerate(places) if place == attack.path[-1]), len(others))
        within(times, 0, limits.ATTACKS - len(others))
        routine.set((*others[:first], *[attack.value.name] * times, *others[first:]))


def rename(attack: Ref, text: str) -> None:
    """Rename an attack, also in the full attack, its riders, its counter and the steps that make it."""
    draft, old = attack.draft, attack.value.name
    name = features.read_name(text, [each.value.name for each in attack.parent if each != attack])
    places = _places(draft)
    if counter := features.counter_named(draft, old):
        features.rename_counter(counter, name)
    for each, place in zip(draft.sheet / "routine", places, strict=True):
        if place == attack.path[-1]:
            each.set(name)
    for rider in attack / "features":
        if features.is_alike(rider.value.name, old, draft.edition):
            (rider / "name").set(name)
    (attack / "name").set(name)
    features.redirect(draft, AttackStep, "attack", old, name)


def remove(attack: Ref) -> None:
    set_times_in_routine(attack, 0)
    attack.remove()


def damage_text(attack: Attack) -> str:
    """Write the damage as `set_damage` reads it."""
    if attack.damage is None or (attack.damage == Dice() and not attack.weapon):
        return str(attack.dice or "")
    return str(attack.damage) + "+0" * bool(attack.damage.groups and not attack.damage.modifier)


def set_damage(attack: Ref, text: str) -> None:
    """Set the damage: dice alone, to which the modifier is added, or a total with its own number.

    With none a weapon deals its own, and any other attack nothing.
    """
    dice = Dice.parse(text) if text else None
    is_total = dice is not None and (
        not dice.groups or bool(re.search(r"[+-] ?\d+$", plain(text))) or bool(dice.modifier)
    )
    total = dice if is_total else None if dice or attack.value.weapon else Dice()
    attack.set(replace(attack.value, damage=total, dice=None if is_total else dice))


def set_weapon(attack: Ref, weapon: str) -> None:
    if not weapon and attack.value.damage is None and attack.value.dice is None:
        (attack / "dice").set(derived(attack).dice)
    (attack / "weapon").set(weapon)
