"""The columns of each table."""

from gm_screen.gui.models.rows import Column, Look
from gm_screen.rules import Rules
from gm_screen.rules.views import Severity
from gm_screen.services.queries import Seat
from gm_screen.text import creatures
from gm_screen.text.catalogue import _
from gm_screen.text.sentences import flat
from gm_screen.text.terms import capital, number, short_title, title, word
from gm_screen.text.workings import days_count, figure_text, sum_text


def chips(row: Seat) -> list[tuple[str, Severity]]:
    portrait = row.portrait
    # Wounds show in the health beside them, so where room is short they give way to what does not.
    urgent = (portrait.body.status, *portrait.body.conditions, *portrait.body.injuries)
    ranked = sorted(portrait.sufferings, key=lambda each: (*urgent, each.id).index(each.id))
    found = [(creatures.suffering_title(each), each.severity) for each in ranked]
    marks = {
        title("flat-footed"): row.flat_footed and not portrait.body.is_dead,
        _("Retired"): portrait.creature.retired,
        title("away"): portrait.creature.away,
    }
    first = {
        _("Delaying"): row.waiting == "delay",
        _("Action ready"): row.waiting == "ready",
        title("hidden"): portrait.creature.hidden,
    }
    return (
        [(text, Severity.NEUTRAL) for text, holds in first.items() if holds]
        + found
        + [(text, Severity.NEUTRAL) for text, holds in marks.items() if holds]
    )


def kind(row: Seat) -> str:
    return creatures.kind(row.portrait.creature, row.portrait.rules.edition)


def _name(width: int = 0) -> Column:
    def searched(row: Seat) -> str:
        creature = row.portrait.creature
        return " ".join((creature.name, kind(row), creature.player, creature.group))

    return Column(
        title("name"),
        lambda row: row.portrait.name,
        width,
        Look.NAME,
        explanation=lambda row: f"{row.portrait.name}\n{creatures.description(row.portrait)}",
        searched=searched,
    )


def _health(width: int) -> Column:
    return Column(
        title("health"),
        lambda row: creatures.health_text(row.portrait.health),
        width,
        Look.HEALTH,
        rank=lambda row: row.portrait.health.now / row.portrait.health.maximum,
    )


def _figure(key: str) -> Column:
    return Column(
        short_title(key),
        lambda row: figure_text(row.shown.figures[key]),
        56,
        rank=lambda row: row.shown.figures[key].value,
        explanation=lambda row: sum_text(row.shown.figures[key].working),
        hampered=lambda row: row.shown.figures[key].hampered,
    )


def _conditions() -> Column:
    def listed(row: Seat) -> str:
        return ", ".join(text for text, _severity in chips(row))

    def explained(row: Seat) -> str:
        return "\n".join(map(flat, creatures.sufferings_told(row.shown.sufferings))) or listed(row)

    return Column(_("Conditions"), listed, 0, Look.CHIPS, explanation=explained, searched=listed)


def _level() -> Column:
    return Column(
        title("level"), lambda row: str(row.portrait.body.level), 52, rank=lambda row: row.portrait.body.level
    )


def order_columns(rules: Rules) -> list[Column]:
    initiative = Column(
        _("Init"), lambda row: "" if row.initiative is None else number(row.initiative), 52, Look.STRONG
    )
    return [initiative, _name(216), _health(208), *map(_figure, rules.table_figures), _conditions()]


def roster_columns() -> list[Column]:
    def side(row: Seat) -> str:
        creature = row.portrait.creature
        return " · ".join(filter(None, (capital(word("sides", creature.side)), creature.group)))

    def experience(row: Seat) -> str:
        xp = row.portrait.creature.xp
        return f"{xp} · " + _("level due") if row.portrait.body.level_due else str(xp or "")

    return [
        _name(220),
        Column(title("side"), side, 120, searched=side),
        _level(),
        Column(title("xp"), experience, 140, rank=lambda row: row.portrait.creature.xp),
        _health(180),
        _conditions(),
    ]


def pattern_columns(rules: Rules) -> list[Column]:
    return [_name(), _level(), _health(200), *map(_figure, rules.table_figures)]


def patient_columns() -> list[Column]:
    def outlook(row: Seat) -> str:
        expected = row.portrait.outlook
        return creatures.obstacle_text(expected) if expected.obstacle else days_count(expected.days or 0)

    return [
        Column(
            _("Patient"),
            lambda row: row.portrait.name,
            280,
            Look.PATIENT,
            explanation=_conditions().explanation,
        ),
        Column("", outlook, 0, Look.TIMELINE),
    ]
