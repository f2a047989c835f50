"""First aid, dressing, care and cure spells."""

from collections.abc import Mapping, Sequence

from gm_screen.domain import limits
from gm_screen.domain.creature import PARTY
from gm_screen.domain.features.modifiers import Flag
from gm_screen.domain.messages import Refusal
from gm_screen.domain.numbers import within
from gm_screen.rules.actor import Actor
from gm_screen.rules.common import lay_on_hands, resources
from gm_screen.rules.requests import HealingRequest
from gm_screen.services.working_copy import WorkingCopy

LOW_SUPPLIES = 2
_NOT_NOW = ("tried-today", "too-many-patients", "no-supplies", "care-by-another", "cannot-help")


def _patient_and_healer(work: WorkingCopy, patient_id: int, healer_id: int) -> tuple[Actor, Actor]:
    patient, healer = work.living(patient_id), work.living(healer_id)
    if healer.incapacity:
        raise Refusal("cannot-help", who=healer.name, term=healer.incapacity)
    return patient, healer


def stabilise(work: WorkingCopy, patient_id: int, healer_id: int) -> None:
    work.begin("stabilise")
    patient, healer = _patient_and_healer(work, patient_id, healer_id)
    if not patient.is_failing:
        raise Refusal("needs-no-first-aid", who=patient.name)
    work.put(work.rules.stabilise(patient, healer, work.roller))
    work.end_entry(patient_id, healer_id)


def dress(work: WorkingCopy, patient_id: int, healer_id: int) -> None:
    work.begin("dress")
    patient, healer = _patient_and_healer(work, patient_id, healer_id)
    if work.supplies < 1 and work.rules.counts_supplies:
        raise Refusal("no-supplies")
    work.put(work.rules.dress(patient, healer, work.roller))
    work.supplies -= 1
    work.roller.log("supplies-left", n=work.supplies)
    if work.supplies in (0, LOW_SUPPLIES):
        work.roller.remind("remind-low-supplies" if work.supplies else "remind-no-supplies")
    work.end_entry(patient_id, healer_id)


def treat(work: WorkingCopy, patient_id: int, healer_id: int) -> None:
    work.begin("treat")
    patient, healer = _patient_and_healer(work, patient_id, healer_id)
    in_care = (each.id for each in work.creatures.values() if each.state.carer_id == healer_id)
    others = sum(each != patient_id and not work.actor(each).is_dead for each in in_care)
    work.put(work.rules.treat(patient, healer, others, work.roller))
    work.end_entry(patient_id, healer_id)


def cure(
    work: WorkingCopy,
    patient_id: int,
    healer_id: int,
    request: HealingRequest,
    *,
    paid: bool = False,
) -> None:
    """Cure by a spell or by other means. A spell spends a slot, unless it is `paid` for already."""
    work.begin("cure")
    patient, healer = _patient_and_healer(work, patient_id, healer_id)
    if request.kind not in work.rules.remedies:
        raise Refusal("no-such-remedy")
    if request.kind == "spell":
        within(request.amount, work.rules.cure_slots[0], work.rules.cure_slots[-1])
    elif request.kind == "hands":
        within(request.amount, 1, limits.DICE)
    if request.kind != "temporary" and not (patient.needs_healing or patient.harmed_by_cures):
        raise Refusal("is-unhurt", who=patient.name)
    event = f"cures-by-{request.kind}"
    if request.kind == "hands":
        work.put(lay_on_hands.pay(healer, request.amount))
        event += "-hp" * (healer.unit == "hp")
    work.roller.log(event, by=healer.name, who=patient.name, n=request.amount, dice=str(request.dice))
    if request.kind == "spell" and not paid:
        work.put(resources.spend_slot(healer, request.amount, work.roller))
    if request.kind != "temporary" and (blocker := patient.flag(Flag.NO_HEALING)):
        work.roller.log("cannot-be-healed", who=patient.name, term=blocker)
    else:
        # Read again: the healer who has just paid may be the patient.
        work.put(work.rules.cure(work.actor(patient_id), work.actor(healer_id), request, work.roller))
    work.end_entry(patient_id, healer_id)


TREATMENTS = {"stabilise": stabilise, "dress": dress, "treat": treat}


def share_left(actor: Actor) -> float:
    """The share of health left, which sorts the worst wounded first."""
    return actor.health / actor.max_health


def ranked_healers(patient: Actor, company: list[Actor]) -> list[Actor]:
    """Those who could help, the best first: allies before strangers, and the patient last among them."""

    def merit(healer: Actor) -> tuple[bool, bool, bool, int]:
        bonus, edge = healer.medicine()
        own = healer.creature.id == patient.creature.id
        # A borrowed shape seldom has hands.
        ally, shaped = healer.creature.side == patient.creature.side, healer.state.form is not None
        return ally, not own, not shaped, bonus.total + 5 * edge.sign

    able = (each for each in company if each.creature.present and not each.incapacity)
    return sorted(able, key=merit, reverse=True)


def tend(work: WorkingCopy, patient_id: int, healer_id: int, treatments: Sequence[str]) -> bool:
    """Give each treatment that is due and that the healer can give now. Return whether any was tried."""
    tried = False
    for treatment in treatments:
        need = work.rules.need(work.actor(patient_id))
        if need is None or need.treatment != treatment:
            continue
        try:
            TREATMENTS[treatment](work, patient_id, healer_id)
            tried = True
        except Refusal as refusal:
            if refusal.code not in _NOT_NOW:
                raise
    return tried


def due_for(work: WorkingCopy, treatment: str) -> list[Actor]:
    """Those of the party whose next need is this treatment, the worst hurt first."""
    party = (work.actor(each) for each in work.present() if work.creatures[each].side == PARTY)
    due = (each for each in party if (need := work.rules.need(each)) and need.treatment == treatment)
    return sorted(due, key=share_left)


def tend_everyone(
    work: WorkingCopy, treatment: str, healers: Mapping[int, int] | None = None
) -> dict[int, int]:
    """Treat all of the party who are due it, the worst hurt first, and return each one's healer.

    `healers` names the healer of each patient who is to be treated. Without it the best who can does so.
    """
    work.begin(treatment)
    party = [work.actor(each) for each in work.present() if work.creatures[each].side == PARTY]
    due, tried = due_for(work, treatment), {}
    for patient in due:
        patient_id = patient.creature.id
        if healers is None:
            able = [each.creature.id for each in ranked_healers(patient, party)]
        else:
            able = [healers[patient_id]] if patient_id in healers else []
        if healer_id := next((each for each in able if tend(work, patient_id, each, [treatment])), None):
            tried[patient_id] = healer_id
    if not tried:
        lacks_supplies = due and treatment == "dress" and not work.supplies
        raise Refusal("no-supplies" if lacks_supplies else "nobody-to-tend")
    if left := [each.name for each in due if each.creature.id not in tried]:
        work.roller.remind("remind-untended", names=", ".join(left))
    return tried
