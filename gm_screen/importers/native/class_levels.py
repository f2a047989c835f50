"""A level that is given apart from its classes."""

import re

from gm_screen.domain import limits
from gm_screen.domain.messages import Message, message
from gm_screen.importers.notation import cells


def shared_levels(total: int, classes: int) -> list[int]:
    """Shares levels out evenly. The earlier classes get what is left over."""
    share, more = divmod(max(total, 0), classes)
    return [share + (place < more) for place in range(classes)]


def with_levels(classes: str, level: str, remarks: list[Message]) -> str | None:
    """Gives `Ranger/Wizard` the levels of `9` or `5/4`. None if the level adds nothing, or disagrees."""
    names = cells.items(classes, "/,;+&\n")
    counts = cells.items(re.sub(r"[.,]0+$", "", level), "/,;+&")
    if len(names) == 1 == len(counts) and not re.search(r"\d", classes):
        return f"{classes} {counts[0]}"
    if not all(re.fullmatch(r"\d{1,3}", each) for each in counts) or len(names) > limits.LEVEL:
        return None
    stated = [re.search(r"(?<![dk\d])\d{1,3}", name) for name in names]
    left = sum(map(int, counts)) - sum(int(each[0]) for each in stated if each)
    lacking = stated.count(None)
    if not lacking or left < lacking:
        remarks += [message("levels-disagree", text=classes, rest=level)] * bool(left or lacking)
        return None
    is_listed = lacking == len(counts) == len(names)
    shares = iter(counts if is_listed else shared_levels(left, lacking))
    joined = " / ".join(
        name if own else f"{name} {next(shares)}" for name, own in zip(names, stated, strict=True)
    )
    if lacking > 1 and not is_listed:
        remarks.append(message("levels-shared", text=classes, n=sum(map(int, counts))))
    return joined
