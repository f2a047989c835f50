"""Commands of medicine and rest."""

import re
from functools import partial

from gm_screen.commands.call import Call, Command, Reply
from gm_screen.domain.dice import Dice
from gm_screen.domain.names import fold
from gm_screen.domain.phrase import Refusal
from gm_screen.rules.requests import Remedy
from gm_screen.services import medicine, resting
from gm_screen.text.catalogue import N_

_LENGTH = re.compile(r"([0-9]{1,9}) ?(?:(d|days?|dni|dzien)|(w|weeks?|t|tyg\w*|tydzien))")
_BRIEF_RESTS = {"short": resting.short_rest, "long": resting.long_rest}


def _treatment(name: str, call: Call) -> Reply:
    patient, healer = call.creature(), call.healer()
    call.typed_rolls("check")
    return call.perform(lambda table: medicine.TREATMENTS[name](table, patient.id, healer.id))


def _remedy(call: Call) -> Remedy:
    """The first kind named; a second is left over, and so refused."""
    for option, kind in (("with", "dice"), ("temporary", "temporary")):
        if (dice := call.option(option)) is not None:
            return Remedy(kind, dice=Dice.parse(dice))
    if (hands := call.number_option("hands")) is not None:
        return Remedy("hands", hands)
    slot = call.number_option("slot")
    return Remedy("spell", 1 if slot is None else slot)


def _cure(call: Call) -> Reply:
    patient, healer, remedy = call.creature(), call.healer(), _remedy(call)
    call.typed_rolls("dice")
    return call.perform(lambda table: medicine.cure(table, patient.id, healer.id, remedy))


def _pass_time(call: Call, *, rests: bool) -> Reply:
    length, group = call.word(), call.group()
    if length.isdecimal() and call.has_word():
        length += call.word()
    call.typed_rolls("check", "hours", *call.campaign.rules.turn_rolls)
    if rests and fold(length) in _BRIEF_RESTS:
        return call.perform(lambda table: _BRIEF_RESTS[fold(length)](table, group))
    match = _LENGTH.fullmatch(fold(length))
    if not match:
        raise Refusal("not-a-length", text=length)
    days = int(match[1]) * (7 if match[3] else 1)
    return call.perform(lambda table: resting.pass_days(table, days, resting=rests, group=group))


COMMANDS = (
    Command(
        "stabilise WHO by=WHO [check=N]",
        N_("First aid, on bleeding first."),
        partial(_treatment, "stabilise"),
    ),
    Command("dress WHO by=WHO [check=N]", N_("Dresses wounds."), partial(_treatment, "dress")),
    Command(
        "treat WHO by=WHO [check=N]", N_("A physician's or long-term care."), partial(_treatment, "treat")
    ),
    Command(
        "cure WHO by=WHO [slot=N | with=DICE | hands=N | temporary=DICE] [dice=N]",
        N_("A cure spell or other magical healing."),
        _cure,
    ),
    Command(
        "rest short|long|3d|2w [group=NAME]",
        N_("An hour, a night, or days of full rest."),
        partial(_pass_time, rests=True),
    ),
    Command("travel 3d|2w [group=NAME]", N_("Active days."), partial(_pass_time, rests=False)),
)
