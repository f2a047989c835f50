"""Commands of medicine and rest."""

import re
from collections.abc import Callable
from functools import partial

from gm_screen.commands.call import Call, Command, Reply
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import fold, key
from gm_screen.domain.rest_plan import Cures, RestPlan
from gm_screen.importers.notation import dates
from gm_screen.rules.requests import HealingRequest
from gm_screen.services import queries
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.recovery import medicine, potions, prognosis, rest, wound_history
from gm_screen.services.roster import creatures
from gm_screen.services.working_copy import WorkingCopy
from gm_screen.srd.edition import Potion
from gm_screen.text import healing, recovery
from gm_screen.text.i18n import N_, _, language
from gm_screen.text.render import flat

_LENGTH = re.compile(r"([0-9]{1,9}) ?(?:(d|days?|dni|dzien)|(w|weeks?|t|tyg\w*|tydzien))")
_CURES = re.compile(r"(.+?):([0-9]{1,6})(?::([0-9]{1,6}))?")
_BRIEF_RESTS = {
    "short": rest.short_rest,
    "hour": rest.short_rest,
    "long": rest.long_rest,
    "night": rest.long_rest,
}


def _treatment(name: str, call: Call) -> Reply:
    call.typed_rolls("check")
    names = {key(each.name) for each in call.campaign.state.creatures.values()}
    if name != "stabilise" and "all" not in names and call.flag("all"):
        by = call.option("by")
        healers = None if by is None else dict.fromkeys(call.campaign.state.creatures, call.named(by).id)
        return call.perform(lambda work: medicine.tend_everyone(work, name, healers))
    patient, healer = call.creature(), call.healer()
    return call.perform(lambda work: medicine.TREATMENTS[name](work, patient.id, healer.id))


def _means(call: Call) -> HealingRequest | Potion:
    """Take the first kind of healing named; a second is left over, and so refused."""
    for option, kind in (("with", "dice"), ("temporary", "temporary")):
        if (text := call.option(option)) is None:
            continue
        if any(character.isdigit() for character in text):
            return HealingRequest(kind, dice=Dice.parse(text))
        potion = potions.named(call.campaign.rules.edition, text, "not-dice")
        return potion if kind == "dice" else HealingRequest(kind, dice=Dice.parse(potion.dice))
    if (hands := call.number_option("hands")) is not None:
        return HealingRequest("hands", hands)
    slot = call.number_option("slot")
    return HealingRequest("spell", 1 if slot is None else slot)


def _cure(call: Call) -> Reply:
    patient, healer, means = call.creature(), call.healer(), _means(call)
    call.typed_rolls("dice", "save")
    if isinstance(means, Potion):
        return call.perform(lambda work: potions.drink(work, patient.id, healer.id, means))
    return call.perform(lambda work: medicine.cure(work, patient.id, healer.id, means))


def _list_potions(call: Call, views: list[CreatureView]) -> Reply:
    call.finish()
    stocks = {each.name: stock for each in views if (stock := potions.carried(each.actor))}
    lines = (f"{who}: {healing.stock_text(stock)}" for who, stock in stocks.items())
    data = {who: {potion.names[0]: left for potion, left in stock} for who, stock in stocks.items()}
    return Reply("\n".join(lines) or _("No potions."), data)


def _potions(call: Call) -> Reply:
    if not call.has_word():
        return _list_potions(call, queries.party(call.campaign))
    who = call.campaign.view(call.creature().id)
    if not call.has_word():
        return _list_potions(call, [who])
    change = call.number()
    potion = potions.named(who.rules.edition, call.word() if call.has_word() else "potion", "unknown-potion")
    left = potions.count(who.actor, potion)
    if left + change < 0:
        raise Refusal("too-few-uses", who=who.name, text=potion.name(language()), n=left)
    return call.perform(lambda work: potions.set_count(work, who.id, potion, left + change, language()))


def _cures(call: Call, text: str) -> Cures:
    """Parse `WHO:COUNT`, or `WHO:COUNT:SLOT`."""
    if not (match := _CURES.fullmatch(text)):
        raise Refusal("usage", usage=call.usage)
    return Cures(call.named(match[1]).id, int(match[2]), int(match[3] or 1))


def _planner(call: Call, group: str) -> Callable[[WorkingCopy], RestPlan]:
    def named(option: str) -> list[str]:
        return [each for each in (call.option(option) or "").split("+") if each]

    plan = call.campaign.state.regimen if call.flag("planned") else RestPlan()
    active = tuple(call.named(each).id for each in named("active"))
    cures, pairs = tuple(_cures(call, each) for each in named("cures")), named("care")
    cared = (each.partition(":") for each in pairs if each != "best")
    carers = {call.named(patient).id: call.named(carer).id for patient, _colon, carer in cared}
    plan = RestPlan(active or plan.active, plan.carers | carers, cures or plan.cures)
    return lambda work: rest.suggested(work, plan, group) if "best" in pairs else plan


def _pass_time(call: Call, *, rests: bool) -> Reply:
    length, group = call.word(), call.group()
    goal = fold(length) if rests else ""
    call.feature_rolls()
    call.typed_rolls("check", "hours", "dice", *call.campaign.rules.turn_rolls)
    if goal in _BRIEF_RESTS:
        return call.perform(lambda work: _BRIEF_RESTS[goal](work, group))
    plan = _planner(call, group)
    if goal in ("well", "change"):
        return call.perform(
            lambda work: rest.rest_until(work, goal, group=group, plan=plan(work)), dated=True
        )
    if length.isdecimal() and call.has_word():
        length += call.word()
    match = _LENGTH.fullmatch(fold(length))
    if not match:
        raise Refusal("not-a-length", text=length)
    days = int(match[1]) * (call.campaign.state.calendar.week if match[3] else 1)
    return call.perform(
        lambda work: rest.pass_days(work, days, resting=rests, group=group, plan=plan(work)), dated=True
    )


def _plan(call: Call) -> Reply:
    plan = _planner(call, "")
    reply = call.perform(lambda work: rest.save_rest_plan(work, plan(work)))
    if call.previewing:
        return Reply(_("Keeps this as the plan for the next rest."))
    likely = prognosis.likely_days(call.campaign.state).get(None)
    return Reply(flat(recovery.forecast(call.campaign, likely)).strip(), reply.data)


def _calendar(call: Call) -> Reply:
    known = call.campaign.state.calendar
    listed, week, today = call.option("months"), call.number_option("week"), call.option("today")
    months = [] if call.flag("none") else known.months if listed is None else dates.months(listed)
    stays = call.campaign.state.today.in_calendar() if listed is None and months else (1, 0, 1)
    date = stays if today is None else dates.date(today, months)
    days = known.week if week is None else week
    return call.perform(lambda work: creatures.set_calendar(work, months, days, date))


def _recap(call: Call) -> Reply:
    call.finish()
    lines = [flat(each).strip() for each in recovery.recap(call.campaign)]
    return Reply("\n".join(lines), lines)


def _history(call: Call) -> Reply:
    who = call.campaign.view(call.creature().id)
    call.finish()
    past = wound_history.history_of(call.campaign, who.id)
    rows = (recovery.wound_cells(call.campaign, who, each) for each in past)
    lines = (" · ".join(filter(None, cells)).replace("\n", " ") for cells in rows)
    data = [
        {
            "day": each.day,
            "from": each.source,
            "parts": each.parts,
            "lost": each.lost,
            "healed": each.healed_on,
            "scars": each.scars,
        }
        for each in past
    ]
    return Reply("\n".join(lines) or _("{who} has never been wounded.").format(who=who.name), data)


COMMANDS = (
    Command(
        "stabilise WHO by=WHO [check=N]",
        N_("First aid, on bleeding first."),
        partial(_treatment, "stabilise"),
    ),
    Command("dress WHO|all by=WHO [check=N]", N_("Dresses wounds."), partial(_treatment, "dress")),
    Command(
        "treat WHO|all by=WHO [check=N]", N_("A physician's or long-term care."), partial(_treatment, "treat")
    ),
    Command(
        "cure WHO by=WHO [slot=N | with=DICE|POTION | hands=N | temporary=DICE] [dice=N]",
        N_("A cure spell or other magical healing."),
        _cure,
    ),
    Command("potions [WHO] [N] [POTION]", N_("Lists healing potions, or gives N more."), _potions),
    Command(
        "rest short|hour|long|night|3d|2w|well|change [group=NAME] [care=best] [cures=WHO:N] [active=WHO] "
        "[planned]",
        N_("An hour, a night, or days of full rest."),
        partial(_pass_time, rests=True),
    ),
    Command("travel 3d|2w [group=NAME]", N_("Active days."), partial(_pass_time, rests=False)),
    Command(
        "plan [care=best|WHO:WHO] [cures=WHO:N:SLOT] [active=WHO]",
        N_("Keeps a plan for resting, and forecasts by it."),
        _plan,
    ),
    Command("history WHO", N_("Lists a creature's wounds."), _history, only_looks=True),
    Command("recap", N_("Says where we stopped."), _recap, only_looks=True),
    Command(
        "calendar [months=LIST] [week=N] [today=DATE] [none]", N_("Sets the campaign's calendar."), _calendar
    ),
)
