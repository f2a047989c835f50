"""The tab Spells: the slots, the list of spells by level, and the one that is open."""

from functools import partial
from itertools import groupby
from typing import Any

from gm_screen.domain import limits
from gm_screen.domain.creature import Resource
from gm_screen.gui.editor.controls import (
    NUMBER,
    Button,
    Chip,
    Choice,
    Control,
    Entry,
    Item,
    Prose,
    Row,
    Search,
    Section,
    Word,
    at,
    note,
    number,
    number_entry,
    word,
)
from gm_screen.services.editor import features, spells
from gm_screen.services.editor.draft import Draft, Path, Ref
from gm_screen.srd.spells import Spell
from gm_screen.text.features import describe
from gm_screen.text.features.frame import resource_text
from gm_screen.text.i18n import _, language
from gm_screen.text.sorting import alphabetical
from gm_screen.text.terms import capital


def _level_name(level: int) -> str:
    return _("level {n}").format(n=level) if level else _("cantrips")


def uses_entry(draft: Draft, key: Path, name: str, derived: Resource) -> Entry:
    """Describe the box in which a derived number of uses can be overridden."""
    typed = spells.typed_counter(draft, derived)
    take = partial(spells.override_uses, draft, derived)
    return number_entry(
        key, name, typed.value.uses if typed else None, take, placeholder=str(derived.uses or "–")
    )


def _owner_name(draft: Draft, owner: str) -> str:
    known = draft.edition.classes.get(owner)
    return known.name(language()) if known else _("Pact slots") if owner else _("Slots")


def _slot_rows(draft: Draft) -> list[Row]:
    slots = spells.slots(draft)
    levels: list[Control] = [
        Word(("slots", level), str(level), "small", width=NUMBER) for level in next(iter(slots.values()))
    ]
    rows = [Row(("slots",), "", levels)]
    for owner, derived in slots.items():
        boxes: list[Control] = [
            uses_entry(draft, ("slots", owner, level), _("slot {n}").format(n=level), each)
            for level, each in derived.items()
        ]
        rows.append(Row(("slots", owner), _owner_name(draft, owner), boxes))
    return rows


def _items(draft: Draft) -> list[Item]:
    """List the spells that suit the creature. The others come up, after them, once something is typed."""
    known = {each.spell for each in draft.creature.sheet.spells}
    suitable = spells.suitable(draft) or set(draft.edition.spells)

    def order(pair: tuple[str, Spell]) -> tuple[Any, ...]:
        return pair[0] not in suitable, pair[1].level, alphabetical(pair[1].name(language()))

    return [
        Item(
            spell.name(language()),
            partial(spells.toggle, draft, id_),
            (_level_name(spell.level) if spell.level else _("cantrip"))
            + (" · " + _("beyond its classes or slots")) * (id_ not in suitable),
            searched_only=id_ not in suitable and id_ not in known,
            ticked=id_ in known,
        )
        for id_, spell in sorted(draft.edition.spells.items(), key=order)
    ]


def _spell(known: Ref) -> Spell:
    return known.draft.edition.spells[known.value.spell]


def _chip(known: Ref) -> Chip:
    draft, rate = known.draft, spells.rate_of(known)
    often = resource_text(rate) if isinstance(rate, Resource) else _("at will") * rate
    text = " · ".join(filter(None, (_spell(known).name(language()), often)))
    return Chip(
        known.path,
        text,
        partial(draft.toggle, known.path),
        partial(spells.remove, known),
        draft.opened == known.path,
    )


def _details(known: Ref) -> Section:
    draft, spell, now = known.draft, _spell(known), spells.rate_of(known)
    rates = dict.fromkeys((*features.RATES, *[now] * isinstance(now, Resource)))
    options: list[tuple[str, Any]] = [(_("from a slot"), False), (_("at will"), True)]
    options += ((resource_text(each), each) for each in rates if isinstance(each, Resource))
    dc = draft.rules.casting(draft.view.actor, spell).dc.total
    casting: list[Control] = [
        Choice(at(known, "innate"), _("Cast"), options, now, partial(spells.set_rate, known)),
        word(known, _("DC")),
        number(known / "dc", _("DC"), low=1, placeholder=str(dc)),
    ]
    if (
        known.value.slot
        or (known.value.innate and draft.rules.higher_slots)
        or at(known, "slot") in draft.typed
    ):
        slot = number(
            known / "slot",
            _("as if from slot"),
            low=spell.level,
            high=limits.SLOT,
            placeholder=str(spell.level),
        )
        casting += [word(known, _("as if from slot")), slot]
    casting.append(
        Button(
            at(known, "copy"),
            _("Copy it as a feature to change"),
            partial(spells.copy_as_feature, known),
            "link",
        )
    )
    wording = Prose(at(known, "wording"), "", describe(spell.feature, draft.view, spell=spell))
    rows = [Row(wording.key, None, [wording]), Row(at(known, "casting"), _("Cast"), casting)]
    return Section("spell", spell.name(language()), rows, is_boxed=True)


def sections(draft: Draft) -> list[Section]:
    listed = draft.sheet / "spells"
    ordered = sorted(
        listed, key=lambda each: (_spell(each).level, alphabetical(_spell(each).name(language())))
    )
    search = Search(at(listed, "add"), _("Add a spell…"), partial(_items, draft), stays_open=True, width=420)
    rows = [Row(search.key, None, [search])]
    for level, known in groupby(ordered, lambda each: _spell(each).level):
        rows.append(Row(at(listed, "level", level), capital(_level_name(level)), [*map(_chip, known)]))
    if not ordered:
        rows.append(
            note(
                "no-spells",
                _("With no list of its own, it can still cast any spell that you choose in a fight."),
            )
        )
    found = [
        Section("slots", _("Spell slots, by level"), _slot_rows(draft)),
        Section("spells", _("Spells"), rows),
    ]
    return found + ([_details(Ref(draft, draft.opened))] if draft.opened[:-1] == listed.path else [])
