"""The tests in a `when` list: `melee`, `!target-type=undead|construct`, `target-size<=large`."""

import re
from functools import lru_cache

from msgspec import Struct

from gm_screen.domain.messages import Refusal

_PREDICATE = re.compile(r"(!?)(?:(self|target)-)?([a-z]+(?:-[a-z]+)*)(?:(=|<=|>=)([^=<>]+))?")
_CHALLENGE = "[0-9]{1,2}(/[1-9])?"

# Each name, with what follows it: nothing, `=` and a choice of words, or `<=` or `>=` and a limit.
OF_THE_EVENT = {
    "melee": "", "ranged": "", "weapon": "", "spell": "", "magic": "", "critical": "", "wounded": "",
    "type": "=", "quality": "=", "ability": "=", "against": "=", "skill": "=", "lost": "<", "slot": "<",
    "skilled": "", "by": "=", "with": "=", "on": "=",
}  # fmt: skip
OF_A_CREATURE = {
    "hurt": "", "bloodied": "", "down": "", "dead": "", "acts": "", "unready": "", "metal": "", "is-ally": "",
    "is-source": "", "held": "", "type": "=", "has": "=", "suffered": "=", "size": "<", "hp": "<", "hd": "<",
    "str": "<", "dex": "<", "con": "<", "int": "<", "wis": "<", "cha": "<", "cr": "<",
    "armour": "=", "shield": "", "feature": "=",
}  # fmt: skip


class Predicate(Struct, frozen=True):
    name: str
    subject: str = ""
    """`self` for the feature's owner, `target` for the other party, and empty for the event."""
    negated: bool = False
    operator: str = ""
    values: tuple[str, ...] = ()


@lru_cache(maxsize=2048)
def parse(text: str) -> Predicate:
    if match := _PREDICATE.fullmatch(text):
        negation, subject, name, operator, values = match.groups("")
        takes = (OF_A_CREATURE if subject else OF_THE_EVENT).get(name)
        is_limit = re.fullmatch(_CHALLENGE if name == "cr" else "[0-9]{1,5}", values) or name == "size"
        if takes == ("<" if len(operator) == 2 else operator) and (takes != "<" or is_limit):
            return Predicate(name, subject, bool(negation), operator, tuple(filter(None, values.split("|"))))
    raise Refusal("not-a-test", text=text)
