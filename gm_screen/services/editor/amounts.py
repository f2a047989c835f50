"""An amount such as `8d6 + 1d6/slot` as a list of terms with plain fields, and back."""

from gm_screen.domain import limits
from gm_screen.domain.creature import ABILITIES
from gm_screen.domain.dice import Dice
from gm_screen.domain.features.amounts import Amount, AmountTerm, terms_of
from gm_screen.domain.numbers import whole_number
from gm_screen.domain.structs import replace
from gm_screen.services.editor.draft import Ref

TIERS = "tiers"
MODIFIERS = ("mod", *ABILITIES, "prof", "bab")
GROWTHS = ("slot", "level", TIERS, "lost", "charge", "point", *MODIFIERS)
_MOST_TIER = 99


def growth(term: AmountTerm) -> str:
    """Tell what a term grows by; empty for plain dice or a plain number."""
    return TIERS if term.tiers else term.per


def new_term(kind: str, dice: Dice) -> AmountTerm:
    if kind in MODIFIERS:
        return AmountTerm(Dice(modifier=1), kind, least=-limits.BONUS)
    return AmountTerm(dice, tiers=(5, 11, 17)) if kind == TIERS else AmountTerm(dice, kind)


def term_text(term: AmountTerm) -> str:
    most = f" max {term.most}" * (term.most < limits.DICE)
    if term.over:
        return f"{term.per} over {term.over}"
    if term.per in MODIFIERS:
        return term.per + f" min {term.least}" * (term.least >= 0) + most
    pieces = (
        str(term.dice),
        f"/{term.step if term.step > 1 else ''}{term.per}" * bool(term.per),
        f"@{','.join(map(str, term.tiers))}" * bool(term.tiers),
        f":{term.of_class}" * bool(term.of_class),
        f" min {term.least}" * (term.least > 0),
        most,
        f" x {term.factor}" * bool(term.factor),
    )
    return "".join(pieces)


def is_taken_apart(amount: Amount) -> bool:
    """Whether the terms' fields say all that the amount does."""
    return terms_of(" + ".join(map(term_text, terms_of(amount)))) == terms_of(amount)


def set_terms(amount: Ref, terms: list[AmountTerm]) -> None:
    if tuple(terms) != terms_of(amount.value):
        text = " + ".join(map(term_text, terms))
        amount.set(int(text) if text.removeprefix("-").isdecimal() else text)


def base_of(amount: Amount) -> Dice | None:
    """Give the plain dice with which an amount begins, if it does."""
    terms = terms_of(amount)
    return terms[0].dice if terms and terms[0] == AmountTerm(terms[0].dice) else None


def further_terms(amount: Amount) -> list[AmountTerm]:
    return list(terms_of(amount)[base_of(amount) is not None :])


def set_base(amount: Ref, text: str, default: Amount = "") -> None:
    base = [AmountTerm(Dice.parse(text))] if text else []
    set_terms(amount, [*base, *further_terms(amount.value)] or list(terms_of(default)))


def set_further(amount: Ref, terms: list[AmountTerm]) -> None:
    base = base_of(amount.value)
    set_terms(amount, [*([] if base is None else [AmountTerm(base)]), *terms])


def add_term(amount: Ref) -> None:
    """Make an amount grow, by one of its own dice for each level."""
    base = base_of(amount.value)
    dice = Dice.of(1, base.groups[0][1]) if base and base.groups else Dice(modifier=1)
    set_further(amount, [*further_terms(amount.value), new_term("level", dice)])


def change_term(amount: Ref, place: int, term: AmountTerm | None) -> None:
    """Replace one of the further terms, or with None remove it."""
    terms = further_terms(amount.value)
    terms[place : place + 1] = [term] if term else []
    set_further(amount, terms)


def with_tiers(term: AmountTerm, text: str) -> AmountTerm:
    levels = (whole_number(each, 1, _MOST_TIER) for each in text.replace(",", " ").split() or [text])
    return replace(term, tiers=tuple(sorted(levels)))


def with_over(term: AmountTerm, ability: str) -> AmountTerm:
    """Make a modifier count only by as much as it beats another's, or with no ability in full."""
    return (
        term if ability == term.over else replace(term, over=ability, least=0 if ability else -limits.BONUS)
    )
