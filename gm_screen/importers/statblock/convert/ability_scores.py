"""Ability scores, whether in a row, a column, a grid or a sentence."""

import re
from collections import deque

from gm_screen.domain.creature import ABILITIES
from gm_screen.importers.statblock.convert.attack_prose import simple
from gm_screen.srd.glossary import words

_TOKEN = re.compile(
    r"(?P<aside>\([^()]{0,40}\))|(?P<signed>[+-] ?\d{1,2}\b(?! ?\())"
    r"|(?P<score>\d{1,3}|-|n/a|ø)|(?P<word>[a-z]+)"
)
_SMALL_CAPITALS = re.compile(r"\b(s) (tr)\b|\b(d) (ex)\b|\b(c) (on|ha)\b|\b(i) (nt)\b|\b(w) (is)\b")
_HEADERS = {"mod", "mods", "modifier", "save", "saves", "stat", "score", "scores", "ability", "rzut", "ro"}


def _tokens(text: str) -> list[tuple[str, str]]:
    closed = _SMALL_CAPITALS.sub(lambda match: match[0].replace(" ", ""), simple(text))
    # In 3.5 a dash is a score, and a space parts it from the next one.
    closed = re.sub(r"(?<![(\d])(?<!\d )- (?=\d)", "ø ", closed)
    # Copying can lose the dash: "Con 12, Int , Wis 10".
    closed = re.sub(r"(?<=[\dø-], )(con|int) ,", r"\1 ø,", closed)
    return [(match.lastgroup or "", match[0]) for match in _TOKEN.finditer(closed)]


def is_scores(text: str) -> bool:
    """Whether a line holds nothing but abilities' names and figures."""
    if len(text) > 300:
        return False
    parts = (match[0] for match in re.finditer(r"[^\W\d]{2,}", re.sub(r"\([^()]*\)", "", text).lower()))
    odd = ("tr", "ex", "on", "ha", "nt", "is")
    known = all(each in _HEADERS or each in odd or words("abilities").find(each) for each in parts)
    return known and not re.search(r"\d[dk]\d|\([^()]*[a-z]{3}[^()]*\)$|^\W*\w+\.$", text)


def read_scores(lines: list[str]) -> dict[str, str]:
    """Reads the six scores, and `saves` where the table has them. Modifiers alone keep their signs."""
    tokens = [token for line in lines for token in _tokens(line)]
    wanted = "score" if sum(kind == "score" for kind, _ in tokens) >= 3 else "signed"
    named = any(kind == "word" and words("abilities").find(text) for kind, text in tokens)
    waiting = deque(() if named else ABILITIES)
    scores: dict[str, str] = {}
    after: dict[str, list[str]] = {}
    last = ""
    for kind, text in tokens:
        if kind == "word":
            ability = words("abilities").find(text)
            if ability and ability not in scores and ability not in waiting:
                waiting.append(ability)
        elif kind == wanted and waiting and (text != "0" or len(waiting) == 1):
            last = waiting.popleft()
            scores[last] = "-" if text in ("ø", "n/a") else text.replace(" ", "")
        elif last and (kind == "signed" or text.isdecimal()):
            after.setdefault(last, []).append(text.replace(" ", ""))
    if len(after.get(last, ())) == 2 * len(ABILITIES):
        rows = after[last]
        after = {ability: rows[place :: len(ABILITIES)] for place, ability in enumerate(scores)}
    saves = [
        f"{ability.capitalize()} {int(each[1]):+}"
        for ability, each in after.items()
        if len(each) == 2 and int(each[0]) != int(each[1]) and each[1][0] in "+-"
    ]
    return scores | ({"saves": ", ".join(saves)} if saves else {})
