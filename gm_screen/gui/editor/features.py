"""A creature's features as chips, the list from which more are picked, and the one that is open."""

from functools import partial

import msgspec

from gm_screen.domain.features.model import Feature, Trigger
from gm_screen.gui.editor import feature_form, picks
from gm_screen.gui.editor.controls import Chip, Control, Item, Menu, Row, Search, Section, at
from gm_screen.services.campaign import Campaign
from gm_screen.services.editor import features, library
from gm_screen.services.editor.draft import Draft, Ref
from gm_screen.services.editor.starters import starters
from gm_screen.srd.afflictions import kind_of
from gm_screen.text.editor.listing import STARTERS, rider_summary
from gm_screen.text.editor.values import VALUES
from gm_screen.text.features import feature_name
from gm_screen.text.i18n import _, language
from gm_screen.text.sorting import alphabetical
from gm_screen.text.terms import attack_name


def _start(features_of: Ref, feature: Feature, name: str) -> None:
    added = features.add(features_of, msgspec.structs.replace(feature, name=name))
    features_of.draft.focus = at(added, "name")


def _starter_items(listed: Ref, attack: str = "") -> list[Item]:
    """List the starting points. With the name of an attack, only those that can ride on it."""
    return [
        Item(
            _(STARTERS[id_][0]),
            partial(_start, listed, feature, _(STARTERS[id_][1]) if feature.tags or not attack else attack),
            _("make your own"),
            always=id_ == "blank",
        )
        for id_, feature in starters(listed.draft.edition).items()
        if not attack or feature.trigger is Trigger.HIT
    ]


def _example_items(listed: Ref, examples: list[library.Example], *, riders: bool) -> list[Item]:
    edition, items = listed.draft.edition, []
    for each in examples:
        if bool(each.attack) == riders and each.feature not in listed.value:
            text, feature = feature_name(each.feature, edition), each.feature
            if riders:
                text = f"{each.owner}: {text} ({rider_summary(feature, feature.name, edition)})"
                name = (
                    listed.parent.value.name
                    if features.is_alike(feature.name, each.attack, edition)
                    else feature.name
                )
                feature = msgspec.structs.replace(feature, name=name)
            detail = "" if riders else _("as for {who}").format(who=each.owner)
            add = partial(features.add, listed, feature, each.counter)
            items.append(Item(text, add, detail, searched_only=not each.is_common))
    return sorted(items, key=lambda item: alphabetical(item.text))


def _copied_items(listed: Ref, campaign: Campaign, *, riders: bool) -> tuple[list[Item], list[Item]]:
    """List the features to copy from this campaign, and those from the built-in monsters."""
    own, known = (
        library.of_campaign(campaign, language()),
        library.of_bestiary(listed.draft.edition.name, language()),
    )
    return _example_items(listed, own, riders=riders), _example_items(listed, known, riders=riders)


def rider_items(attack: Ref, campaign: Campaign) -> list[Item]:
    listed, edition = attack / "features", attack.draft.edition
    own, known = _copied_items(listed, campaign, riders=True)
    afflictions = [
        Item(
            feature_name(each, edition),
            partial(features.add, listed, each),
            _(VALUES["afflict.type"][kind_of(each)]),
        )
        for each in library.afflictions(edition)
    ]
    afflictions.sort(key=lambda item: alphabetical(item.text))
    return [*_starter_items(listed, attack.value.name), *own, *afflictions, *known]


def _items(draft: Draft, campaign: Campaign) -> list[Item]:
    listed = draft.sheet / "features"
    own, known = _copied_items(listed, campaign, riders=False)
    return [*own, *picks.items(draft), *known, *_starter_items(listed)]


def _chip(feature: Ref) -> Chip:
    draft = feature.draft
    name, is_open = attack_name(feature.value.name, draft.edition), draft.opened == feature.path
    return Chip(
        feature.path,
        name,
        partial(draft.toggle, feature.path),
        partial(features.remove, feature),
        is_open,
        "own",
    )


def sections(draft: Draft, campaign: Campaign) -> list[Section]:
    listed, granted = draft.sheet / "features", picks.granted_rows(draft)
    chips: list[Control] = [*picks.chips(draft), *map(_chip, listed)]
    adders: list[Control] = [
        Search(
            at(listed, "add"),
            _("Add a feat, style, race, item or trait…"),
            partial(_items, draft, campaign),
            width=360,
        ),
        Menu(at(listed, "make"), _("Make your own"), partial(_starter_items, listed)),
    ]
    rows = [
        *granted,
        *[Row(listed.path, _("Chosen") if granted else None, chips)] * bool(chips),
        Row(at(listed, "add"), "" if granted else None, adders),
    ]
    is_own = draft.opened[:-1] == listed.path
    opened = [feature_form.section(Ref(draft, draft.opened))] if is_own else picks.opened_sections(draft)
    return [Section("features", _("Features"), rows), *opened]
