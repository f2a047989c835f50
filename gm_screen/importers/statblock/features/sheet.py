"""Gives a 5e sheet the features, riders, spells and counters of its entries."""

import re
from collections.abc import Mapping
from itertools import dropwhile

from gm_screen.domain.creature import Attack, Resource, Sheet
from gm_screen.domain.features.model import Trigger, slug
from gm_screen.domain.messages import Message
from gm_screen.domain.names import key
from gm_screen.domain.structs import replace
from gm_screen.importers.notation import cells
from gm_screen.importers.statblock.convert.attack_prose import simple
from gm_screen.importers.statblock.convert.multiattack import MULTIATTACK
from gm_screen.importers.statblock.features import entries, sections, spellcasting, wording
from gm_screen.importers.statblock.features.drafts import Owner
from gm_screen.importers.statblock.features.limited_uses import bare_name, counter
from gm_screen.importers.statblock.features.riders import read_riders
from gm_screen.importers.statblock.model import BlockEntry

_MOST_FEATURES = 100
_WITH_AN_ATTACK = (Trigger.ALWAYS, Trigger.HIT, Trigger.ATTACKS)


def with_features(
    sheet: Sheet,
    fields: Mapping[str, str],
    block_entries: list[BlockEntry],
    attacks: Mapping[BlockEntry, Attack],
    remarks: list[Message],
) -> Sheet:
    listed = [each for each in sections.without_lore(block_entries) if slug(bare_name(each.name))]
    others = [each for each in listed if each not in attacks]
    if surplus := others[_MOST_FEATURES:]:
        cells.leave_to_gm(", ".join(each.name for each in surplus[:_MOST_FEATURES]), remarks)
        others = others[:_MOST_FEATURES]
    book = spellcasting.Spellbook()
    for entry in (lists := list(filter(spellcasting.is_spell_list, others))):
        spellcasting.read_spells(entry, sheet.overrides.get("spell_dc"), book)
    others = [each for each in others if each not in lists]
    owner = _owner(sheet, fields, [*attacks, *others], attacks, book)
    armed = [_with_riders(attack, entry, owner) for entry, attack in attacks.items()]
    counters = [*sheet.counters, *book.counters, *filter(None, (counter(each.name) for each in attacks))]
    features = [
        entries.legendary_attack(entry, bare_name(entry.name), attack.name)
        for entry, attack in attacks.items()
        if entry.section == "legendary_actions"
    ]
    # A swallower's stomach works between its attacks, and so belongs to the sheet.
    features += (one for each in armed for one in each.features if one.trigger not in _WITH_AN_ATTACK)
    armed = [
        replace(each, features=tuple(one for one in each.features if one.trigger in _WITH_AN_ATTACK))
        for each in armed
    ]
    shared: Resource | None = None
    headless = _under_no_heading(listed, attacks)
    for entry in others:
        if MULTIATTACK.match(simple(entry.name)):
            features += entries.after_multiattack(entry, owner)
            continue
        own = counter(entry.name)
        counters += [own] if own else []
        if sections.offers_choice(entry):
            shared = own
            continue
        shared = shared if shared and sections.is_option(entry, shared.name) else None
        spent = own or shared
        placed = replace(entry, section="actions") if entry in headless else entry
        for attack, feature in entries.read_entry(
            placed, bare_name(entry.name), spent.name if spent else "", owner
        ):
            armed = [
                replace(each, features=(*each.features, feature)) if each.name == attack else each
                for each in armed
            ]
            features += [feature] * (not attack)
    return replace(
        sheet,
        attacks=tuple(armed),
        features=(*(entries.with_references(each, features) for each in features), *book.reminders),
        spells=tuple(dict.fromkeys(book.spells)),
        counters=tuple({key(each.name): each for each in counters}.values()),
    )


def _under_no_heading(listed: list[BlockEntry], attacks: Mapping[BlockEntry, Attack]) -> set[BlockEntry]:
    """Finds the actions of a block that lacks their heading: the traits from the first attack on."""
    traits = (each for each in listed if each.section == "traits")
    is_headed = any(each.section == "actions" for each in listed)
    return set() if is_headed else set(dropwhile(lambda each: each not in attacks, traits))


def _owner(
    sheet: Sheet,
    fields: Mapping[str, str],
    listed: list[BlockEntry],
    attacks: Mapping[BlockEntry, Attack],
    book: spellcasting.Spellbook,
) -> Owner:
    skills = re.findall(r"([a-z]{3,20}) ?([+-]\d{1,2})", simple(fields.get("skills", "")))
    modes = re.findall(r"\b(fl|sw|bu|cl)[a-z]{1,6} (\d{1,3}) ?f", simple(fields.get("speed", "")))
    known = ((each.spell, spellcasting.spells()[each.spell]) for each in book.spells)
    return Owner(
        pattern=wording.owner_pattern(fields["name"], sheet.type, [each.text for each in listed]),
        attacks=tuple(each.name for each in attacks.values()),
        actions=tuple(
            bare_name(each.name) for each in listed if each.section in ("actions", "bonus_actions")
        ),
        skills={name: int(bonus) for name, bonus in skills},
        speeds={"": sheet.speed} | {mode: int(feet) for mode, feet in modes},
        find_spell=spellcasting.find_spell,
        spell_slots={each.spell: each.slot for each in book.spells},
        cantrips={id_: spell.names[:2] for id_, spell in known if not spell.level},
    )


def _with_riders(attack: Attack, entry: BlockEntry, owner: Owner) -> Attack:
    name = bare_name(attack.name) if slug(bare_name(attack.name)) else "Rider"
    attack, drafts = read_riders(attack, name, wording.sentences(entry.text, owner.pattern), owner)
    return replace(attack, features=tuple(entries.finished(each, entry.text) for each in drafts))
