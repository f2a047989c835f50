"""Features to start from, for what GMs make most often."""

from gm_screen.domain.features.model import (
    Activation,
    AfflictStep,
    ApplyStep,
    DamageStep,
    DrainStep,
    Effect,
    Feature,
    HealStep,
    SaveStep,
    Steps,
    Targets,
    Trigger,
)
from gm_screen.domain.features.modifiers import Modifier, Selector
from gm_screen.srd import stock_features
from gm_screen.srd.edition import Edition


def _is_fifth(edition: Edition) -> bool:
    return "poisoned" in edition.conditions


def _poison(edition: Edition) -> Steps:
    if _is_fifth(edition):
        harm = (DamageStep(amount="2d6", type="poison"), ApplyStep(effect="poisoned", rounds=10))
        return (SaveStep(ability="con", half=True, on_failure=harm),)
    drain = (DrainStep(of="con", amount="1d4"),)
    later = AfflictStep(type="poison", save="con", unit="minute", times=1, on_failure=drain)
    return (SaveStep(ability="con", on_failure=drain), later)


def _disease(edition: Edition) -> Steps:
    drain = DrainStep(of="exhaustion") if _is_fifth(edition) else DrainStep(of="con", amount="1d3")
    course = AfflictStep(type="disease", onset="1d3", save="con", cured_by=2, on_failure=(drain,))
    return (SaveStep(ability="con", on_failure=(course,)),)


def starters(edition: Edition) -> dict[str, Feature]:
    """Give each starting point by its id. The editor names them."""
    frightened = ApplyStep(effect="frightened", rounds=10, save_ends=(Trigger.TURN_END,))
    ill = ApplyStep(effect="poisoned" if _is_fifth(edition) else "sickened", rounds=1)
    marked = Effect(modifiers=(Modifier(on=Selector.TAKEN, value="1d6", when=("target-is-source",)),))
    blessed = Effect(modifiers=(Modifier(on=Selector.ATTACK, value=1),), good=True)
    trade = (Modifier(on=Selector.ATTACK, value=-5), Modifier(on=Selector.DAMAGE, value=10))
    burn = SaveStep(ability="dex", half=True, on_failure=(DamageStep(amount="3d6", type="fire"),))
    trip = SaveStep(ability="con", on_failure=(ApplyStep(effect="prone"),))
    jinxed = Effect(modifiers=(Modifier(on=Selector.SAVE, value=-2),))
    cursed = AfflictStep(type="curse", effect=jinxed)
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
            activation=Activation.BONUS if _is_fifth(edition) else None,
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
        "poison": Feature(
            name="", trigger=Trigger.HIT, when=("wounded",), tags=("poison",), steps=_poison(edition)
        ),
        "disease": Feature(
            name="", trigger=Trigger.HIT, when=("wounded",), tags=("disease",), steps=_disease(edition)
        ),
        "curse": Feature(
            name="",
            trigger=Trigger.USE,
            tags=("curse",),
            steps=(SaveStep(ability="wis", on_failure=(cursed,)),),
        ),
        "healing": Feature(name="", trigger=Trigger.USE, steps=(HealStep(amount="1d8"),)),
        "regeneration": stock_features.regeneration(
            5, ("fire", "acid"), nonlethal=edition.regeneration_is_nonlethal
        ),
        "blank": Feature(name=""),
    }
