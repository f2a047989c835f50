"""Picks which of a feature's options is played."""

from gm_screen.domain.features.model import (
    ChooseStep,
    Option,
    SummonStep,
)
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import pick
from gm_screen.services.features import summons
from gm_screen.services.features.use import Use, gist_value
from gm_screen.srd.bestiary import challenge


def chosen(use: Use, step: ChooseStep) -> tuple[Option, str]:
    """The option to play and, if the GM's word names none, that word as the creature to summon."""
    option, creature = step.options[0], use.option
    if step.random:
        faces = [each for each in step.options for _face in range(each.weight)]
        option = faces[min(len(faces), max(1, use.number(f"1d{len(faces)}", "option"))) - 1]
    elif use.option:
        named = ((name, each) for each in step.options for name in each.name)
        try:
            option, creature = pick(use.option, named, "unknown-value"), ""
        except Refusal:
            option = _summoning(use, step)
    use.work.roller.log("option-is", gist=gist_value(option.name))
    return option, creature


def _summoning(use: Use, step: ChooseStep) -> Option:
    """The option that summons creatures of the challenge of the one that the GM named."""
    options = {
        part.creature: each for each in step.options for part in each.steps if isinstance(part, SummonStep)
    }
    if not options:
        raise Refusal(
            "unknown-option", text=use.option, choices=", ".join(each.name[0] for each in step.options)
        )
    ratings = {name: challenge(summons.monster_named(use.work, name)) or 0 for name in (use.option, *options)}
    return options[min(options, key=lambda name: abs(ratings[name] - ratings[use.option]))]
