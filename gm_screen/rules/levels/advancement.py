"""How a printed total of 5e grows with Hit Dice, class levels and scores."""

from collections.abc import Sequence
from functools import cached_property

from gm_screen.domain.creature import ABILITIES, Attack
from gm_screen.rules.actor import Actor
from gm_screen.rules.common.advancement import Advance
from gm_screen.rules.levels.actor import LevelsActor
from gm_screen.srd.skills import skills_of

_DC_BASE = 8
_MENTAL = ("cha", "wis", "int")


def _caster_levels(actor: Actor) -> int:
    known = actor.edition.classes
    return sum(
        each.level for each in actor.sheet.classes if each.name in known and known[each.name].casts_with
    )


class LevelsAdvance(Advance):
    old: LevelsActor
    new: LevelsActor

    @property
    def _proficiency_gained(self) -> int:
        return self.new.proficiency.value - self.old.proficiency.value

    @cached_property
    def _printed_proficiency(self) -> int:
        """A block's proficiency goes by its challenge. It shows as an attack's bonus less its modifier."""
        shown = (
            each.bonus - each.damage.modifier
            for each in self.printed.sheet.attacks
            if each.bonus is not None and each.damage and each.damage.modifier
        )
        return max(2, max(shown, default=self.old.proficiency.value))

    def _trained(self, ability: str, total: int) -> int:
        """What a total gains that holds proficiency once, twice or not at all."""
        times = round((total - self.old.ability(ability).value) / self._printed_proficiency)
        return self.ability(ability) + max(0, min(2, times)) * self._proficiency_gained

    def attack(self, attack: Attack) -> tuple[int, int]:
        old, new = self.derived(attack)
        if attack.weapon:
            return new.bonus.total - old.bonus.total, new.modifier.total - old.modifier.total
        likely = (*(("dex", "str") if old.ranged else ("str", "dex")), *_MENTAL, "con")
        added = attack.damage.modifier - attack.enhancement if attack.damage and attack.damage.groups else 0
        aimed = (attack.bonus or 0) - attack.enhancement - self._printed_proficiency
        ability = self.behind(added or aimed, likely)
        adds = bool(attack.damage and attack.damage.groups) and (added or not self.old.ability(ability).value)
        return self.ability(ability) + self._proficiency_gained, self.ability(ability) if adds else 0

    def crushing(self, modifier: int) -> int:
        return self.ability("str") if modifier and modifier == self.old.ability("str").value else 0

    def dc(self, dc: int, likely: Sequence[str]) -> int:
        ability = self.behind(dc - _DC_BASE - self._printed_proficiency, likely)
        return self.ability(ability) + self._proficiency_gained

    def spell_dc(self) -> int:
        return self.ability(self.old.casting_ability().code) + self._proficiency_gained

    def skill(self, skill_id: str, total: int) -> int:
        return self._trained(skills_of(self.old.edition)[skill_id].ability, total)

    def stat(self, key: str) -> int:
        total = self.printed.sheet.overrides[key]
        if (ability := key.removeprefix("save_")) in ABILITIES:
            return self._trained(ability, total)
        if key == "medicine":
            return self.skill(key, total)
        if key in ("spell_dc", "spell_attack"):
            return self.spell_dc()
        return (
            _caster_levels(self.new) - _caster_levels(self.old)
            if key == "caster_level"
            else super().stat(key)
        )
