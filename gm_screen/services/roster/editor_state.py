"""A creature as an editor has it so far: every field that can be read counts, whatever the others hold."""

from collections.abc import Mapping
from dataclasses import dataclass

from gm_screen.domain.creature import Creature
from gm_screen.domain.messages import Message, Refusal
from gm_screen.rules import Rules
from gm_screen.services.roster.editing import edited, with_fields


@dataclass(frozen=True, slots=True)
class EditorState:
    creature: Creature
    faults: dict[str, Refusal]
    remarks: list[Message]


def field_at_fault(refusal: Refusal) -> str:
    return str(refusal.place.values.get("field", "")) if refusal.place else ""


def editor_state(creature: Creature, fields: Mapping[str, str], rules: Rules) -> EditorState:
    faults: dict[str, Refusal] = {}
    while True:
        remarks: list[Message] = []
        sound = with_fields(fields, {field: text for field, text in fields.items() if field not in faults})
        try:
            return EditorState(edited(creature, sound, rules, remarks), faults, remarks)
        except Refusal as refusal:
            if field_at_fault(refusal) not in sound:
                raise
            faults[field_at_fault(refusal)] = refusal
