"""The controls of an amount: a box for its dice, and a row for each way in which it grows."""

from functools import partial
from typing import Any

from gm_screen.domain import limits
from gm_screen.domain.creature import ABILITIES
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.amounts import Amount, AmountTerm, terms_of
from gm_screen.domain.structs import replace
from gm_screen.gui.editor.basics import named_options
from gm_screen.gui.editor.controls import (
    DICE,
    NAME,
    Choice,
    Control,
    Cross,
    Entry,
    Options,
    Row,
    Word,
    at,
    number_entry,
)
from gm_screen.services.editor import amounts
from gm_screen.services.editor.draft import Ref
from gm_screen.text.editor.values import growth_name
from gm_screen.text.i18n import _
from gm_screen.text.numbers import dice_text


def entry(amount: Ref, name: str, placeholder: str = "", width: int = DICE, default: Amount = "") -> Entry:
    if not amounts.is_taken_apart(amount.value):

        def take(text: str) -> None:
            terms_of(text)
            amount.set(text)

        return Entry(amount.path, name, str(amount.value), take, width=NAME)
    base = amounts.base_of(amount.value)
    text = "" if base is None else dice_text(base)
    placeholder = "0" if amounts.further_terms(amount.value) else placeholder
    return Entry(
        amount.path,
        name,
        text,
        partial(amounts.set_base, amount, default=default),
        placeholder or str(default),
        width=width,
    )


class _TermForm:
    def __init__(self, amount: Ref, place: int, term: AmountTerm) -> None:
        self._amount, self._place, self._term = amount, place, term
        self._put = partial(amounts.change_term, amount, place)
        self.key = at(amount, "term", place)

    def _set(self, field: str, value: Any) -> None:
        self._put(replace(self._term, **{field: value}))

    def _number(self, field: str, name: str, empty: int, high: int) -> list[Control]:
        def take(value: int | None) -> None:
            self._set(field, empty if value is None else value)

        value, low = getattr(self._term, field), int(field == "step")
        box = number_entry(
            (*self.key, field), name, None if value == empty else value, take, low=low, high=high
        )
        box.placeholder = "1" if field == "step" else "–"
        return [Word((*self.key, field, "word"), name), box]

    def _set_growth(self, kind: str) -> None:
        if kind != amounts.growth(self._term):
            self._put(amounts.new_term(kind, self._term.dice))

    def _choice(self, field: str, name: str, options: Options) -> Choice:
        return Choice(
            (*self.key, field), name, options, getattr(self._term, field), partial(self._set, field)
        )

    def _of_a_modifier(self) -> list[Control]:
        term, beats = self._term, _("as far as it beats {ability}")
        others = [
            (_("in full"), ""),
            *((beats.format(ability=growth_name(each)), each) for each in amounts.MODIFIERS),
        ]
        over = self._choice("over", _("Amount"), others)
        over.take = lambda id_: self._put(amounts.with_over(term, id_))
        least = self._number("least", _("at least"), -limits.BONUS, 9)
        return [over] if term.over else [over, *least, *self._number("most", _("at most"), limits.DICE, 999)]

    def _counts(self, kind: str) -> list[Control]:
        term = self._term
        if kind == amounts.TIERS:
            levels = ", ".join(map(str, term.tiers))
            key = (*self.key, kind)
            return [
                Entry(
                    key,
                    _("Levels"),
                    levels,
                    lambda text: self._put(amounts.with_tiers(term, text)),
                    width=110,
                )
            ]
        return [
            *self._number("step", _("counting every"), 1, 99),
            *self._number("least", _("times, at least"), 0, 999),
            *self._number("most", _("at most"), limits.DICE, 999),
        ] * bool(kind)

    def controls(self) -> list[Control]:
        term, key, kind = self._term, self.key, amounts.growth(self._term)
        kinds = [(growth_name(each), each) for each in dict.fromkeys((*amounts.GROWTHS, kind))]
        growth = Choice((*key, "by"), _("Grows by"), kinds, kind, self._set_growth)
        if kind in amounts.MODIFIERS:
            return [growth, *self._of_a_modifier()]
        dice = Entry(
            key, _("Amount"), dice_text(term.dice), lambda text: self._set("dice", Dice.parse(text)), width=60
        )
        found = [dice, growth, *self._counts(kind)]
        if kind in (amounts.TIERS, "level"):
            classes = [(_("caster level"), ""), *named_options(self._amount.draft.edition.class_names)]
            found.append(self._choice("of_class", _("Class"), classes))
        if kind == "level" or term.factor:
            factors = [("× 1", ""), *((f"× {growth_name(each)}", each) for each in ABILITIES)]
            found.append(self._choice("factor", _("Multiplier"), factors))
        return found

    def row(self, name: str, depth: int) -> Row:
        remove = Cross((*self.key, "remove"), _("Remove: {what}").format(what=name), partial(self._put, None))
        return Row(self.key, _("{amount}, plus").format(amount=name), [*self.controls(), remove], depth)


def growth_rows(amount: Ref, name: str, depth: int) -> list[Row]:
    terms = amounts.further_terms(amount.value) if amounts.is_taken_apart(amount.value) else []
    return [_TermForm(amount, place, term).row(name, depth) for place, term in enumerate(terms)]
