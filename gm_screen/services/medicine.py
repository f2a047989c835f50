"""First aid, dressing, care and cure spells."""

from gm_screen.domain import limits
from gm_screen.domain.numbers import within
from gm_screen.domain.phrase import Refusal
from gm_screen.rules import counters
from gm_screen.rules.body import Body
from gm_screen.rules.requests import Remedy
from gm_screen.services.table import Table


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


def ranked_healers(patient: Body, company: list[Body]) -> list[Body]:
    """Those who could help, the best first: allies before strangers, and the patient last among them."""

    def merit(healer: Body) -> tuple[bool, bool, int]:
        bonus, edge = healer.medicine()
        own = healer.creature.id == patient.creature.id
        return healer.creature.side == patient.creature.side, not own, bonus.total + 5 * edge.sign

    return sorted(
        (each for each in company if each.creature.present and not each.incapacity), key=merit, reverse=True
    )
