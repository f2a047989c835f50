"""Features to start from, for what GMs make most often."""

from gm_screen.domain.features.model import (
    Activation,
    ApplyStep,
    DamageStep,
    Effect,
    Feature,
    HealStep,
    SaveStep,
    Targets,
    Trigger,
)
from gm_screen.domain.features.modifiers import Modifier, Selector
from gm_screen.srd import stock_features
from gm_screen.srd.edition import Edition


def starters(edition: Edition) -> dict[str, Feature]:
    """Give each starting point by its id. The editor names them."""
    frightened = ApplyStep(effect="frightened", rounds=10, save_ends=(Trigger.TURN_END,))
    ill = ApplyStep(effect="poisoned" if "poisoned" in edition.conditions else "sickened", rounds=1)
    marked = Effect(modifiers=(Modifier(on=Selector.TAKEN, value="1d6", when=("target-is-source",)),))
    blessed = Effect(modifiers=(Modifier(on=Selector.ATTACK, value=1),), good=True)
    trade = (Modifier(on=Selector.ATTACK, value=-5), Modifier(on=Selector.DAMAGE, value=10))
    burn = SaveStep(ability="dex", half=True, on_failure=(DamageStep(amount="3d6", type="fire"),))
    trip = SaveStep(ability="con", on_failure=(ApplyStep(effect="prone"),))
    return {
        "save": Feature(
            name="", trigger=Trigger.USE, steps=(SaveStep(ability="wis", on_failure=(frightened,)),)
        ),
        "blast": Feature(name="", trigger=Trigger.USE, targets=Targets.SEVERAL, steps=(burn,)),
        "rider": Feature(name="", trigger=Trigger.HIT, steps=(trip,)),
        "hold": Feature(name="", trigger=Trigger.HIT, steps=(ApplyStep(effect="grappled", escape=("str",)),)),
        "mark": Feature(
            name="",
            trigger=Trigger.USE,
            activation=Activation.BONUS if "incapacitated" in edition.conditions else None,
            steps=(ApplyStep(effect=marked, rounds=600),),
        ),
        "trade": Feature(name="", optional=True, modifiers=trade),
        "bonus": Feature(name="", modifiers=(Modifier(on=Selector.SAVE, value=1),)),
        "boon": Feature(name="", trigger=Trigger.USE, steps=(ApplyStep(effect=blessed, rounds=10),)),
        "aura": Feature(
            name="", trigger=Trigger.AURA, feet=10, steps=(SaveStep(ability="con", on_failure=(ill,)),)
        ),
        "reply": Feature(
            name="", trigger=Trigger.STRUCK, when=("melee",), steps=(DamageStep(amount="1d6", type="fire"),)
        ),
        "healing": Feature(name="", trigger=Trigger.USE, steps=(HealStep(amount="1d8"),)),
        "regeneration": stock_features.regeneration(
            5, ("fire", "acid"), nonlethal=edition.regeneration_is_nonlethal
        ),
        "blank": Feature(name=""),
    }
