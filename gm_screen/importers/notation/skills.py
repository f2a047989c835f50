"""The `skills` column: totals, and the training that a derived figure follows."""

import re

from gm_screen.domain import limits
from gm_screen.domain.creature import Sheet
from gm_screen.domain.messages import Message, Refusal
from gm_screen.domain.names import fold, nearest
from gm_screen.domain.numbers import plain, whole_number
from gm_screen.domain.structs import replace
from gm_screen.importers.notation import cells
from gm_screen.srd.edition import Edition
from gm_screen.srd.skills import find_skill, has_ranks, skill_names, skills_of

_BETWEEN = re.compile(r"[;\n]|,(?![^()]{0,80}\))|(?<=[\d*]) (?=[^\W\d][^\d,;]{1,40} [+-]\d)")
_ITEM = re.compile(
    r"(?P<name>[^\W\d][^\d+]*?)[ :(]*"
    r"(?:\+?(?P<ranks>\d+) ?(?:ranks?|rang[ai]?)\)?"
    r"|(?:(?P<proficient>proficien(?:t|cy)|bieglosc)|(?P<expert>expert(?:ise)?|znawstwo|ekspertyza))\)?"
    r"|(?P<total>[+-]? ?\d+)(?:\.0+)?\)?\*?(?: ?(?P<aside>\(.*\)))?)?"
)
_TRAINING = {"en": ("proficient", "expertise"), "pl": ("biegłość", "znawstwo")}


def with_skills(sheet: Sheet, text: str, edition: Edition, remarks: list[Message]) -> Sheet:
    """Reads `Climb +7, Hide 4 ranks`, or in 5e `Stealth +4, Insight proficient, Perception expertise`."""
    totals: dict[str, int] = {}
    ranks: dict[str, int] = {}
    for item in cells.items(_BETWEEN.sub(";", plain(text.replace("\n", ";")).rstrip(".")), ";"):
        skill_id, is_total, figure = read_skill(item, edition, remarks)
        figures = totals if is_total else ranks
        if skill_id in figures:
            raise Refusal("given-twice", text=item)
        figures[skill_id] = figure
    # The `medicine` column holds the same total, and must not hide a new one.
    healing = next(id_ for id_, skill in skills_of(edition).items() if skill.heals)
    is_new = totals.get(healing) not in (None, sheet.skills.get(healing))
    overrides = {key: total for key, total in sheet.overrides.items() if key != "medicine" or not is_new}
    trained = {skill_id: count for skill_id, count in ranks.items() if count}
    return replace(sheet, skills=totals, skill_ranks=trained, overrides=overrides)


def read_skill(item: str, edition: Edition, remarks: list[Message]) -> tuple[str, bool, int]:
    """Reads one entry as its skill, whether its figure is a total or else ranks, and that figure."""
    match = _ITEM.fullmatch(fold(item)) if len(item) <= limits.NAME_LENGTH else None
    if not match:
        raise Refusal("not-skills", text=item)
    if (skill_id := find_skill(match["name"], edition)) is None:
        names = (name for each in skills_of(edition).values() for name in each.names)
        raise Refusal("unknown-skill", text=item, nearest=nearest(match["name"], names))
    if match["aside"]:
        cells.leave_to_gm(item, remarks)
    if match["total"]:
        return skill_id, True, whole_number(match["total"], -limits.BONUS, limits.BONUS)
    if bool(match["ranks"]) != has_ranks(edition):
        raise Refusal("not-skills", text=item)
    if match["ranks"]:
        return skill_id, False, whole_number(match["ranks"], 0, limits.BONUS)
    return skill_id, False, 2 if match["expert"] else 1


def _training(ranks: int, edition: Edition, language: str) -> str:
    if not has_ranks(edition):
        return _TRAINING[language][ranks > 1]
    if language != "pl":
        return f"{ranks} {'rank' if ranks == 1 else 'ranks'}"
    is_few = ranks % 10 in (2, 3, 4) and ranks % 100 not in (12, 13, 14)
    return f"{ranks} {'ranga' if ranks == 1 else 'rangi' if is_few else 'rang'}"


def skills_text(sheet: Sheet, edition: Edition, language: str) -> str:
    names = skill_names(edition).entries
    figures = [
        *((skill_id, f"{total:+}") for skill_id, total in sheet.skills.items()),
        *((skill_id, _training(ranks, edition, language)) for skill_id, ranks in sheet.skill_ranks.items()),
    ]
    return ", ".join(f"{names[each].name(language)} {figure}" for each, figure in figures if each in names)
