"""The panels of a GM's screen, as the campaign's rulings have them."""

from fractions import Fraction
from itertools import count

from gm_screen.domain.creature import Creature, Sheet
from gm_screen.domain.dice import Dice
from gm_screen.domain.phrase import Phrase, phrase
from gm_screen.rules.levels import arithmetic, healing, magic, tables
from gm_screen.rules.levels.body import LevelsBody
from gm_screen.rules.levels.conversion import convert
from gm_screen.rules.panels import (
    NOTHING,
    ROUNDS,
    WHOLE_BODY,
    Handout,
    Panel,
    conditions,
    experience,
    gear,
    modifier,
    named,
    plain,
    span,
    times,
)
from gm_screen.rules.requests import Remedy
from gm_screen.rules.views import Track

_WEAPON_DICE = ("1", "1d4", "1d6", "1d8", "1d10", "1d12", "2d6")
_BOTH = {"eye": phrase("both-eyes"), "ear": phrase("both-ears")}
_AT_ONCE = {part: phrase(f"levels.at-once-{part}") for part in ("leg", "hand", "head")}


def panels(anyone: LevelsBody) -> tuple[Panel, ...]:
    """Any creature will do: it carries the edition, the rulings and the tables."""
    # With no modifier of its own, its figures are the constants of each formula.
    average = anyone.of(Creature("", sheet=Sheet(hit_dice=1)))
    return (
        _attack(average),
        _defence_dice(average),
        _wounds(),
        _dying(),
        _called_shots(average),
        _armour(average),
        _shields(average),
        _healing(),
        _magical_healing(average),
        _weapon_conversion(average),
        _conversion(average),
        _sizes(average),
        _health_bonus(average.drafts),
        experience(average.xp_for),
        conditions(map(_condition, tables.CONDITIONS)),
    )


def _attack(average: LevelsBody) -> Panel:
    wards, early = phrase("levels.step-wards"), average.rulings["resistance"] == "before-armour"
    steps = (
        phrase("levels.step-roll"),
        phrase("levels.step-defend", n=tables.DEFENCE_DICE_A_ROLL),
        phrase("levels.step-pool", n=next(over for over in count() if arithmetic.margin_dice(over, 0))),
        *[wards] * early,
        phrase("levels.step-armour"),
        phrase("levels.step-soak", n=average.soak_dice.total),
        *[wards] * (not early),
        phrase("levels.step-loss"),
    )
    rows = tuple((plain(number), step) for number, step in enumerate(steps, 1))
    lines = (phrase("levels.success"), phrase("levels.spells"))
    return Panel("attack", phrase("panel-attack"), lines, (phrase("head-step"), phrase("head-what")), rows)


def _defence_dice(average: LevelsBody) -> Panel:
    base = average.max_defence_dice.total - average.level
    lines = (
        phrase("levels.defence-pool", n=base, most=tables.MOST_DEFENCE_DICE),
        phrase(
            "levels.defence-limit", n=tables.DEFENCE_DICE_A_ROLL, least=arithmetic.defence_dice_a_round(0)
        ),
    )
    return Panel("defence-dice", named("defence_dice"), lines)


def _wounds() -> Panel:
    rows, cards = [], []
    for left, row in tables.WOUND_ROWS.items():
        effect = phrase(f"levels.wound-{left}")
        rows.append((plain(left), effect))
        rest = phrase("levels.rest-for-level", n=row.rest_days)
        care = phrase(
            "levels.care-days" if row.cared_days else "levels.care-night", dc=row.care_dc, n=row.cared_days
        )
        cards.append(
            Handout(
                named("serious-wound"),
                phrase("levels.left", n=left),
                (effect, rest, care),
                (times(row.pace), phrase("applies-to-speed")),
                WHOLE_BODY,
                (Track(phrase("track-days-to-level"), row.rest_days, 0),),
                phrase("ends-with-healing"),
            )
        )
    header = (phrase("head-levels-left"), phrase("head-effect"))
    lines = (phrase("levels.wounds-rule"),)
    return Panel("wounds", phrase("panel-wounds"), lines, header, tuple(rows), tuple(cards))


def _dying() -> Panel:
    saves = phrase("levels.death-saves", dc=tables.DEATH_SAVE_DC, n=tables.DEATH_SAVES)
    tallies = tuple(
        Track(label, tables.DEATH_SAVES, 0)
        for label in (phrase("track-saves-made"), phrase("track-saves-failed"))
    )
    none_left = phrase("levels.left", n=0)
    cards = (
        Handout(named("dying"), none_left, (phrase("levels.dying"), saves), None, WHOLE_BODY, tallies),
        Handout(named("stable"), none_left, (phrase("levels.stable"),), part=WHOLE_BODY),
    )
    lines = (
        phrase("levels.at-zero"),
        saves,
        phrase("levels.hurt-while-dying"),
        phrase("levels.first-aid", dc=tables.FIRST_AID_DC),
    )
    return Panel("dying", phrase("panel-dying"), lines, handouts=cards)


def _chief_penalty(average: LevelsBody, part: str) -> tuple[Phrase, Phrase]:
    if part != "leg":
        return named("disadvantage"), phrase(f"levels.hinders-{part}")
    pace = Fraction(average.with_injury("left-leg").speed().total, average.speed().total)
    return times(pace), phrase("applies-to-speed")


def _called_shots(average: LevelsBody) -> Panel:
    rows, cards = [], []
    for part, penalty in tables.AIM_PENALTY.items():
        effect = phrase(f"levels.{part}")
        rows.append((phrase(f"part-{part}"), modifier(penalty), _AT_ONCE.get(part, NOTHING), effect))
        lines = (effect, *([_BOTH[part]] if part in _BOTH else []))
        title, kind = phrase(f"levels.injury-{part}"), phrase("kind-called-shot")
        big = _chief_penalty(average, part)
        cards.append(Handout(title, kind, lines, big, part, ends=phrase("ends-at-full-health")))
    return Panel(
        "called-shots",
        phrase("panel-called-shots"),
        (phrase("levels.aim-rule"), phrase("injuries-last"), *_BOTH.values()),
        (phrase("head-aim"), phrase("head-to-hit"), phrase("head-at-once"), phrase("head-injury")),
        tuple(rows),
        tuple(cards),
    )


def _condition(name: str) -> Handout:
    affliction = tables.CONDITIONS[name]
    big = (plain(0), phrase("applies-to-speed")) if affliction.still and affliction.acts else None
    tracks = () if name.startswith("exhaustion") else (ROUNDS,)
    return Handout(named(name), phrase("kind-condition"), (phrase(f"levels.{name}"),), big, tracks=tracks)


def _armour(average: LevelsBody) -> Panel:
    caps = average.rulings["armour-caps-dex"] == "yes"
    rows = tuple(
        (
            gear(armour, phrase(f"armour-{name}")),
            plain(armour.bonus),
            *[NOTHING if armour.max_dex is None else modifier(armour.max_dex)] * caps,
        )
        for name, armour in average.edition.armour.items()
    )
    lines = (
        phrase("levels.ac-capped" if caps else "levels.ac-free"),
        phrase("levels.best-armour", n=tables.MAGE_ARMOUR),
    )
    header = (named("armour"), phrase("head-dice"), *[phrase("head-dex")] * caps)
    return Panel("armour", named("armour"), lines, header, rows)


def _shields(average: LevelsBody) -> Panel:
    rows = tuple(
        (
            gear(shield, phrase(f"shield-{name}")),
            *map(modifier, (shield.melee, shield.ranged, shield.dex_saves)),
        )
        for name, shield in average.edition.shields.items()
    )
    cover = phrase("levels.cover", half=tables.COVER["half"], most=tables.COVER["three-quarters"])
    header = (named("shield"), phrase("head-melee"), phrase("head-missiles"), named("save_dex"))
    return Panel("shields", phrase("panel-shields"), (cover, phrase("levels.flimsy")), header, rows)


def _healing() -> Panel:
    rows = tuple(
        (
            plain(left),
            phrase("cell-days", n=row.rest_days),
            plain(row.care_dc),
            phrase("cell-days", n=row.cared_days) if row.cared_days else phrase("cell-next-night"),
        )
        for left, row in sorted(tables.WOUND_ROWS.items())
    )
    lines = (
        phrase("levels.dressing", dc=tables.DRESSING_DC, n=tables.SELF_TREATMENT),
        phrase("levels.serious-rest"),
        phrase("levels.light-rest", n=healing.UNDRESSED_A_DAY),
    )
    header = (
        phrase("head-levels-left"),
        phrase("head-rest"),
        phrase("head-care-dc"),
        phrase("head-with-care"),
    )
    return Panel("healing", phrase("panel-healing"), lines, header, rows)


def _magical_healing(average: LevelsBody) -> Panel:
    first, second = (magic.cure_pool(average, Remedy("spell", amount=slot)).total for slot in (1, 2))
    rows = (
        (plain(0), plain(magic.cost_of_next_level(average.at_health(0)))),
        *((plain(left), plain(row.cure_cost)) for left, row in sorted(tables.WOUND_ROWS.items())),
        (phrase("cell-light-level"), plain(magic.cost_of_next_level(average))),
    )
    lines = (
        phrase("levels.cure-wounds", n=first, more=second - first),
        phrase(f"levels.leftover-{average.rulings['leftover']}"),
    )
    header = (phrase("head-levels-left"), phrase("head-successes"))
    return Panel("magical-healing", phrase("panel-magical-healing"), lines, header, rows)


def _weapon_conversion(average: LevelsBody) -> Panel:
    rows = tuple(
        (phrase("cell-dice", dice=dice), plain(average.converted(Dice.parse(dice)))) for dice in _WEAPON_DICE
    )
    header = (named("weapon"), phrase("head-pool"))
    return Panel("weapon-conversion", phrase("panel-weapon-conversion"), (), header, rows)


def _half_points(limit: float) -> Phrase:
    """No dice average anything finer, and ½ needs no decimal sign."""
    whole, half = divmod(int(limit * 2), 2)
    return phrase("cell-and-a-half", n=whole) if half else plain(whole)


def _conversion(average: LevelsBody) -> Panel:
    drafts = average.drafts
    odd = {average.converted(Dice.parse(dice)) for dice in drafts.printed}
    rows = tuple(
        (_half_points(limit), phrase("cell-marked", n=pool) if pool in odd else plain(pool))
        for pool, limit in enumerate(drafts.conversion, 1)
    )
    remarks = (
        phrase(
            f"levels.odd-{average.rulings['conversion']}",
            dice=dice,
            printed=printed,
            n=convert(Dice.parse(dice), drafts, as_printed=False).pool,
        )
        for dice, printed in drafts.printed.items()
    )
    lines = (phrase("levels.convert", n=len(drafts.conversion)), *remarks)
    header = (phrase("head-average"), phrase("head-pool"))
    return Panel("conversion", phrase("panel-conversion"), lines, header, rows)


def _sizes(average: LevelsBody) -> Panel:
    rows = tuple(
        (
            named(size),
            modifier(getattr(row, average.rulings["size-ac"])),
            plain(row.light),
            plain(row.serious),
        )
        for size, row in average.drafts.sizes.items()
    )
    header = (named("size"), named("ac"), phrase("head-light-levels"), named("serious_levels"))
    return Panel("sizes", phrase("panel-sizes"), (), header, rows)


def _health_bonus(drafts: tables.Tables) -> Panel:
    lasts = (*(first - 1 for first in drafts.tiers[1:]), None)
    header = (named("hit-die"), *map(span, drafts.tiers, lasts))
    rows = (
        *(
            (phrase("cell-dice", dice=f"d{sides}"), *map(modifier, bonuses))
            for sides, bonuses in drafts.class_bonus.items()
        ),
        (phrase("cell-monster"), *map(modifier, drafts.monster_bonus)),
    )
    return Panel("health-bonus", phrase("panel-health-bonus"), (phrase("levels.health-sum"),), header, rows)
