"""The features that come from the edition's list: by class and type, or by the GM's choice."""

from functools import partial

from gm_screen.gui.editor.controls import Chip, Item, Row, Section
from gm_screen.services.editor.draft import Draft
from gm_screen.text.features import feature_name


def items(draft: Draft) -> list[Item]:
    traits = draft.sheet / "traits"
    return [
        Item(feature_name(feature, draft.edition), partial(traits.append, id_))
        for id_, feature in draft.edition.features.items()
        if id_ not in traits.value
    ]


def chips(draft: Draft) -> list[Chip]:
    edition = draft.edition
    return [
        Chip(each.path, feature_name(edition.features[each.value], edition), lambda: None, each.remove)
        for each in draft.sheet / "traits"
    ]


def granted_rows(draft: Draft) -> list[Row]:
    return []


def opened_sections(draft: Draft) -> list[Section]:
    return []
