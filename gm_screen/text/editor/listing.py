"""The editor's starting points, chips and warnings, in words."""

from gm_screen.domain.creature import Reset
from gm_screen.domain.features.model import ApplyStep, Feature, SaveStep, parts_of
from gm_screen.services.editor.features import is_alike
from gm_screen.services.editor.schema import kind_of
from gm_screen.srd.edition import Edition
from gm_screen.text.editor.fields import PARTS, part_name
from gm_screen.text.features import feature_name
from gm_screen.text.features.names import effect_name
from gm_screen.text.i18n import N_, _
from gm_screen.text.terms import attack_name, capital, title

STARTERS = {
    "save": (N_("A save or a condition"), N_("Fearful cry")),
    "blast": (N_("A blast or a breath, with a save for half"), N_("Blast")),
    "rider": (N_("A rider: a save or a condition on a hit"), N_("Heavy blow")),
    "hold": (N_("A grapple on a hit"), N_("Grab")),
    "mark": (N_("A mark or curse that adds damage to my hits on one target"), N_("Curse")),
    "trade": (N_("A switch that trades to-hit for damage"), N_("Mighty swing")),
    "bonus": (N_("A bonus or penalty that always holds"), N_("Knack")),
    "boon": (N_("A bonus given to someone for a while"), N_("Encouragement")),
    "aura": (N_("An aura"), N_("Aura")),
    "reply": (N_("Damage to whoever hits it"), N_("Retribution")),
    "poison": (N_("A poison"), N_("Venom")),
    "disease": (N_("A disease"), N_("Fever")),
    "curse": (N_("A lasting curse"), N_("Ill luck")),
    "healing": (N_("Healing"), N_("Healing touch")),
    "regeneration": (N_("Regeneration"), N_("Regeneration")),
    "blank": (N_("An empty feature"), N_("New feature")),
}
"""For each starting point, what it is and the name that it begins with."""

PICK_KINDS = {
    "class": N_("class feature"),
    "subclass": N_("subclass"),
    "style": N_("fighting style"),
    "race": N_("race or racial trait"),
    "feat": N_("feat"),
    "item": N_("magic item"),
    "trait": N_("trait"),
}

RESETS = {
    Reset.DAY: N_("back after a night's rest"),
    Reset.SHORT: N_("back after any rest"),
    Reset.TURN: N_("back each turn"),
    Reset.ROLL: N_("back on a roll of"),
    Reset.NEVER: N_("never back"),
}

_REMARKS = {
    "bonus-needs-effect": N_(
        "{feature}: the bonuses of a feature that is used do nothing by themselves. "
        "Add a condition with an effect of its own, and put them there."
    ),
    "attack-is-typed": N_(
        "{feature} has a typed total, to which a feat or an item adds nothing. Change or empty it."
    ),
    "figure-is-typed": N_(
        "{feature} is overridden, so a feat or an item adds nothing to it. Change or empty it."
    ),
    "needs-attack": N_("{feature} makes an attack that this creature lacks. Choose one."),
    "needs-feature": N_("{feature} plays another feature, which this creature lacks. Choose one."),
}


def rider_summary(rider: Feature, attack: str, edition: Edition) -> str:
    """Name a rider for its chip: by its own name if it has one, or else by what it does."""
    if not is_alike(rider.name, attack, edition):
        return feature_name(rider, edition)
    steps = [each for each in parts_of(rider) if kind_of(type(each)) in PARTS and each is not rider]
    names = [
        effect_name(each.effect if isinstance(each.effect, str) else each.effect.name or rider.name, edition)
        for each in steps
        if isinstance(each, ApplyStep)
    ]
    kinds = [part_name(kind_of(type(each))) for each in steps if not isinstance(each, SaveStep)]
    return capital(", ".join(dict.fromkeys(names[:2] or kinds[:1]))) or _("On a hit")


def remark_text(code: str, about: str, edition: Edition) -> str:
    name = title(about, edition) if code == "figure-is-typed" else attack_name(about, edition)
    return _(_REMARKS[code]).format(feature=name)
