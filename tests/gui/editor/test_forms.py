"""The editor's forms, below the window: they can say whatever the built-in data says."""

import msgspec
import pytest

from gm_screen.domain.creature import Creature, Sheet
from gm_screen.domain.features.model import Feature, Trigger, parts_of
from gm_screen.domain.features.modifiers import Data
from gm_screen.domain.structs import replace
from gm_screen.gui.editor import attacks, basics, defences, feature_form, spells
from gm_screen.gui.editor.controls import Check, Choice, Entry, Menu, Several, controls_of
from gm_screen.rules import RULE_SET_IDS, rule_set
from gm_screen.services.editor import amounts, features, predicates, schema
from gm_screen.services.editor.draft import Draft, Ref
from gm_screen.services.editor.remarks import remarks
from gm_screen.services.editor.starters import starters
from gm_screen.srd.afflictions import catalogue
from gm_screen.srd.bestiary import built_in
from gm_screen.srd.glossary import words
from gm_screen.text.editor.fields import FIELDS, PARTS
from gm_screen.text.editor.listing import STARTERS
from gm_screen.text.editor.values import VALUES, predicate_name, value_name
from gm_screen.text.features import describe


@pytest.fixture(params=RULE_SET_IDS)
def rules(request):
    return rule_set(request.param)


def opened(feature, rules, sheet=None):
    draft = Draft(Creature("Owner", sheet=replace(sheet or Sheet(), features=(feature,))), rules)
    return draft.sheet / "features" / 0


def enter_again(sections):
    """Give each control what it shows."""
    for control in controls_of(sections):
        match control:
            case Entry():
                control.take(control.text)
            case Choice():
                control.take(control.value)
            case Several():
                control.take(control.values)
            case Check():
                control.take(control.is_on)


def set_fields(part, path):
    """The path of every plain value that is not at its default."""
    for name, field in schema.fields_of(type(part)).items():
        value = getattr(part, name)
        if isinstance(value, Data):
            yield from set_fields(value, (*path, name))
        elif field.shape is schema.Shape.PARTS:
            for place, each in enumerate(value):
                yield from set_fields(each, (*path, name, place))
        elif value != field.default:
            yield *path, "rounds" if name == "until" and hasattr(part, "rounds") else name


def built_in_features(rules):
    sheets = [each.sheet for each in built_in(rules.edition.name)]
    found = [each for sheet in sheets for own in (sheet, *sheet.attacks) for each in own.features]
    found += (each for pick in rules.edition.picks.values() for each in pick.features)
    found += catalogue(rules.edition).values()
    return dict.fromkeys((*found, *(each.feature for each in rules.edition.spells.values())))


def test_every_built_in_feature_shows_all_that_it_says_and_comes_back_equal(rules):
    for feature in built_in_features(rules):
        ref = opened(feature, rules)
        section = feature_form.section(ref)
        keys = [each.key for each in controls_of([section])]
        assert len(keys) == len(set(keys)), feature.name
        shown = {key[:length] for key in keys for length in range(len(key) + 1)}
        assert shown.issuperset(set_fields(feature, ref.path)), feature.name
        enter_again([section])
        assert msgspec.json.encode(ref.value) == msgspec.json.encode(feature)


def test_no_built_in_amount_needs_its_notation(rules):
    for part in (part for feature in built_in_features(rules) for part in parts_of(feature)):
        for name, field in schema.fields_of(type(part)).items():
            if field.shape is schema.Shape.AMOUNT and getattr(part, "mode", "") != "times":
                assert amounts.is_taken_apart(getattr(part, name)), part


def test_built_in_monsters_come_back_equal_from_their_rows(rules):
    for monster in built_in(rules.edition.name)[::9]:
        draft = Draft(monster, rules, in_play=False)
        for attack in draft.sheet / "attacks":
            draft.opened = attack.path
            enter_again(attacks.sections(draft, None))
        for tab in (basics, spells, defences):
            enter_again(tab.sections(draft))
        assert draft.creature == monster


def part_types(kind=Feature, found=None):
    found = {kind: None} if found is None else found
    for inner in (each for field in schema.fields_of(kind).values() for each in field.parts):
        if inner not in found:
            found[inner] = None
            part_types(inner, found)
    return list(found)


def test_every_part_field_value_and_test_has_a_name(rules):
    known_terms = words("columns").entries
    unnamed = [kind for kind in schema.STEPS if kind not in PARTS]
    for kind in part_types():
        part = features.new_part(kind, "Name")
        for name, field in schema.fields_of(kind).items():
            own = f"{schema.kind_of(kind)}.{name}"
            unnamed += [own] * FIELDS.keys().isdisjoint((own, name))
            listed = VALUES.get(own) or VALUES.get(name, {})
            values = features.endings() if name in ("save_ends", "ends_on") else field.values
            for value in (each for each in values if each not in listed):
                is_raw = value_name(part, name, value, rules) == value and value not in known_terms
                unnamed += [f"{own}={value}"] * is_raw
    for test in predicates.every_test(rules.edition):
        unnamed += (
            [test]
            * (test.name != "against")
            * (predicate_name(test, rules) in ("", test.name, f"{test.subject}-{test.name}"))
        )
    assert unnamed == []


def acts_of(items):
    for item in items:
        yield from acts_of(item.then()) if item.then else [item]


def test_whatever_a_menu_adds_can_be_shown_and_worded():
    rules = rule_set("levels")
    for kind in schema.STEPS.values():
        feature = Feature(name="Trial", trigger=Trigger.THREATENED, steps=(features.new_part(kind, ""),))
        ref = opened(feature, rules)
        start, draft = ref.draft.creature, ref.draft
        more = next(
            each
            for each in controls_of([feature_form.section(ref)])
            if each.key[-2:] == (0, "more") and isinstance(each, Menu) and len(each.key) > 4
        )
        for item in more.items():
            draft.creature, draft.revealed = start, set()
            next(acts_of([item])).act()
            assert len(list(controls_of([feature_form.section(ref)]))) > 4
            assert draft.faults or describe(ref.value, draft.view), item.text


def test_every_starting_point_is_sound_and_played(rules):
    for id_, starter in starters(rules.edition).items():
        draft = Draft(Creature("Owner"), rules)
        added = features.add(
            draft.sheet / "features", msgspec.structs.replace(starter, name=STARTERS[id_][1])
        )
        assert (id_, draft.faults, remarks(draft)) == (id_, {}, [])
        assert added.value.is_played == (id_ != "blank")
        assert feature_form.section(Ref(draft, draft.opened)).rows
