"""First aid, dressing, care and cure spells."""

from collections.abc import Sequence

from gm_screen.domain import limits
from gm_screen.domain.creature import PARTY
from gm_screen.domain.numbers import within
from gm_screen.domain.phrase import Refusal
from gm_screen.rules import counters
from gm_screen.rules.body import Body
from gm_screen.rules.requests import Remedy
from gm_screen.services.table import Table

LOW_SUPPLIES = 2
_NOT_NOW = ("tried-today", "too-many-patients", "no-supplies", "care-by-another", "cannot-help")


def _patient_and_healer(table: Table, patient_id: int, healer_id: int) -> tuple[Body, Body]:
    patient, healer = table.living(patient_id), table.living(healer_id)
    if healer.incapacity:
        raise Refusal("cannot-help", who=healer.name, term=healer.incapacity)
    return patient, healer


def stabilise(table: Table, patient_id: int, healer_id: int) -> None:
    table.begin("stabilise")
    patient, healer = _patient_and_healer(table, patient_id, healer_id)
    if not patient.is_failing:
        raise Refusal("needs-no-first-aid", who=patient.name)
    table.put(table.rules.stabilise(patient, healer, table.play))
    table.log(patient_id, healer_id)


def dress(table: Table, patient_id: int, healer_id: int) -> None:
    table.begin("dress")
    patient, healer = _patient_and_healer(table, patient_id, healer_id)
    if table.supplies < 1 and "dress" in table.rules.treatments:
        raise Refusal("no-supplies")
    table.put(table.rules.dress(patient, healer, table.play))
    table.supplies -= 1
    table.play.tell("supplies-left", n=table.supplies)
    if table.supplies in (0, LOW_SUPPLIES):
        table.play.remind("remind-low-supplies" if table.supplies else "remind-no-supplies")
    table.log(patient_id, healer_id)


def treat(table: Table, patient_id: int, healer_id: int) -> None:
    table.begin("treat")
    patient, healer = _patient_and_healer(table, patient_id, healer_id)
    in_care = [
        each
        for each in table.creatures.values()
        if each.state.carer_id == healer_id and each.id != patient_id
    ]
    others = sum(not table.body(each.id).is_dead for each in in_care)
    table.put(table.rules.treat(patient, healer, others, table.play))
    table.log(patient_id, healer_id)


def cure(
    table: Table,
    patient_id: int,
    healer_id: int,
    remedy: Remedy,
    *,
    slot: int | None = None,
    paid: bool = False,
) -> None:
    """Unless it is `paid` for already, a spell spends a slot: by default, of its own level."""
    table.begin("cure")
    patient, healer = _patient_and_healer(table, patient_id, healer_id)
    if remedy.kind not in table.rules.remedies:
        raise Refusal("no-such-remedy")
    if remedy.kind == "spell":
        within(remedy.amount, table.rules.cure_slots[0], table.rules.cure_slots[-1])
    elif remedy.kind == "hands":
        within(remedy.amount, 1, limits.DICE)
    if remedy.kind != "temporary" and not (patient.is_hurt or patient.is_failing or patient.state.nonlethal):
        raise Refusal("is-unhurt", who=patient.name)
    table.put(table.rules.pay_for(healer, remedy))
    table.play.tell(
        f"cures-by-{remedy.kind}", by=healer.name, who=patient.name, n=remedy.amount, dice=str(remedy.dice)
    )
    if remedy.kind == "spell" and not paid:
        table.put(counters.spend_slot(healer, remedy.amount if slot is None else slot, table.play))
    # Read again: the healer who has just paid may be the patient.
    table.put(table.rules.cure(table.body(patient_id), table.body(healer_id), remedy, table.play))
    table.log(patient_id, healer_id)


TREATMENTS = {"stabilise": stabilise, "dress": dress, "treat": treat}


def share_left(body: Body) -> float:
    """Sorts the worst wounded first."""
    return body.health / body.max_health


def ranked_healers(patient: Body, company: list[Body]) -> list[Body]:
    """Those who could help, the best first: allies before strangers, and the patient last among them."""

    def merit(healer: Body) -> tuple[bool, bool, bool, int]:
        bonus, edge = healer.medicine()
        own = healer.creature.id == patient.creature.id
        # A borrowed shape seldom has hands.
        ally, shaped = healer.creature.side == patient.creature.side, healer.state.form is not None
        return ally, not own, not shaped, bonus.total + 5 * edge.sign

    return sorted(
        (each for each in company if each.creature.present and not each.incapacity), key=merit, reverse=True
    )


def tend(table: Table, patient_id: int, healer_id: int, treatments: Sequence[str]) -> bool:
    """Give each of these that the patient is due and the healer can give now. Says whether any was tried."""
    tried = False
    for treatment in treatments:
        need = table.rules.need(table.body(patient_id))
        if need is None or need.treatment != treatment:
            continue
        try:
            TREATMENTS[treatment](table, patient_id, healer_id)
            tried = True
        except Refusal as refusal:
            if refusal.code not in _NOT_NOW:
                raise
    return tried


def tend_everyone(table: Table, treatment: str, healer_id: int | None = None) -> None:
    """All of the party who are due it, the worst hurt first, each by the best healer unless one is named."""
    table.begin(treatment)
    party = [table.body(each) for each in table.present() if table.creatures[each].side == PARTY]
    due = [each for each in party if (need := table.rules.need(each)) and need.treatment == treatment]
    tried = []
    for patient in sorted(due, key=share_left):
        healers = [healer_id] if healer_id else [each.creature.id for each in ranked_healers(patient, party)]
        if any(tend(table, patient.creature.id, each, [treatment]) for each in healers):
            tried.append(patient)
    if not tried:
        raise Refusal(
            "no-supplies" if due and treatment == "dress" and not table.supplies else "nobody-to-tend"
        )
    if left := [each.name for each in due if each not in tried]:
        table.play.remind("remind-untended", names=", ".join(left))
