"""How a printed total of 3.5 grows with Hit Dice, class levels, scores and size."""

from collections.abc import Sequence
from fractions import Fraction

from gm_screen.domain.creature import Attack
from gm_screen.domain.dice import Dice
from gm_screen.rules.actor import Actor
from gm_screen.rules.common.advancement import Advance
from gm_screen.rules.grim import tables

_NONE, _HALF, _WHOLE, _MORE = (Fraction(halves, 2) for halves in range(4))
_SECONDARY = 2
"""The least by which a secondary attack's bonus is lower, with Multiattack."""


def _share(actor: Actor, share: Fraction) -> int:
    """A share of the Str modifier. A penalty counts whole."""
    strength = actor.ability("str").value
    return int(strength * share) if strength > 0 or not share else strength


def _dc_base(actor: Actor) -> int:
    """Class levels do nothing for the DC of a racial ability."""
    return 10 + (actor.sheet.hit_dice or actor.level) // 2


class GrimAdvance(Advance):
    def _best_melee(self) -> int:
        return max((each.bonus.total for each in self.printed.attacks if not each.ranged), default=0)

    def _strength(self, modifier: int, likely: Sequence[Fraction]) -> int:
        share = next((each for each in likely if _share(self.old, each) == modifier), likely[0])
        return _share(self.new, share) - _share(self.old, share)

    def attack(self, attack: Attack) -> tuple[int, int]:
        old, new = self.derived(attack)
        to_hit = new.bonus.total - old.bonus.total
        nimbler = self.old.ability("dex").value - self.old.ability("str").value
        by_strength = not old.ranged and all(each.code != "dex" for each in old.bonus.terms)
        # Stat blocks come without their feats: Weapon Finesse shows in a bonus that only Dex explains.
        if by_strength and nimbler > 1 and self._best_melee() >= old.bonus.total + nimbler:
            to_hit += self.ability("dex") - self.ability("str")
        if attack.damage is None or (old.ranged and attack.weapon):
            return to_hit, new.modifier.total - old.modifier.total
        if not attack.damage.groups and not attack.damage.modifier:
            return to_hit, 0
        likely = (self._usual_share(attack, old.grip, ranged=old.ranged), _WHOLE, _MORE, _HALF, _NONE)
        return to_hit, self._strength(attack.damage.modifier - attack.enhancement, likely)

    def _usual_share(self, attack: Attack, grip: str, *, ranged: bool) -> Fraction:
        sheet = self.printed.sheet
        if ranged or "touch" in attack.qualities:
            return _NONE
        if attack.bonus is not None and attack.bonus <= self._best_melee() - _SECONDARY:
            return _HALF
        is_sole = not attack.weapon and len(sheet.attacks) == 1 and len(sheet.routine) <= 1
        return _MORE if is_sole or grip == "two-handed" else _WHOLE

    def dice(self, dice: Dice) -> Dice:
        steps = self.new.size_rank - self.old.size_rank
        text = str(dice)
        for _ in range(abs(steps)):
            text = (tables.LARGER if steps > 0 else tables.SMALLER).get(text, text)
        return Dice.parse(text) if dice.groups else dice

    def crushing(self, modifier: int) -> int:
        return self._strength(modifier, (_NONE, _MORE, _WHOLE, _HALF))

    def dc(self, dc: int, likely: Sequence[str]) -> int:
        ability = self.behind(dc - _dc_base(self.old), likely)
        return _dc_base(self.new) - _dc_base(self.old) + self.ability(ability)

    def spell_dc(self) -> int:
        """Innate spells go by Cha."""
        return self.ability(self.old.casting_ability().code if self.old.caster_level.total else "cha")

    def stat(self, key: str) -> int:
        return self.spell_dc() if key == "spell_dc" else super().stat(key)
