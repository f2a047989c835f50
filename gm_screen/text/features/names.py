"""The names of the tags, conditions and types that features speak of."""

from collections.abc import Iterable

from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import words
from gm_screen.text.i18n import _, language
from gm_screen.text.terms import TAGS, attack_name, label


def is_condition(code: str) -> bool:
    return code in words("conditions").entries


def is_ready_made(code: str, edition: Edition) -> bool:
    """Whether it is a condition such as bless, which is not among those that every GM knows."""
    return code in edition.conditions and edition.conditions[code].good


def effect_name(code: str, edition: Edition) -> str:
    """Name a tag, a condition, a damage type, or an effect that goes by its feature's name."""
    if code in TAGS:
        return _(TAGS[code])
    return named if (named := label(code, edition)) != code else attack_name(code, edition)


def threat_names(codes: Iterable[str], edition: Edition) -> list[str]:
    """Name what a save or an immunity is against: `fire`, `being paralysed`, `stunned`."""
    ordered = sorted(filter(None, codes), key=is_condition)
    first = next(filter(is_condition, ordered), "")
    names = {code: effect_name(code, edition) for code in ordered}
    named = (
        _("being {condition}").format(condition=name) if code == first else name
        for code, name in names.items()
    )
    return list(dict.fromkeys(named))


def inflected(section: str, code: str, edition: Edition) -> str:
    named = words(section).entries.get(code)
    return named.name(language()) if named else label(code, edition)
