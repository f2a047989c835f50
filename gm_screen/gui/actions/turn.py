"""What the rows of a turn, the chips of a reach and the answers to a prompt do."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QTimer

from gm_screen.domain.features.model import Feature
from gm_screen.domain.messages import Refusal
from gm_screen.gui.attack.dialog import AttackDialog
from gm_screen.gui.combat.spell_dialog import SpellDialog
from gm_screen.gui.context import AppContext
from gm_screen.gui.recovery import healing_dialog
from gm_screen.gui.rolls.action_dialog import perform_or_ask
from gm_screen.gui.widgets.pick_dialog import PickDialog
from gm_screen.gui.widgets.pick_list import PickItem
from gm_screen.services.campaign import Campaign
from gm_screen.services.combat import casting, grapples, odds, turn_options
from gm_screen.services.combat.turn_options import OptionKind, TurnOption
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.features import prompts
from gm_screen.services.features.prompts import Prompt, PromptKind
from gm_screen.srd.spells import Spell
from gm_screen.text import turn
from gm_screen.text.features import describe, feature_name
from gm_screen.text.i18n import _
from gm_screen.text.odds import percent
from gm_screen.text.render import explain, flat
from gm_screen.text.terms import capital


def _pick(
    app: AppContext, heading: str, items: Sequence[PickItem[Callable[[], None]]], width: int = 520
) -> None:
    """What is picked may open a dialog, so it waits until this one has closed."""
    dialog = PickDialog(heading, _("Choose"), items, lambda deed: QTimer.singleShot(0, app, deed), width)
    app.dialog_wanted.emit(dialog)


def _attack(app: AppContext, who: CreatureView, place: int | None, manoeuvre: str, *, full: bool) -> None:
    if target := app.target_of(who):
        app.dialog_wanted.emit(AttackDialog(app, who, target, full=full, attack=place, manoeuvre=manoeuvre))
    else:
        app.refused.emit(explain(Refusal("nobody-to-fight")))


def chance_text(campaign: Campaign, who: CreatureView, target: CreatureView, option: TurnOption) -> str:
    chance = odds.to_hit(campaign, who.id, target.id, option.attack)
    return "" if chance is None else turn.hit_text(percent(chance))


def use(app: AppContext, who: CreatureView, means: Spell | Feature | None) -> None:
    targets = turn_options.targets_for(app.campaign, who, means, app.chosen)
    app.dialog_wanted.emit(SpellDialog(app, who, targets, means=means))


def escape(app: AppContext, who: CreatureView) -> None:
    perform_or_ask(app, _("Try to escape"), lambda work: grapples.escape(work, who.id))


def do_other(app: AppContext, who: CreatureView, deed: str) -> None:
    if deed == "escape":
        escape(app, who)
    elif deed == "spell":
        use(app, who, None)
    elif feature := turn_options.common_actions(who).get(deed):
        app.perform(lambda work: casting.cast(work, who.id, casting.CastRequest(feature), {}))
    elif deed == "potion":
        app.dialog_wanted.emit(healing_dialog.by_potion(app, who))
    else:
        _attack(app, who, None, deed, full=False)


def take(app: AppContext, who: CreatureView, option: TurnOption) -> None:
    if option.kind in (OptionKind.ATTACK, OptionKind.FULL_ATTACK):
        _attack(app, who, option.attack, "", full=option.kind is OptionKind.FULL_ATTACK)
    elif option.kind is OptionKind.OTHER:
        deeds = turn_options.other_actions(who)
        _pick(
            app,
            who.name,
            [_item(capital(turn.deed_name(each)), partial(do_other, app, who, each)) for each in deeds],
        )
    else:
        use(app, who, option.feature)


def _item(text: str, deed: Callable[[], None], detail: str = "") -> PickItem[Callable[[], None]]:
    return PickItem(text, deed, detail)


def set_reach(app: AppContext, owner: CreatureView, feature: Feature, target_id: int, inside: bool) -> None:
    name = feature_name(feature, owner.rules.edition)
    perform_or_ask(app, name, lambda work: prompts.set_reach(work, owner.id, feature, target_id, inside))


def pick_for_reach(app: AppContext, owner: CreatureView, feature: Feature) -> None:
    inside = prompts.in_reach(owner.actor, feature)
    items = [
        _item(each.name, partial(set_reach, app, owner, feature, each.id, True))
        for each in turn_options.others_in_fight(app.campaign, owner)
        if each.id not in inside
    ]
    _pick(
        app, _("Who is in reach? {attack}").format(attack=feature_name(feature, owner.rules.edition)), items
    )


def accept(app: AppContext, group: Sequence[Prompt]) -> None:
    prompt = group[0]
    owner, feature = app.campaign.view(prompt.owner_id), prompt.feature
    if feature is None:
        escape(app, owner)
    elif prompt.target_id is not None:
        set_reach(app, owner, feature, prompt.target_id, True)
    elif prompt.kind is PromptKind.TARGETS:
        caught = [each for each in app.chosen if each.id != owner.id and not each.actor.is_dead]
        targets = caught or turn_options.targets_for(app.campaign, owner, feature, [])
        app.dialog_wanted.emit(SpellDialog(app, owner, targets, means=feature))
    elif len(group) == 1:
        use(app, owner, feature)
    else:
        items = [
            _item(turn.choice_name(each, owner), partial(use, app, owner, each), flat(describe(each, owner)))
            for each in (offered.feature for offered in group)
            if each
        ]
        _pick(app, turn.prompt_text(app.campaign, group)[0], items, 980)


def decline(app: AppContext, prompt: Prompt) -> None:
    """Answer no to a prompt that the campaign keeps: an aura's, or that of a feature without targets."""
    if prompt.kind is PromptKind.AURA:
        app.perform(lambda work: prompts.answer_aura(work, prompt, False))
    else:
        app.perform(lambda work: prompts.dismiss(work, prompt))
