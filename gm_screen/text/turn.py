"""A turn in words: the rows of its actions, and what is due."""

from collections.abc import Sequence

from gm_screen.domain.creature import PARTY, DamagePart, Reset, Resource
from gm_screen.domain.features.model import Activation, Feature, Trigger
from gm_screen.services.campaign import Campaign
from gm_screen.services.combat.turn_options import OptionKind, TurnOption, is_players_own, spell_uses, uses_of
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.features.prompts import Prompt, PromptKind
from gm_screen.srd import stock_features
from gm_screen.srd.spells import Spell
from gm_screen.text.breakdowns import sum_text
from gm_screen.text.creatures import critical_text, status_title
from gm_screen.text.features import describe, feature_name, listing
from gm_screen.text.features.figures import Figures
from gm_screen.text.features.phrases import Phrase, joined, toned
from gm_screen.text.features.steps import series
from gm_screen.text.i18n import N_, _
from gm_screen.text.numbers import signed
from gm_screen.text.render import Span
from gm_screen.text.terms import attack_name, capital, label, title

_MOST_PIPS = 6
_DEEDS = {
    "escape": N_("escape"),
    "grapple": N_("grapple"),
    "trip": N_("shove or trip"),
    "spell": N_("a spell"),
    "potion": N_("a potion"),
    "dodge": N_("dodging"),
}
_ANSWERS = {
    PromptKind.AURA: (N_("Roll"), N_("Out of it")),
    PromptKind.TARGETS: (N_("Roll for the selected"), N_("Nobody")),
    PromptKind.REMINDER: (N_("Done"), ""),
    PromptKind.ESCAPE: (N_("Try to escape"), N_("Not now")),
    PromptKind.LAIR: (N_("Choose"), N_("Not now")),
    PromptKind.LEGENDARY: (N_("Choose"), N_("Not now")),
}


def deed_name(deed: str) -> str:
    return _(_DEEDS[deed]) if deed in _DEEDS else label(deed)


def hit_text(percentage: str) -> str:
    return _("hits {chance}").format(chance=percentage)


def uses_text(resource: Resource, left: int) -> str:
    """Word the uses left: `●●○`, `12 of 15`, or that it must recharge."""
    if resource.reset is Reset.ROLL and not left:
        return _("recharging")
    if resource.uses <= _MOST_PIPS:
        return "●" * left + "○" * (resource.uses - left)
    return _("{n} of {most}").format(n=left, most=resource.uses)


def attack_headline(view: CreatureView, place: int) -> Phrase:
    (attack, bonus), edition = view.attacks[place], view.rules.edition
    figures, kind = Figures(view.rules), attack.damage_type
    if attack.pool:
        damage = f" · {figures.pool_of(attack.pool.total, [kind])}" * bool(attack.pool.total)
    else:
        # Word joiners keep "19–20/×2" on one line.
        critical = critical_text(attack).replace("/", "/\u2060").replace("–", "–\u2060")
        damage = f" · {figures.damage([(str(attack.damage), kind)])}{critical}"
        damage *= attack.damage.highest > 0
    return [Span(attack_name(attack.name, edition), strong=True), Span(f" {signed(bonus.total)}{damage}")]


def attack_detail(view: CreatureView, place: int) -> Phrase:
    """Word what goes with a hit: further damage, and riders."""
    attack = view.attacks[place][0]
    return joined(" ", [*(_extra(each, view) for each in attack.extras), *listing.rider_lines(attack, view)])


def _extra(part: DamagePart, view: CreatureView) -> Phrase:
    if part.save:
        return describe(
            Feature(name="", trigger=Trigger.USE, steps=stock_features.power("", part).steps), view
        )
    return [
        Span(_("Plus {damage}.").format(damage=Figures(view.rules).added_damage(str(part.dice), part.type)))
    ]


def attack_working(view: CreatureView, place: int) -> str:
    attack, now = view.attacks[place]
    bonus = attack.bonus.plus(*(term for term in now.terms if term.code != "attack-bonus"))
    told = [_("to hit: {working}").format(working=sum_text(bonus))]
    told += [_("pool: {working}").format(working=sum_text(attack.pool))] if attack.pool else []
    return "\n".join(map(capital, told))


def _full_attack(view: CreatureView, first: int) -> Phrase:
    blows, edition = view.actor.routine(first), view.rules.edition
    names = [view.actor.attacks[place].name for place, _penalty in blows]
    text = series(names, edition)
    if any(penalty for _place, penalty in blows):
        text += " " + "/".join(signed(view.attacks[place][1].total + penalty) for place, penalty in blows)
    return [Span(title("routine"), strong=True), Span(f" {text}")]


def _spells(view: CreatureView) -> Phrase:
    figures = [span for line in listing.spell_lines(view)[:1] for span in line]
    return joined(" ", ([Span(_("Spells"), strong=True)], figures))


def option_text(option: TurnOption, view: CreatureView) -> tuple[Phrase, Phrase]:
    """Word a row's first line, and what stands under it."""
    left = [Span(f"  {uses_text(*option.uses)}", "warning")] if option.uses else []
    if option.feature:
        name = Span(feature_name(option.feature, view.rules.edition), strong=True)
        if not is_players_own(option.feature, view):
            return [name, *left], describe(option.feature, view)
        is_bonus = option.feature.activation is Activation.BONUS
        return [name, *[Span(" " + _("bonus action"), "muted")] * is_bonus, *left], []
    match option.kind:
        case OptionKind.ATTACK:
            return attack_headline(view, option.attack) + left, attack_detail(view, option.attack)
        case OptionKind.FULL_ATTACK:
            return _full_attack(view, option.attack), []
        case OptionKind.SPELLS:
            return _spells(view), []
    return [Span(_("Other…"), strong=True)], []


def spell_groups(view: CreatureView) -> list[tuple[str, list[tuple[str, Spell]]]]:
    """Group its spells, each with its id, under their level or rate and the uses left."""
    groups: dict[str, list[tuple[str, Spell]]] = {}
    for known, spell in sorted(listing.known_spells(view), key=lambda pair: pair[0].innate):
        uses = spell_uses(view, known, spell)
        if known.innate:
            name = _("innate") if uses else _("at will")
        else:
            name = _("level {n}").format(n=spell.level) if spell.level else _("cantrips")
        heading = capital(name) + (f" {uses_text(*uses)}" if uses else "")
        groups.setdefault(heading, []).append((known.spell, spell))
    return list(groups.items())


def uses_spans(counters: Sequence[tuple[Resource, int]], view: CreatureView) -> Phrase:
    named = (
        [
            Span(f"{attack_name(each.name, view.rules.edition)} ".replace(" ", "\xa0")),
            Span(uses_text(each, left), "warning"),
        ]
        for each, left in counters
    )
    return joined(" \u2002", named)


def hands_spans(view: CreatureView) -> Phrase:
    """Word what is left of Lay on Hands, if the creature has any."""
    pool = view.actor.hands_pool.total
    left = _("{n} of {most}").format(n=max(0, pool - view.actor.state.hands_spent), most=pool)
    return [Span(title("lay_on_hands") + "\xa0"), Span(left, "warning")] * bool(pool)


def quiet(spans: Phrase) -> Phrase:
    """Mute what has no tone of its own, so that names, conditions and what is left to the GM stand out."""
    return [span if span.tone or span.strong else toned([span], "muted")[0] for span in spans]


def answers(prompt: Prompt) -> tuple[str, str]:
    """Word the buttons of Enter and of Esc."""
    accept, decline = _ANSWERS[prompt.kind]
    if prompt.kind is PromptKind.AURA and prompt.feature and "target-is-ally" in prompt.feature.when:
        accept = N_("In reach")
    return _(accept), decline and _(decline)


def choice_name(feature: Feature, view: CreatureView) -> str:
    """Name a legendary or lair action, with its cost."""
    name = feature_name(feature, view.rules.edition)
    return f"{name} {'●' * feature.cost}" if feature.uses else name


def prompt_text(campaign: Campaign, group: Sequence[Prompt]) -> tuple[str, Phrase]:
    """Word a prompt's question, and what hangs on it."""
    prompt = group[0]
    owner, feature = campaign.view(prompt.owner_id), prompt.feature
    if feature is None:
        hold = next(each for each in owner.actor.state.conditions if each.escape)
        held = [status_title(each) for each in owner.status_entries if each.id == hold.id]
        return _("Does {who} try to get free?").format(who=owner.name), joined(", ", held)
    if prompt.kind is PromptKind.LAIR:
        return _("{who}: a lair action?").format(who=owner.name), []
    if prompt.kind is PromptKind.LEGENDARY:
        uses = uses_of(owner, feature.uses)
        question = _("{who}: a legendary action?").format(who=owner.name)
        return question + (f" {uses_text(*uses)}" if uses else ""), [Span(_("As this turn ends."), "muted")]
    values = {"by": owner.name, "attack": feature_name(feature, owner.rules.edition)}
    if prompt.target_id is not None:
        question = _("Does {who} start the turn in reach? {attack} ({by})")
        if feature.trigger is Trigger.AURA_END:
            question = _("Did {who} end the turn in reach? {attack} ({by})")
        values["who"] = campaign.view(prompt.target_id).name
    else:
        question = (
            _("Whom does it catch? {attack} ({by})") if prompt.kind is PromptKind.TARGETS else "{attack}"
        )
    return question.format(**values), describe(feature, owner)


def ending_text(campaign: Campaign, winner: str) -> tuple[str, Phrase]:
    """Word that one side is down, and name those of the party who still need help."""
    fight = campaign.state.fight
    views = map(campaign.view, fight.ids if fight else ())
    dying = [each.name for each in views if each.creature.side == PARTY and each.actor.is_failing]
    question = _("No foe is left standing.") if winner == PARTY else _("The whole party is down.")
    return question, [Span(_("In need of help: {names}.").format(names=", ".join(dying)), "harm")] * bool(
        dying
    )
