"""What a saving throw and evasion leave of the damage."""

from collections.abc import Sequence
from enum import Enum, StrEnum

from gm_screen.domain.creature import Save
from gm_screen.rules.common import damage_parts


class Share(StrEnum):
    """How much of the damage is taken. The value names the reason."""

    ALL = ""
    HALF = "saved"
    HALF_BY_EVASION = "evasion"
    NONE = "negated"
    NONE_BY_EVASION = "evaded"

    @property
    def is_evasion(self) -> bool:
        return self in (Share.HALF_BY_EVASION, Share.NONE_BY_EVASION)

    def of(self, parts: Sequence[int]) -> list[int]:
        if self in (Share.NONE, Share.NONE_BY_EVASION):
            return [0] * len(parts)
        return damage_parts.halve(parts) if self else list(parts)


class Evasion(Enum):
    NONE = 0
    ON_A_SAVE = 1
    IMPROVED = 2
    """A failed save halves the damage too. 5e's evasion is of this kind."""


def share_taken(save: Save, saved: bool, evasion: Evasion) -> Share:
    if not save.half:
        return Share.NONE if saved else Share.ALL
    if save.ability != "dex" or evasion is Evasion.NONE:
        return Share.HALF if saved else Share.ALL
    if saved:
        return Share.NONE_BY_EVASION
    return Share.HALF_BY_EVASION if evasion is Evasion.IMPROVED else Share.ALL
