"""Creatures and single actions with no campaign file, and with no roll left to chance."""

from itertools import count

import pytest

from gm_screen.domain.conditions import Condition
from gm_screen.domain.creature import Creature
from gm_screen.domain.log import LogEntry
from gm_screen.domain.messages import Refusal
from gm_screen.domain.roller import Roller
from gm_screen.domain.rolls import Answer, RollKind
from gm_screen.importers.notation.attack_line import read_extra
from gm_screen.rules import rule_set
from gm_screen.rules.requests import AttackRequest, CombatContext
from gm_screen.services.roster.editing import edited
from gm_screen.text.breakdowns import entry_text
from gm_screen.text.render import explain, say

_ids = count(1)
_OUTSIDE_A_FIGHT = CombatContext()


def _creature(rules_id, ruling, columns):
    rules = rule_set(rules_id, dict([ruling.split("=")]) if ruling else {})
    conditions = columns.pop("conditions", "").split()
    fields = {column: str(text) for column, text in columns.items()}
    actor = rules.actor(edited(Creature("Someone", next(_ids)), fields, rules, []))
    for condition in conditions:
        actor = actor.add_condition(Condition(condition))
    return actor


def grim(ruling="", **columns):
    return _creature("grim", ruling, columns)


def levels(ruling="", **columns):
    return _creature("levels", ruling, columns)


def rules_of(actor):
    return rule_set("grim" if actor.unit == "hp" else "levels", actor.rulings)


class _Scripted:
    """`confirm_defence=6` answers a roll, `attack_total=17` calls its total; no other roll may be asked."""

    def __init__(self, rolls):
        self._rolls = rolls

    def answer(self, roll):
        name = roll.name.replace("-", "_")
        answer = Answer(self._rolls.get(name), self._rolls.get(f"{name}_total"))
        if answer == Answer():
            assert roll.kind is RollKind.CHOICE, f"the rules asked for {roll.name}"
            return Answer(0)
        return answer


class Outcome:
    def __init__(self, actor, roller, attacker=None):
        events, steps = roller.take()
        self.actor = actor
        self.attacker = attacker
        self.events = [event.code for event in events]
        self.reminders = [reminder.code for reminder in roller.reminders]
        self.steps = {step.roll.name: step for step in steps}
        # Whatever the rules tell must have its wording.
        entry_text(LogEntry(events, steps), actor.edition)
        for reminder in roller.reminders:
            say(reminder)

    def bonus(self, roll):
        return self.steps[roll].roll.bonus

    def dice(self, roll):
        return str(self.steps[roll].roll.dice)

    def pool(self, roll):
        return self.steps[roll].roll.dice.count

    def edge(self, roll):
        return self.steps[roll].roll.edge.sign

    def against(self, roll):
        """The DC or AC that stood beside the roll."""
        (figure,) = (each for each in self.steps[roll].roll.note.values.values() if isinstance(each, int))
        return figure


def do(action, actor, *arguments, **rolls):
    """One method of the rule set: `do("stabilise", patient, healer, check=12)`."""
    roller = Roller(_Scripted(rolls))
    keywords = {"nonlethal": True} if rolls.get("nonlethal") else {}
    return Outcome(getattr(rules_of(actor), action)(actor, *arguments, roller, **keywords), roller)


def strike(attacker, target, flags="", *, aim="", cover="", plus="", combat=_OUTSIDE_A_FIGHT, **rolls):
    request = AttackRequest(
        aims=tuple(filter(None, aim.split("+"))),
        switches={flag.removeprefix("no-"): not flag.startswith("no-") for flag in flags.split()},
        cover=cover,
        extras=tuple(read_extra(each) for each in plus.split(";") if each),
    )
    roller = Roller(_Scripted(rolls))
    result = rules_of(attacker).attack(attacker, target, request, combat, roller)
    outcome = Outcome(result.target, roller, result.attacker)
    outcome.verdict = result.outcome
    outcome.lost = target.health - result.target.health
    return outcome


def days(actor, number, *, resting=True, carer=None, **rolls):
    for _ in range(number):
        actor = do("pass_day", actor, carer, resting, **rolls).actor
    return actor


def recovery_estimate(actor):
    return rules_of(actor).recovery_estimate(actor)


def rounds_of(actor):
    return {condition.id: condition.rounds for condition in actor.state.conditions}


def refusal(action, *arguments, **keywords):
    """The code with which the action is refused."""
    with pytest.raises(Refusal) as caught:
        action(*arguments, **keywords)
    assert explain(caught.value)
    return caught.value.code
