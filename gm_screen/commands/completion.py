"""Suggests the rest of the word being typed in the command bar."""

from gm_screen.commands import COMMANDS
from gm_screen.commands.tokens import quoted, tokenize
from gm_screen.domain.creature import BODY_PARTS
from gm_screen.domain.names import fold
from gm_screen.domain.phrase import Refusal
from gm_screen.services import queries
from gm_screen.services.campaign import Campaign


def _candidates(campaign: Campaign, before: list[str], option: str) -> list[str]:
    names = [each.name for each in campaign.world.creatures.values() if not each.retired]
    if option:
        return {"aim": list(campaign.rules.aims), "by": names, "group": queries.groups(campaign)}.get(
            option, []
        )
    if not before:
        return list(COMMANDS)
    command = COMMANDS.get(fold(before[0]))
    slots = command.usage.split() if command else []
    slot = slots[min(len(before), len(slots) - 1)].strip("[]") if slots else ""
    if slot == "ATTACK":
        attacker = campaign.portrait(queries.creature_named(campaign, before[1]).id)
        return [*(attack.name for attack in attacker.body.attacks), *campaign.rules.all_switches]
    if slot == "MONSTER":
        return [each.name for each in campaign.bestiary()]
    if slot == "NAME":
        return [*campaign.rules.conditions, *BODY_PARTS]
    if slots[:1] == ["attack"] and slot not in ("WHO", "TARGET"):
        return list(campaign.rules.all_switches)
    return names if slot in ("WHO", "TARGET") or slots[:1] == ["fight"] else []


def completed(campaign: Campaign, line: str) -> str:
    """The line with its last word made whole; the line itself if nothing fits."""
    head, _, last = line.rpartition(" ")
    option, equals, start = last.rpartition("=")
    try:
        candidates = _candidates(campaign, [token.text for token in tokenize(head)], option) if start else []
    except Refusal:
        return line
    fitting = [each for each in candidates if fold(each).startswith(fold(start))]
    if not fitting or fold(start) in map(fold, fitting):
        return line
    return f"{head} {option}{equals}{quoted(fitting[0])}".lstrip()
