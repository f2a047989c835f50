"""The tab of resistances, immunities, damage reduction, further bonuses, and limited uses."""

from functools import partial

from gm_screen.domain import limits
from gm_screen.domain.creature import PHYSICAL, Reset, Resistance
from gm_screen.domain.features.model import LEGENDARY_ACTIONS
from gm_screen.gui.editor import vocabulary
from gm_screen.gui.editor.controls import (
    NAME,
    Choice,
    Control,
    Item,
    Menu,
    Row,
    Search,
    Section,
    Several,
    Word,
    at,
    by_name,
    choice,
    cross,
    name_entry,
    number,
    number_entry,
    several,
    word,
)
from gm_screen.gui.editor.spells import uses_entry
from gm_screen.rules.common.counters import as_slot
from gm_screen.services.editor import basics, features, spells
from gm_screen.services.editor.draft import Draft, Ref
from gm_screen.srd.glossary import words
from gm_screen.text.editor.listing import RESETS
from gm_screen.text.features.names import effect_name
from gm_screen.text.i18n import N_, _, language
from gm_screen.text.terms import attack_name, capital, label, title

_ADDERS = {
    "resistances": N_("Add a resistance…"),
    "immunities": N_("Add an immunity…"),
    "vulnerabilities": N_("Add a vulnerability…"),
}
_TYPE_WIDTH = 140


def _damage_row(entry: Ref, heading: str) -> Row:
    draft, value = entry.draft, entry.value
    controls: list[Control] = [
        choice(entry / "type", _("Type"), vocabulary.damage_types(draft.edition), _TYPE_WIDTH)
    ]
    has_amount = entry.parent.path[-1] == "resistances" and draft.rules.conversion() is None
    if has_amount or value.amount:
        controls.append(number(entry / "amount", _("Amount"), empty=0, placeholder="½"))
        controls[-1].tip = _("The damage that it stops. With none, it halves the damage.")
    if value.type in PHYSICAL or value.unless:
        controls += [
            word(entry, _("unless the weapon is")),
            several(entry / "unless", _("Qualities"), vocabulary.qualities()),
        ]
    return Row(entry.path, heading, [*controls, cross(entry, label(value.type, draft.edition))])


def _ward_rows(wards: Ref) -> list[Row]:
    edition, kind = wards.draft.edition, str(wards.path[-1])
    types = words("damage").entries

    def items() -> list[Item]:
        taken = {each.type for each in wards.value}
        options = vocabulary.damage_types(edition)
        return [
            Item(text, partial(wards.append, Resistance(id_))) for text, id_ in options if id_ not in taken
        ]

    damage = [each for each in wards if each.value.type in types]
    rows = [_damage_row(each, "" if place else title(kind)) for place, each in enumerate(damage)]
    adder = Search(at(wards, "add"), _(_ADDERS[kind]), items, width=NAME + 40)
    return [*rows, Row(adder.key, "" if rows else title(kind), [adder])]


def _condition_row(draft: Draft) -> Row:
    edition, immunities = draft.edition, draft.sheet / "immunities"
    now = basics.condition_immunities(draft)
    ids = dict.fromkeys((*edition.srd_conditions, *words("immunities").entries, *now))
    options = by_name((effect_name(each, edition), each) for each in ids)
    take = partial(basics.set_condition_immunities, draft)
    name = _("Immune to conditions")
    return Row(
        at(immunities, "conditions"),
        name,
        [Several(at(immunities, "conditions"), name, options, now, take, _("none"))],
    )


def _reduction_row(reduction: Ref) -> Row:
    name, value = title("damage_reduction"), reduction.value
    take = partial(basics.set_reduction, reduction)
    controls: list[Control] = [
        number_entry(at(reduction, "amount"), name, value.amount if value else None, take, placeholder="–")
    ]
    if value:
        bypasses = [*vocabulary.qualities(), *((label(each), each) for each in PHYSICAL)]
        controls += [
            word(reduction, _("unless the weapon is")),
            several(reduction / "bypass", _("Qualities"), bypasses),
        ]
        if len(value.bypass) > 1:
            controls.append(
                choice(
                    reduction / "needs_all",
                    _("Qualities"),
                    [(_("any of them"), False), (_("all of them"), True)],
                )
            )
    return Row(reduction.path, name, controls)


def _bonus_row(draft: Draft) -> Row:
    controls: list[Control] = []
    for key in draft.rules.bonuses:
        bonus = draft.sheet / "bonuses" / key
        controls += [word(bonus, label(key)), number(bonus, title(key), low=-limits.BONUS, placeholder="0")]
    return Row(("bonuses",), _("Bonuses"), controls)


def _counter_row(counter: Ref) -> Row:
    value = counter.value
    name = attack_name(value.name, counter.draft.edition)
    resets = [(_(text), reset) for reset, text in RESETS.items()]
    controls: list[Control] = [
        name_entry(counter, features.rename_counter),
        number_entry(
            at(counter, "uses"),
            _("Uses"),
            value.uses,
            lambda uses: (counter / "uses").set(uses or 1),
            low=1,
            placeholder="1",
        ),
        Choice(
            at(counter, "reset"), _("Comes back"), resets, value.reset, partial(spells.set_reset, counter)
        ),
    ]
    if value.reset is Reset.ROLL:
        faces = [(f"{face}{'–6' * (face < 6)}", face) for face in range(1, 7)]
        controls.append(choice(counter / "roll_from", _("Recharge"), faces))
    return Row(counter.path, None, [*controls, cross(counter, name)])


def _counter_items(draft: Draft) -> list[Item]:
    usual = {LEGENDARY_ACTIONS: Reset.TURN} | {
        each.name(language()): Reset.NEVER for each in draft.edition.potions.values()
    }
    return [
        Item(_("One of your own"), partial(spells.add_counter, draft, _("Counter"))),
        *(
            Item(
                capital(attack_name(name, draft.edition)),
                partial(spells.add_counter, draft, name, reset, "uses"),
            )
            for name, reset in usual.items()
            if not features.counter_named(draft, name)
        ),
    ]


def _use_rows(draft: Draft) -> list[Row]:
    derived = spells.derived_uses(draft)
    rows = []
    for each in derived:
        key, name = ("uses", each.name), capital(attack_name(each.name, draft.edition))
        controls = [
            Word((*key, "name"), name, "", width=NAME),
            uses_entry(draft, key, name, each),
            Word((*key, "reset"), _(RESETS[each.reset])),
        ]
        rows.append(Row(key, None, controls))
    overriding = [spells.typed_counter(draft, each) for each in derived]
    counters = draft.sheet / "counters"
    rows += (
        _counter_row(each) for each in counters if each not in overriding and not as_slot(each.value.name)
    )
    adder = Menu(at(counters, "add"), _("Add a counter"), partial(_counter_items, draft))
    return [*rows, Row(adder.key, None, [adder])]


def sections(draft: Draft) -> list[Section]:
    sheet = draft.sheet
    rows = [*_ward_rows(sheet / "resistances"), *_ward_rows(sheet / "immunities"), _condition_row(draft)]
    rows += _ward_rows(sheet / "vulnerabilities")
    if "damage_reduction" not in draft.rules.unused_columns:
        rows.append(_reduction_row(sheet / "damage_reduction"))
    return [
        Section("wards", "", [*rows, _bonus_row(draft)]),
        Section("uses", _("Limited uses"), _use_rows(draft)),
    ]
