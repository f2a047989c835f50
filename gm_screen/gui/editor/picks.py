"""The features that come from the edition's list: by class and type, or by the GM's choice."""

from functools import partial

from gm_screen.gui.editor.controls import Button, Check, Chip, Control, Item, Prose, Row, Section
from gm_screen.rules.features import picks as listed
from gm_screen.services.editor import picks
from gm_screen.services.editor.draft import Draft, Path
from gm_screen.text.editor.listing import PICK_KINDS
from gm_screen.text.features import describe
from gm_screen.text.features.frame import resource_text
from gm_screen.text.i18n import _, language
from gm_screen.text.render import Span
from gm_screen.text.sorting import alphabetical
from gm_screen.text.terms import capital

_PICKS = "picks"


def path_of(trait: str) -> Path:
    return _PICKS, trait


def _name(draft: Draft, trait: str) -> str:
    return listed.name_of(trait, draft.edition, language())


def _choice_items(draft: Draft, id_: str) -> list[Item]:
    pick = draft.edition.picks[id_]
    return [
        Item(
            capital(listed.choice_name(pick, each, draft.edition, language())),
            partial(picks.add, draft, id_, each),
        )
        for each in picks.choices(draft, id_)
    ]


def items(draft: Draft) -> list[Item]:
    """List the picks by kind, and within a kind by name."""
    kinds: dict[str, list[Item]] = {}
    for id_, suits in picks.offered(draft).items():
        pick = draft.edition.picks[id_]
        item = Item(_name(draft, id_), detail=_(PICK_KINDS[pick.kind]), searched_only=not suits)
        if pick.choice:
            item.text, item.then = f"{item.text}…", partial(_choice_items, draft, id_)
        else:
            item.act = partial(picks.add, draft, id_)
        kinds.setdefault(pick.kind, []).append(item)
    return [
        each for kind in kinds.values() for each in sorted(kind, key=lambda item: alphabetical(item.text))
    ]


def _chip(draft: Draft, trait: str, *, is_granted: bool) -> Chip:
    path, is_on = path_of(trait), picks.is_on(draft, trait)
    remove = partial(picks.switch, draft, trait, False) if is_granted else partial(picks.remove, draft, trait)
    return Chip(
        path,
        _name(draft, trait),
        partial(draft.toggle, path),
        remove if is_on or not is_granted else None,
        draft.opened == path,
        "neutral" if is_on else "off",
    )


def _granted(draft: Draft) -> list[str]:
    return listed.granted(draft.creature.sheet, draft.edition)


def chips(draft: Draft) -> list[Chip]:
    granted = _granted(draft)
    return [
        _chip(draft, each, is_granted=False) for each in draft.creature.sheet.traits if each not in granted
    ]


def granted_rows(draft: Draft) -> list[Row]:
    granted: list[Control] = [_chip(draft, each, is_granted=True) for each in _granted(draft)]
    return [Row(("granted",), _("Automatic"), granted)] * bool(granted)


def _wording(draft: Draft, trait: str) -> list[list[Span]]:
    pick, view = picks.pick_of(draft, trait), draft.view
    lines = [describe(each, view) for each in listed.features_of(trait, draft.edition, draft.creature.sheet)]
    if pick.uses and not lines:
        lines += (
            [Span(capital(resource_text(each)))]
            for each in view.actor.counters
            if each.name == pick.uses.name
        )
    if brought := [_name(draft, each) for each in picks.brought(draft, trait)]:
        lines.append([Span(_("Brings: {features}.").format(features=", ".join(brought)))])
    return list(filter(None, lines))


def opened_sections(draft: Draft) -> list[Section]:
    trait, granted = str(draft.opened[-1]) if draft.opened[:1] == (_PICKS,) else "", _granted(draft)
    if trait not in (*granted, *draft.creature.sheet.traits):
        return []
    path, pick, name = path_of(trait), picks.pick_of(draft, trait), _name(draft, trait)
    rows = [
        Row((*path, place), None, [Prose((*path, place), "", line)])
        for place, line in enumerate(_wording(draft, trait))
    ]
    controls: list[Control] = []
    if trait in granted or not picks.is_on(draft, trait):
        controls.append(
            Check(
                (*path, "on"),
                _("Switched on"),
                picks.is_on(draft, trait),
                partial(picks.switch, draft, trait),
            )
        )
    if pick.templates and not (pick.gives or pick.levels or pick.weapon) and picks.is_on(draft, trait):
        copy = partial(picks.copy_as_features, draft, trait, name)
        controls.append(Button((*path, "copy"), _("Copy it as a feature to change"), copy, "link"))
    return [Section("pick", name, [*rows, Row((*path, "controls"), None, controls)], is_boxed=True)]
