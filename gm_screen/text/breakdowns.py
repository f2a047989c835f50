"""Words for stats, rolls and log entries, with their breakdowns."""

from collections.abc import Iterable

from gm_screen.domain.breakdown import TIMES, Breakdown, Term
from gm_screen.domain.dice import Dice
from gm_screen.domain.log import LogEntry
from gm_screen.domain.rolls import SUCCESS, Roll, RollKind, RollResult
from gm_screen.rules.views import Conversion, Stat, Style
from gm_screen.srd.edition import Edition
from gm_screen.text.i18n import N_, _, ngettext
from gm_screen.text.numbers import decimal, dice_text, number, signed
from gm_screen.text.render import flat, paragraph, say
from gm_screen.text.terms import ROLLS, label

# These say nothing that the roll's own name does not.
_UNLABELLED = ("attack-bonus", "as-before", "rolled", "bonus")

# After a number these plurals would read as a count, which they are not.
_OWED_TO = {
    "hit-dice": N_("for Hit Dice"),
    "levels": N_("for level"),
    "paladin-levels": N_("for paladin level"),
    "rogue-levels": N_("for rogue level"),
}


def _term(term: Term) -> str:
    if term.code == "hit-die":
        return f"{label(term.code)} {dice_text(f'd{term.value}')}"
    if term.code in _OWED_TO:
        return f"{abs(term.value)} {_(_OWED_TO[term.code])}"
    return f"{abs(term.value)}" if term.code in _UNLABELLED else f"{abs(term.value)} {label(term.code)}"


def _counted(terms: list[Term], start: str) -> str:
    """Word the terms that count. A factor multiplies the terms before it, but not `start`."""
    for place, term in reversed(list(enumerate(terms))):
        if term.code.startswith(TIMES):
            factor, code = term.code.removeprefix(TIMES).split(":", 1)
            base = _counted(terms[:place], "")
            if place > 1 and not terms[place - 1].code.startswith(TIMES):
                base = f"({base})"
            joined = f"{start} − {base[1:]}" if base.startswith("−") else f"{start} + {base}"
            product = f"{joined if start else base} × {factor} {label(code)}"
            return _counted(terms[place + 1 :], product)
    for term in terms:
        sign = "−" if term.value < 0 else "+"
        start += f" {sign} {_term(term)}" if start else f"{sign.strip('+')}{_term(term)}"
    return start


def sum_text(breakdown: Breakdown, start: str = "") -> str:
    """Word a breakdown as `4 base + 2 Dex − 2 armour`, and then what does not count, with the reason."""
    text = _counted([term for term in breakdown.terms if not term.off], start)
    for reason in dict.fromkeys(term.off for term in breakdown.terms if term.off):
        terms = (term for term in breakdown.terms if term.off == reason)
        lost = ", ".join(f"{signed(term.value)} {label(term.code)}" for term in terms)
        text += " " + _("(without {terms}: {reason})").format(terms=lost, reason=label(reason))
    return text.strip() or "0"


def dice_count(count: int) -> str:
    return ngettext("{n} die", "{n} dice", count).format(n=count)


def days_count(count: int) -> str:
    return ngettext("{n} day", "{n} days", count).format(n=count)


def stat_text(figure: Stat) -> str:
    if figure.out_of is not None:
        return _("{n} of {most}").format(n=figure.value, most=figure.out_of)
    if figure.sides:
        return f"{figure.value} {dice_text(f'd{figure.sides}')}"
    match figure.style:
        case Style.SIGNED:
            return signed(figure.value)
        case Style.DICE:
            return dice_count(figure.value)
        case Style.DIE:
            return dice_text(f"d{figure.value}")
        case Style.FEET:
            return ngettext("{n} ft", "{n} ft", figure.value).format(n=figure.value)
    return number(figure.value)


def roll_name(roll: Roll) -> str:
    return _(ROLLS.get(roll.name, roll.name))


def _dice_name(dice: Dice) -> str:
    return dice_text(str(dice).removeprefix("1") if dice in (Dice.of(1, 20), Dice.of(1, 100)) else dice)


def _signed_dice(dice: Dice) -> str:
    return dice_text(dice if dice.highest < 0 else f"+{dice}")


def _edge(roll: Roll) -> str:
    better, worse = (", ".join(map(label, reasons)) for reasons in (roll.edge.better, roll.edge.worse))
    if better and worse:
        return _("advantage and disadvantage cancel")
    name = label("advantage" if better else "disadvantage")
    reasons = better or worse
    return reasons if reasons in ("", name) else f"{name} ({reasons})"


def _note(roll: Roll) -> str:
    """Return a roll's note, unless it only names the save or ability that the breakdown has just named."""
    if roll.note is None:
        return ""
    named = {term.code.removeprefix("save_") for term in roll.working.terms}
    return "" if roll.note.code == "of-type" and roll.note.values["term"] in named else say(roll.note)


def _asides(roll: Roll) -> list[str]:
    also = (f"{_signed_dice(dice)} {label(code)}" for code, dice in roll.also)
    return [aside for aside in (*also, _edge(roll), _note(roll)) if aside]


def roll_text(roll: Roll) -> str:
    """Describe a roll before it is made."""
    if roll.kind is RollKind.POOL:
        main = [f"{dice_count(roll.dice.count)}: {sum_text(roll.working)}"]
    elif roll.kind is RollKind.CHOICE:
        # Its note tells of the whole pool, which is more than one roll may take.
        limit = _("up to {n} at once").format(n=roll.dice.count) if roll.dice.count else ""
        return "; ".join(filter(None, (limit, *_asides(roll))))
    else:
        main = [sum_text(roll.working, _dice_name(roll.dice))]
    return _in_a_row([*main, *_asides(roll)])


def request_text(roll: Roll, *, total: bool) -> tuple[str, str]:
    """Word what the GM asks of the player, and how to answer."""
    if roll.kind is RollKind.CHOICE:
        answer = _("Type 0 to {n}, or press Enter for none.").format(n=roll.dice.count)
        return _("{who}, any defence dice?").format(who=roll.who), answer
    if roll.kind is RollKind.POOL:
        answer = _("Count those showing {n} or more.").format(n=SUCCESS)
        return _("{who}, roll {dice}").format(who=roll.who, dice=dice_count(roll.dice.count)), answer
    dice = _dice_name(roll.dice) + (f" {signed(roll.bonus)}" if total and roll.bonus else "")
    dice += "".join(f" {_signed_dice(extra)}" for _code, extra in roll.also) if total else ""
    if roll.edge.sign:
        edge = _("{dice} with advantage") if roll.edge.sign > 0 else _("{dice} with disadvantage")
        dice = edge.format(dice=dice)
    if not roll.bonus:
        answer = _("Type what the dice show.")
    elif total:
        answer = _("Type the total. A natural 1 or 20 goes in the left box.")
    else:
        answer = _("Type what the dice show, or a called total in the right box.")
    return _("{who}, roll {dice}").format(who=roll.who, dice=dice), answer


def outcome_text(step: RollResult) -> str:
    """Word what followed from the roll, short of its verdict."""
    if step.outcome and len(step.outcome.terms) > 1:
        return f"{sum_text(step.outcome)} = {number(step.outcome.total)}"
    return say(step.result) if step.result else ""


def _in_a_row(pieces: Iterable[str]) -> str:
    """Join texts so that no comma stands between two numbers, where it would read as a decimal one."""
    text = ""
    for piece in filter(None, pieces):
        between_numbers = text[-1:].isdecimal() and piece.lstrip("−")[:1].isdecimal()
        text += ("; " if between_numbers else ", " if text else "") + piece
    return text


def step_text(step: RollResult, *, named: bool = False) -> str:
    roll = step.roll
    if roll.name == "harm":
        main = ""
    elif roll.kind is RollKind.POOL:
        main = f"{dice_count(roll.dice.count)} ({sum_text(roll.working)}): {step.total}"
    elif step.die is None or step.total != step.die + roll.bonus:
        main = _("{total} as called").format(total=number(step.total))
        main += "" if step.die is None else f" ({_dice_name(roll.dice)} {step.die})"
    else:
        main = sum_text(roll.working, f"{_dice_name(roll.dice)} ({step.die})")
        main += f" = {number(step.total)}" if roll.working.terms else ""
    pieces = [main, *_asides(roll), outcome_text(step), say(step.verdict).lower() if step.verdict else ""]
    return f"{roll.who if named else roll_name(roll)}: {_in_a_row(pieces)}"


def breakdown_text(entry: LogEntry) -> str:
    steps = [step for step in entry.steps if step.roll.kind is not RollKind.CHOICE]
    return " · ".join(step_text(step, named=step.roll.name == "initiative") for step in steps)


def entry_text(entry: LogEntry, edition: Edition) -> str:
    breakdown = breakdown_text(entry)
    return flat(paragraph(entry.events, edition)) + (f"\n    {breakdown}" if breakdown else "")


def conversion_text(conversion: Conversion) -> str:
    remarks = {
        "": _("by the table"),
        "printed-higher": _("printed with one die more than its average gives"),
        "above-table": _("above the table, so its last row"),
    }
    return _("{n}  ({dice}, average {average}, {remark})").format(
        n=conversion.pool,
        dice=dice_text(conversion.source),
        average=decimal(conversion.source.average),
        remark=remarks[conversion.remark],
    )
