"""The attacks, as rows of fields, with the details of the one that is open."""

from functools import partial

from gm_screen.domain import limits
from gm_screen.domain.creature import DamagePart, Save
from gm_screen.domain.dice import Dice
from gm_screen.gui.editor import feature_form, features, vocabulary
from gm_screen.gui.editor.basics import named_options
from gm_screen.gui.editor.controls import (
    DICE,
    NAME,
    Button,
    Chip,
    Choice,
    Control,
    Entry,
    Item,
    Row,
    Search,
    Section,
    Word,
    at,
    check,
    choice,
    cross,
    name_entry,
    note,
    number,
    number_entry,
    several,
    word,
)
from gm_screen.services.campaign import Campaign
from gm_screen.services.editor import attacks
from gm_screen.services.editor import features as feature_changes
from gm_screen.services.editor.draft import Draft, Ref, is_under
from gm_screen.srd.glossary import words
from gm_screen.text.breakdowns import sum_text
from gm_screen.text.editor.listing import rider_summary
from gm_screen.text.i18n import N_, _, language
from gm_screen.text.numbers import dice_text, signed
from gm_screen.text.terms import attack_name, label, title

_COLUMNS = {
    "name": (N_("Name"), 150),
    "ranged": (N_("Kind"), 104),
    "bonus": (N_("To hit"), 62),
    "damage": (N_("Damage"), 72),
    "modifier": ("", 26),
    "damage_type": (N_("Type"), 124),
    "routine": (N_("In a full attack"), 84),
}
_MORE_WIDTH, _CROSS_WIDTH = 70, 27
_USUAL_DC = 10


def _column(name: str) -> tuple[str, int]:
    text, width = _COLUMNS[name]
    return text and _(text), width


def _unless_derived(ref: Ref, derived: object, blank: object, value: object) -> None:
    """Set a choice, which stays derived if it is what the weapon gives anyway."""
    if value != (derived if ref.value == blank else ref.value):
        ref.set(blank if value == derived else value)


def _derived_choice(
    ref: Ref, name: str, options: list[tuple[str, object]], derived: object, blank: object
) -> Choice:
    value = derived if ref.value == blank else ref.value
    return Choice(ref.path, name, options, value, partial(_unless_derived, ref, derived, blank))


def _cells(attack: Ref) -> list[Control]:
    value, edition, derived = attack.value, attack.draft.edition, attacks.derived(attack)
    reaches: list[tuple[str, object]] = [(label("melee"), False), (label("ranged"), True)]
    damage = dice_text(attacks.damage_text(value))
    no_damage = dice_text(derived.dice) if derived.dice.highest else _("none")
    cells: list[Control] = [
        name_entry(attack, attacks.rename),
        _derived_choice(attack / "ranged", "", reaches, attacks.derived(attack, "ranged").ranged, None),
        number(attack / "bonus", "", low=-limits.BONUS, placeholder=signed(derived.bonus.total)),
        Entry(at(attack, "damage"), "", damage, partial(attacks.set_damage, attack), no_damage),
        Word(at(attack, "modifier"), "", tip=sum_text(derived.modifier) if derived.modifier.terms else ""),
        _derived_choice(
            attack / "damage_type",
            "",
            vocabulary.damage_types(edition, "–"),
            attacks.weapon_of(attack).type,
            "",
        ),
        number_entry(
            at(attack, "routine"),
            "",
            attacks.times_in_routine(attack) or None,
            lambda times: attacks.set_times_in_routine(attack, times or 0),
            placeholder="–",
        ),
    ]
    for cell, name in zip(cells, _COLUMNS, strict=True):
        cell.name, cell.width = _column(name)
    cells[3].tip = _("Dice alone, as 2d6, gain the modifier. A total, as 2d6+4 or 2d6+0, stands.")
    cells[4].name = signed(derived.modifier.total) * (value.damage is None and bool(derived.modifier.total))
    cells[-1].tip = _("Leave it empty for the attacks that class levels give.")
    return cells


def _offer_riders(attack: Ref) -> None:
    attack.draft.opened, attack.draft.focus = attack.path, at(attack, "add")


def _row(attack: Ref) -> Row:
    draft, name = attack.draft, attack_name(attack.value.name, attack.draft.edition)
    is_open = draft.opened == attack.path
    more = Button(
        at(attack, "more"), _("Less") if is_open else _("More…"), partial(draft.toggle, attack.path), "link"
    )
    more.tip, more.width = _("Enhancement, grip, qualities and criticals"), _MORE_WIDTH
    chips: list[Control] = [
        Chip(
            at(extra, "chip"),
            f"+{dice_text(extra.value.dice)} {label(extra.value.type, draft.edition)}".strip(),
            partial(draft.toggle, attack.path),
            extra.remove,
            tone="own",
        )
        for extra in attack / "extras"
    ]
    for rider in attack / "features":
        text = rider_summary(rider.value, attack.value.name, draft.edition)
        remove, opens = partial(feature_changes.remove, rider), partial(draft.toggle, rider.path)
        chips.append(Chip(rider.path, text, opens, remove, draft.opened == rider.path, "own"))
    tip = _("Add what goes with a hit")
    chips.insert(0, Button(at(attack, "rider"), "+", partial(_offer_riders, attack), "link", tip=tip))
    return Row(
        attack.path,
        None,
        [*_cells(attack), more, cross(attack, name, partial(attacks.remove, attack)), *chips],
    )


def _extra_row(extra: Ref) -> Row:
    rules, save = extra.draft.rules, extra / "save"

    def set_ability(ability: str) -> None:
        if ability and save.value:
            (save / "ability").set(ability)
        else:
            save.exchange(Save(ability, _USUAL_DC, half=True) if ability else None)

    dice, saves = extra / "dice", [(_("no save"), ""), *vocabulary.saves(rules)]
    controls: list[Control] = [
        Entry(
            dice.path, _("Damage"), dice_text(dice.value), lambda text: dice.set(Dice.parse(text)), width=DICE
        ),
        choice(extra / "type", _("Type"), vocabulary.damage_types(rules.edition, "–")),
        Choice(
            at(save, "ability"),
            _("Saving throw"),
            saves,
            save.value.ability if save.value else "",
            set_ability,
        ),
    ]
    if save.value:
        controls += [word(save, _("DC")), number(save / "dc", _("DC"), empty=_USUAL_DC, low=1)]
        controls.append(check(save / "half", _("half on a success")))
    return Row(extra.path, title("extra"), [*controls, cross(extra, title("extra"))])


def _details(attack: Ref, campaign: Campaign) -> Section:
    draft, derived = attack.draft, attacks.derived(attack)
    weapons = [(_("none: a natural attack"), ""), *named_options(draft.edition.weapon_names)]
    grips: list[tuple[str, object]] = [(label(each), each) for each in words("grips").entries]
    weapon: list[Control] = [
        Choice(
            at(attack, "weapon"),
            title("weapon"),
            weapons,
            attack.value.weapon,
            partial(attacks.set_weapon, attack),
        ),
        word(attack, label("enhancement")),
        number(attack / "enhancement", title("enhancement"), empty=0, high=20),
        _derived_choice(attack / "grip", _("Grip"), grips, attacks.derived(attack, "grip").grip, ""),
        several(attack / "qualities", _("Qualities"), vocabulary.qualities(), _("no special qualities")),
    ]
    if "composite" in derived.tags or attack.value.strength_rating is not None:
        rating = _("made for a Str bonus of")
        weapon += [
            word(attack / "strength_rating", rating),
            number(attack / "strength_rating", rating, placeholder=_("its own"), width=DICE),
        ]
    rows = [Row(at(attack, "weapon"), title("weapon"), weapon)]
    if derived.multiplier:
        critical: list[Control] = [
            word(attack, _("threatens from")),
            number(
                attack / "threat",
                _("threatens from"),
                low=2,
                high=20,
                placeholder=str(attacks.weapon_of(attack).threat),
            ),
            word(attack, "×"),
            number(
                attack / "multiplier", _("Multiplier"), low=1, high=10, placeholder=str(derived.multiplier)
            ),
            word(attack, label("penetration")),
            number(attack / "penetration", title("penetration"), placeholder=str(derived.penetration)),
        ]
        rows.append(Row(at(attack, "critical"), title("critical"), critical))
    rows += map(_extra_row, attack / "extras")
    add_extra = partial((attack / "extras").append, DamagePart(Dice.of(1, 6), "fire"))
    adders: list[Control] = [
        Search(
            at(attack, "add"),
            _("Add a rider: a save, a poison, a grapple…"),
            partial(features.rider_items, attack, campaign),
            width=320,
        ),
        Button(at(attack, "extra"), _("Add extra damage"), add_extra),
    ]
    rows.append(Row(at(attack, "add"), _("On a hit"), adders))
    return Section("attack", attack_name(attack.value.name, draft.edition), rows, is_boxed=True)


def _weapon_items(draft: Draft) -> list[Item]:
    edition = draft.edition
    return [
        Item(
            name,
            partial(attacks.add_weapon, draft, id_, language()),
            f"{dice_text(edition.weapons[id_].damage)} {label(edition.weapons[id_].type, edition)}".strip(),
        )
        for name, id_ in named_options(edition.weapon_names)
    ]


def sections(draft: Draft, campaign: Campaign) -> list[Section]:
    listed = draft.sheet / "attacks"
    headings: list[Control] = [
        Word(("column", name), _column(name)[0], "small", width=_column(name)[1]) for name in _COLUMNS
    ]
    headings += [
        Word(("column", "more"), "", width=_MORE_WIDTH + _CROSS_WIDTH + 6),
        Word(("column", "riders"), _("On a hit"), "small"),
    ]
    adders: list[Control] = [
        Search(at(listed, "add"), _("Add a weapon…"), partial(_weapon_items, draft), width=NAME + 60),
        Button(
            at(listed, "natural"), _("Add a natural attack"), partial(attacks.add_natural, draft, _("Claw"))
        ),
    ]
    first = (
        Row(("columns",), None, headings)
        if listed.value
        else note("unarmed", _("With no attack listed, it fights unarmed."))
    )
    found = [Section("attacks", _("Attacks"), [first, *map(_row, listed), Row(listed.path, None, adders)])]
    if is_under(draft.opened, listed.path):
        opened = Ref(draft, draft.opened)
        found.append(_details(opened, campaign) if opened.parent == listed else feature_form.section(opened))
    return found
