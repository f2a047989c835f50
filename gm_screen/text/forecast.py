"""A forecast in words."""

from gm_screen.services.forecast.actions import AREA_TARGETS
from gm_screen.services.forecast.scenario import FOCUSED, MOST_ROUNDS, SPREAD
from gm_screen.services.forecast.statistics import Estimate, Forecast
from gm_screen.text.i18n import N_, _, ngettext
from gm_screen.text.numbers import decimal

VERDICTS = {
    "easy": N_("Easy"),
    "risky": N_("Risky"),
    "dangerous": N_("Dangerous"),
    "deadly": N_("Deadly"),
    "hopeless": N_("Hopeless"),
    "stalemate": N_("Stalemate"),
}
TARGETS = {FOCUSED: N_("Focused on the weakest"), SPREAD: N_("Spread at random")}


def percent(share: float) -> str:
    """Format a share as a percentage. Rounding never makes it read as impossible or certain."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def _chance(estimate: Estimate) -> tuple[str, str]:
    return percent(estimate.value), f"±{decimal(max(0.1, 100 * estimate.margin), 1)}"


def _mean(estimate: Estimate) -> tuple[str, str]:
    return decimal(estimate.value, 1), f"±{decimal(estimate.margin, 2 if estimate.margin < 0.1 else 1)}"


def verdict(forecast: Forecast) -> str:
    return _(VERDICTS[forecast.verdict])


def headings() -> list[str]:
    return [_("Victory"), _("Any death"), _("All down"), _("Rounds"), _("Days to recover")]


def figures(forecast: Forecast) -> list[tuple[str, str]]:
    """Format the forecast's results, each with its margin, in the order of `headings`."""
    counts = forecast.wins, forecast.with_death, forecast.wipes
    return [
        *(_chance(forecast.chance(count)) for count in counts),
        _mean(forecast.rounds.estimate),
        _mean(forecast.days.estimate) if forecast.days.count else ("—", ""),
    ]


def endings(forecast: Forecast) -> list[tuple[str, float]]:
    """List the ways in which the fight can end, from the best to the worst, with their shares."""
    costly = forecast.wins - forecast.clean_wins - forecast.wins_with_death
    counts = (
        (_("won, nobody down"), forecast.clean_wins),
        (_("won, someone down"), costly),
        (_("won, someone dead"), forecast.wins_with_death),
        (_("undecided"), forecast.undecided),
        (_("lost"), forecast.wipes),
    )
    return [(name, count / forecast.fights) for name, count in counts]


def risk_headings() -> tuple[str, str]:
    return _("Goes down"), _("Dies")


def risks(forecast: Forecast) -> list[tuple[str, str, str]]:
    def worded(count: int) -> str:
        return " ".join(_chance(forecast.chance(count)))

    return [(each.name, worded(each.downs), worded(each.deaths)) for each in forecast.risks.values()]


def fights_played(count: int) -> str:
    return ngettext("{n} fight", "{n} fights", count).format(n=count)


def assumptions() -> list[tuple[str, str]]:
    tactics = _(
        "The same for both sides, from present health. Each takes its most harmful attack routine, "
        "limited-use power or damage spell. Casters use stock spells of "
        "their class while slots last, and cure an ally at a third of health or less. Defence dice, where "
        "the rules have them, are spent when they are likely to help. Nobody strikes the fallen."
    )
    left_out = _(
        "Movement, range, cover, flanking and sneak attacks, called shots, smites, a creature's own spell "
        "list, control and protective spells, auras, death bursts, features that are switches, legendary "
        "actions, ability damage, potions, first aid during the fight, and fleeing."
    )
    reading = _(
        "Margins (±) hold 19 times in 20, and cover only the luck of the dice. Recovery is full rest with "
        "every care check made and no magic."
    )
    area = ngettext("An area catches {n} enemy.", "An area catches {n} enemies.", AREA_TARGETS)
    limit = ngettext(
        "After {n} round a fight is undecided.", "After {n} rounds a fight is undecided.", MOST_ROUNDS
    )
    return [
        (_("Tactics"), f"{tactics} {area.format(n=AREA_TARGETS)}"),
        (_("Left out"), left_out),
        (_("The figures"), f"{reading} {limit.format(n=MOST_ROUNDS)}"),
    ]


def report(forecast: Forecast, targeting: str, seed: int) -> str:
    pairs = zip(headings(), figures(forecast), strict=True)
    down, dead = risk_headings()
    lines = (
        f"{verdict(forecast)} · {fights_played(forecast.fights)} · {_(TARGETS[targeting])} · seed={seed}",
        " · ".join(f"{heading} {value} {margin}".strip() for heading, (value, margin) in pairs),
        *(f"{name}: {down} {downs} · {dead} {deaths}" for name, downs, deaths in risks(forecast)),
    )
    return "\n".join(lines)
