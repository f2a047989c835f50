"""The panels of a GM's screen, as the campaign's rulings have them."""

from fractions import Fraction
from itertools import count

from gm_screen.domain.creature import Creature, Sheet
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.model import Effect
from gm_screen.domain.features.modifiers import Flag, Selector
from gm_screen.domain.messages import Message, message
from gm_screen.rules.levels import arithmetic, healing, magical_healing, tables
from gm_screen.rules.levels.actor import LevelsActor
from gm_screen.rules.levels.conversion import convert
from gm_screen.rules.levels.editable_tables import WEAPON_DICE
from gm_screen.rules.panel_cells import NOTHING, gear, modifier, named, plain, span, times
from gm_screen.rules.reference_panels import ROUNDS, WHOLE_BODY, Handout, Panel, conditions, experience
from gm_screen.rules.requests import HealingRequest
from gm_screen.rules.views import Track

_BOTH = {"eye": message("both-eyes"), "ear": message("both-ears")}
_AT_ONCE = {part: message(f"levels.at-once-{part}") for part in ("leg", "hand", "head")}


def panels(anyone: LevelsActor) -> tuple[Panel, ...]:
    """Build the reference panels.

    Any creature will do: it carries the edition, the rulings and the tables.
    """
    # With no modifier of its own, its figures are the constants of each formula.
    average = anyone.of(Creature("", sheet=Sheet(hit_dice=1)))
    return (
        _attack(average),
        _defence_dice(average),
        _wounds(),
        _dying(),
        *([_called_shots(average)] if average.rulings["called-shots"] == "on" else []),
        _armour(average),
        _shields(average),
        _healing(),
        _magical_healing(average),
        _weapon_conversion(average),
        _conversion(average),
        _sizes(average),
        _health_bonus(average.drafts),
        experience(average.xp_for),
        conditions(_condition(*each) for each in anyone.edition.srd_conditions.items()),
    )


def _attack(average: LevelsActor) -> Panel:
    resistances, early = message("levels.step-wards"), average.rulings["resistance"] == "before-armour"
    steps = (
        message("levels.step-roll"),
        message("levels.step-defend", n=tables.DEFENCE_DICE_A_ROLL),
        message("levels.step-pool", n=next(over for over in count() if arithmetic.margin_dice(over, 0))),
        *[resistances] * early,
        message("levels.step-armour"),
        message("levels.step-soak", n=average.soak_dice.total),
        *[resistances] * (not early),
        message("levels.step-loss"),
    )
    rows = tuple((plain(number), step) for number, step in enumerate(steps, 1))
    lines = (message("levels.success"), message("levels.spells"))
    return Panel("attack", message("panel-attack"), lines, (message("head-step"), message("head-what")), rows)


def _defence_dice(average: LevelsActor) -> Panel:
    base = average.max_defence_dice.total - average.level
    least = arithmetic.defence_dice_a_round(0)
    pool = message("levels.defence-pool", n=base, most=tables.MOST_DEFENCE_DICE)
    limit = message("levels.defence-limit", n=tables.DEFENCE_DICE_A_ROLL, least=least)
    return Panel("defence-dice", named("defence_dice"), (pool, limit))


def _wounds() -> Panel:
    rows, cards = [], []
    for left, row in tables.WOUND_ROWS.items():
        effect = message(f"levels.wound-{left}")
        rows.append((plain(left), effect))
        rest = message("levels.rest-for-level", n=row.rest_days)
        cared = "levels.care-days" if row.cared_days else "levels.care-night"
        lines = (effect, rest, message(cared, dc=row.care_dc, n=row.cared_days))
        title, kind = named("serious-wound"), message("levels.left", n=left)
        big = (times(row.pace), message("applies-to-speed"))
        track = Track(message("track-days-to-level"), row.rest_days, 0)
        cards.append(Handout(title, kind, lines, big, WHOLE_BODY, (track,), message("ends-with-healing")))
    header = (message("head-levels-left"), message("head-effect"))
    rule = message("levels.wounds-rule")
    return Panel("wounds", message("panel-wounds"), (rule,), header, tuple(rows), tuple(cards))


def _dying() -> Panel:
    saves = message("levels.death-saves", dc=tables.DEATH_SAVE_DC, n=tables.DEATH_SAVES)
    labels = (message("track-saves-made"), message("track-saves-failed"))
    tallies = tuple(Track(label, tables.DEATH_SAVES, 0) for label in labels)
    none_left = message("levels.left", n=0)
    cards = (
        Handout(named("dying"), none_left, (message("levels.dying"), saves), None, WHOLE_BODY, tallies),
        Handout(named("stable"), none_left, (message("levels.stable"),), part=WHOLE_BODY),
    )
    aid = message("levels.first-aid", dc=tables.FIRST_AID_DC)
    lines = (message("levels.at-zero"), saves, message("levels.hurt-while-dying"), aid)
    return Panel("dying", message("panel-dying"), lines, handouts=cards)


def _chief_penalty(average: LevelsActor, part: str) -> tuple[Message, Message]:
    if part != "leg":
        return named("disadvantage"), message(f"levels.hinders-{part}")
    pace = Fraction(average.with_injury("left-leg").speed().total, average.speed().total)
    return times(pace), message("applies-to-speed")


def _called_shots(average: LevelsActor) -> Panel:
    rows, cards = [], []
    for part, penalty in tables.AIM_PENALTY.items():
        effect = message(f"levels.{part}")
        rows.append((message(f"part-{part}"), modifier(penalty), _AT_ONCE.get(part, NOTHING), effect))
        lines = (effect, *([_BOTH[part]] if part in _BOTH else []))
        title, kind = message(f"levels.injury-{part}"), message("kind-called-shot")
        big = _chief_penalty(average, part)
        cards.append(Handout(title, kind, lines, big, part, ends=message("ends-at-full-health")))
    rules = (message("levels.aim-rule"), message("injuries-last"), *_BOTH.values())
    header = (message("head-aim"), message("head-to-hit"), message("head-at-once"), message("head-injury"))
    return Panel("called-shots", message("panel-called-shots"), rules, header, tuple(rows), tuple(cards))


def _condition(name: str, effect: Effect) -> Handout:
    is_still = any((each.on, each.value) == (Selector.SPEED, "0") for each in effect.modifiers)
    big = (
        (plain(0), message("applies-to-speed")) if is_still and Flag.NO_ACTIONS not in effect.flags else None
    )
    tracks = () if name.startswith("exhaustion") else (ROUNDS,)
    return Handout(named(name), message("kind-condition"), (message(f"levels.{name}"),), big, tracks=tracks)


def _armour(average: LevelsActor) -> Panel:
    caps = average.rulings["armour-caps-dex"] == "yes"
    rows = tuple(
        (
            gear(armour, message(f"armour-{name}")),
            plain(armour.bonus),
            *[NOTHING if armour.max_dex is None else modifier(armour.max_dex)] * caps,
        )
        for name, armour in average.edition.armour.items()
    )
    lines = (
        message("levels.ac-capped" if caps else "levels.ac-free"),
        message(
            "levels.best-armour", n=int(average.edition.picks["mage-armour"].features[0].modifiers[0].value)
        ),
    )
    header = (named("armour"), message("head-dice"), *[message("head-dex")] * caps)
    return Panel("armour", named("armour"), lines, header, tuple(rows))


def _shields(average: LevelsActor) -> Panel:
    rows = tuple(
        (gear(each, message(f"shield-{name}")), *map(modifier, (each.melee, each.ranged, each.dex_saves)))
        for name, each in average.edition.shields.items()
    )
    cover = message("levels.cover", half=tables.COVER["half"], most=tables.COVER["three-quarters"])
    header = (named("shield"), message("head-melee"), message("head-missiles"), named("save_dex"))
    return Panel("shields", message("panel-shields"), (cover, message("levels.flimsy")), header, rows)


def _healing() -> Panel:
    rows = []
    for left, row in sorted(tables.WOUND_ROWS.items()):
        cared = message("cell-days", n=row.cared_days) if row.cared_days else message("cell-next-night")
        rows.append((plain(left), message("cell-days", n=row.rest_days), plain(row.care_dc), cared))
    lines = (
        message("levels.dressing", dc=tables.DRESSING_DC, n=tables.SELF_TREATMENT),
        message("levels.serious-rest"),
        message("levels.light-rest", n=healing.UNDRESSED_A_DAY),
    )
    header = tuple(map(message, ("head-levels-left", "head-rest", "head-care-dc", "head-with-care")))
    return Panel("healing", message("panel-healing"), lines, header, tuple(rows))


def _magical_healing(average: LevelsActor) -> Panel:
    cures = (HealingRequest("spell", slot) for slot in (1, 2))
    first, second = (magical_healing.cure_pool(average, each).total for each in cures)
    rows = (
        (plain(0), plain(magical_healing.cost_of_next_level(average.at_health(0)))),
        *((plain(left), plain(row.cure_cost)) for left, row in sorted(tables.WOUND_ROWS.items())),
        (message("cell-light-level"), plain(magical_healing.cost_of_next_level(average))),
    )
    lines = (
        message("levels.cure-wounds", n=first, more=second - first),
        message(f"levels.leftover-{average.rulings['leftover']}"),
    )
    header = (message("head-levels-left"), message("head-successes"))
    return Panel("magical-healing", message("panel-magical-healing"), lines, header, rows)


def _weapon_conversion(average: LevelsActor) -> Panel:
    pools = {dice: average.converted(Dice.parse(dice)) for dice in WEAPON_DICE}
    rows = tuple((message("cell-dice", dice=dice), plain(pool)) for dice, pool in pools.items())
    header = (named("weapon"), message("head-pool"))
    return Panel("weapon-conversion", message("panel-weapon-conversion"), (), header, rows)


def _half_points(limit: float) -> Message:
    """Format an average to the half point. No dice average anything finer, and ½ needs no decimal sign."""
    whole, half = divmod(int(limit * 2), 2)
    return message("cell-and-a-half", n=whole) if half else plain(whole)


def _conversion(average: LevelsActor) -> Panel:
    drafts = average.drafts
    odd = {average.converted(Dice.parse(dice)) for dice in drafts.printed}
    rows = tuple(
        (_half_points(limit), message("cell-marked", n=pool) if pool in odd else plain(pool))
        for pool, limit in enumerate(drafts.conversion, 1)
    )
    code = f"levels.odd-{average.rulings['conversion']}"
    remarks = (
        message(code, dice=dice, printed=printed, n=convert(Dice.parse(dice), drafts, as_printed=False).pool)
        for dice, printed in drafts.printed.items()
    )
    lines = (message("levels.convert", n=len(drafts.conversion)), *remarks)
    header = (message("head-average"), message("head-pool"))
    return Panel("conversion", message("panel-conversion"), lines, header, rows)


def _sizes(average: LevelsActor) -> Panel:
    ruling = average.rulings["size-ac"]
    rows = tuple(
        (named(size), modifier(getattr(row, ruling)), plain(row.light), plain(row.serious))
        for size, row in average.drafts.sizes.items()
    )
    header = (named("size"), named("ac"), message("head-light-levels"), named("serious_levels"))
    return Panel("sizes", message("panel-sizes"), (), header, rows)


def _health_bonus(drafts: tables.Tables) -> Panel:
    lasts = (*(first - 1 for first in drafts.tiers[1:]), None)
    header = (named("hit-die"), *map(span, drafts.tiers, lasts))
    classes = [(message("cell-dice", dice=f"d{sides}"), each) for sides, each in drafts.class_bonus.items()]
    bonuses = [*classes, (message("cell-monster"), drafts.monster_bonus)]
    rows = tuple((name, *map(modifier, each)) for name, each in bonuses)
    return Panel("health-bonus", message("panel-health-bonus"), (message("levels.health-sum"),), header, rows)
