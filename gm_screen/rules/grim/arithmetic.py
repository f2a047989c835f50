"""The sums of Grim'n'Gritty over plain integers, with no dice and no explanations."""

from collections.abc import Sequence
from fractions import Fraction

MOST_THREAT_WIDTH = 19


def bonus_hit_points(growth: str, level: int) -> int:
    if growth == "slow":
        return 10 if level == 19 else level // 2  # the table prints 10 at level 19
    return level if growth == "fast" else 3 * level // 4


def base_defence(column: str, level: int) -> int:
    return {"good": 2 + level // 2, "average": 1 + (2 * level + 1) // 5, "poor": level // 3}[column]


def base_attack(pace: str, level: int) -> int:
    return {"fast": level, "medium": 3 * level // 4, "slow": level // 2}[pace]


def base_save(level: int, *, good: bool) -> int:
    return 2 + level // 2 if good else level // 3


def death_threshold(size_factor: Fraction) -> int:
    return -max(1, int(10 * size_factor))


def hits(attack_die: int | None, attack: int, defence_die: int | None, defence: int) -> bool:
    """Whether an attack roll hits. A die is None where only the total was called."""
    if attack_die == 1 or defence_die == 20:
        return False
    return attack_die == 20 or defence_die == 1 or attack > defence


def saves(die: int | None, total: int, dc: int) -> bool:
    return die != 1 and (die == 20 or total >= dc)


def skill_step(attack_bonus: int) -> int:
    return min(4, max(0, (attack_bonus - 1) // 5))


def sneak_bonus(dice: int) -> int:
    return 4 + (dice - 1) // 2 if dice > 0 else 0


def lowest_threat(usual: int, sneak_dice: int, *, doubled: bool) -> int:
    width = 21 - usual + sneak_dice // 2
    return 21 - min(MOST_THREAT_WIDTH, width * 2 if doubled else width)


def worn_against(bonus: int, damage_type: str, *, metal: bool, on_skin: bool) -> int:
    if metal and damage_type == "cold":
        return bonus // 2
    if metal and damage_type == "lightning":
        return 0 if on_skin else bonus * 2
    return bonus


def breached(protection: int, penetration: int, *, pierced: bool) -> int:
    return max(0, protection - (protection // 2 if pierced else 0) - penetration)


def past_protection(parts: Sequence[int], protections: Sequence[int]) -> list[int]:
    """Take Protection off the parts of a hit.

    It counts once: each part meets what the earlier ones left of it.
    """
    used, through = 0, []
    for part, protection in zip(parts, protections, strict=True):
        stopped = min(part, max(0, protection - used))
        used += stopped
        through.append(part - stopped)
    return through


def wound_penalty(health: int, maximum: int, *, any_damage: bool) -> int:
    if 4 * health < maximum:
        return -6
    if 2 * health < maximum:
        return -4
    return -2 if 4 * health <= 3 * maximum or (any_damage and health < maximum) else 0


def causes_pain(before: int, after: int, maximum: int, *, below_half: bool) -> bool:
    return 2 * after < maximum <= 2 * before if below_half else 2 * (before - after) > maximum
