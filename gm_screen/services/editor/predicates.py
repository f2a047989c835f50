"""The tests of a `when` list as plain choices, and back."""

import re
from typing import Any

from gm_screen.domain import limits
from gm_screen.domain.features.predicates import OF_A_CREATURE, OF_THE_EVENT, Predicate, parse
from gm_screen.domain.messages import Refusal
from gm_screen.domain.numbers import whole_number
from gm_screen.domain.structs import replace
from gm_screen.services.editor.draft import Ref
from gm_screen.services.editor.features import read_name
from gm_screen.srd.edition import Edition
from gm_screen.srd.skills import skills_of

_FIRST_VALUES = {
    "type": "fire",
    "quality": "magic",
    "ability": "con",
    "against": "poison",
    "has": "prone",
    "suffered": "fire",
    "size": "large",
    "slot": "1",
    "by": "sight",
    "with": "two-handed",
    "on": "sneak",
    "armour": "none",
    "feature": "evasion",
}


def text_of(test: Predicate) -> str:
    subject = f"{test.subject}-" * bool(test.subject)
    return f"{'!' * test.negated}{subject}{test.name}{test.operator}{'|'.join(test.values)}"


def _new(subject: str, name: str, takes: str, edition: Edition) -> Predicate:
    value = "undead" if subject and name == "type" else _FIRST_VALUES.get(name, "10")
    value = next(iter(skills_of(edition))) if name == "skill" else value
    return Predicate(name, subject, False, {"<": "<="}.get(takes, takes), (value,) * bool(takes))


def every_test(edition: Edition) -> list[Predicate]:
    """List each test that there is, with a value to start from."""
    subjects = (("", OF_THE_EVENT), ("target", OF_A_CREATURE), ("self", OF_A_CREATURE))
    return [
        _new(subject, name, takes, edition) for subject, names in subjects for name, takes in names.items()
    ]


def change(test: Ref, **changes: Any) -> None:
    """Change a part of a test. One that takes values keeps its last."""
    if changes.get("values") != ():
        test.set(text_of(replace(parse(test.value), **changes)))


def change_kind(test: Ref, subject: str, name: str) -> None:
    old = parse(test.value)
    if (old.subject, old.name) != (subject, name):
        new = next(
            each for each in every_test(test.draft.edition) if (each.subject, each.name) == (subject, name)
        )
        test.exchange(text_of(replace(new, negated=old.negated)))


def read_value(text: str) -> str:
    """Read a name that a test or a step refers to, less the signs by which tests are written."""
    return read_name(re.sub("[|=<>]", " ", text), [])


def set_limit(test: Ref, text: str) -> None:
    """Set a test's number, which for a challenge may be a fraction."""
    try:
        limit = str(whole_number(text, 0, limits.AMOUNT)) if "/" not in text else text
        parse(text_of(replace(parse(test.value), values=(limit,))))
    except Refusal:
        raise Refusal("not-a-number", text=text) from None
    change(test, values=(limit,))
