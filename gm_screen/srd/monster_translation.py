"""Puts a built-in monster into Polish. Its figures stay, and a term that has no Polish is a `KeyError`.

Features keep their English names, which their switches and tests go by, and are translated as they are shown.
Only one that is named after an attack follows that attack.
"""

import re

from msgspec import structs

from gm_screen.domain.creature import Attack, Creature, Sheet
from gm_screen.domain.features.model import AttackStep, Feature, SummonStep, mapped
from gm_screen.domain.features.modifiers import Data
from gm_screen.domain.structs import replace
from gm_screen.srd.edition import Edition
from gm_screen.srd.glossary import words
from gm_screen.srd.polish import glossaries, terms

_FIGURE = re.compile(r"\+?[0-9][0-9d+]*")
_BRACKETED = re.compile(r"(.+) \(([^()]+)\)")
_MEASURED = re.compile(r"(.+?) (#.*)")


class Translator:
    def __init__(self, edition: Edition) -> None:
        played = tuple(glossaries(edition))
        self._terms = {
            **{id_: each.name("pl") for id_, each in words("conditions").entries.items()},
            **{english: polish.lower() for english, polish in terms("monsters").items()},
            **{
                each.names[0].lower(): each.names[1].lower()
                for among in played
                for each in among.entries.values()
            },
            **terms("actions"),
            **terms("notes"),
        }
        self._abilities = {
            each.names[0].lower(): each.names[1] for each in words("abilities").entries.values()
        }
        self._done: dict[str, str] = {}

    def monster(self, monster: Creature) -> Creature:
        sheet = monster.sheet
        sheet = replace(
            sheet,
            attacks=tuple(self._attack(each, sheet) for each in sheet.attacks),
            routine=tuple(map(self._name, sheet.routine)),
            counters=tuple(replace(each, name=self._name(each.name)) for each in sheet.counters),
            features=self._features(sheet.features, sheet),
        )
        notes = "\n".join(map(self._line, monster.notes.splitlines()))
        return replace(monster, name=terms("monsters")[monster.name.lower()], notes=notes, sheet=sheet)

    def _attack(self, attack: Attack, sheet: Sheet) -> Attack:
        name, natural = self._name(attack.name), words("natural-weapons")
        # The rules tell by its name that an attack needs no hand, and know fewer such names in Polish.
        was, now = (natural.find(each.partition("(")[0]) for each in (attack.name, name))
        grip = attack.grip or ("no-hands" if was and not now else "")
        return replace(attack, name=name, grip=grip, features=self._features(attack.features, sheet))

    def _features(self, features: tuple[Feature, ...], sheet: Sheet) -> tuple[Feature, ...]:
        attacks = {each.name.partition(" (")[0] for each in sheet.attacks}
        named = (
            structs.replace(each, name=self._name(each.name)) if each.name in attacks else each
            for each in features
        )
        return tuple(mapped(each, self._references) for each in named)

    def _references(self, part: Data) -> Data:
        """Renames the counter, attack or monster that a part of a feature refers to."""
        match part:
            case Feature() if part.uses:
                return structs.replace(part, uses=self._name(part.uses))
            case AttackStep() if part.attack:
                return structs.replace(part, attack=self._name(part.attack))
            case SummonStep():
                return structs.replace(part, creature=terms("monsters")[part.creature.lower()])
        return part

    def _name(self, name: str) -> str:
        return self._item(name).capitalize()

    def _line(self, line: str) -> str:
        heading, _colon, listed = line.rpartition(": ")
        items = ", ".join(map(self._item, listed.split(", ")))
        translated = f"{self._item(heading)}: {items}" if heading else items
        return translated[0].upper() + translated[1:]

    def _item(self, text: str) -> str:
        if text not in self._done:
            figures = (each.replace("d", "k") for each in _FIGURE.findall(text))
            wording = self._wording(_FIGURE.sub("#", text).lower())
            self._done[text] = wording.replace("#", "{}").format(*figures)
        return self._done[text]

    def _wording(self, text: str) -> str:
        """Translates a term, or one followed by brackets, an ability or a figure."""
        if text == "#" or text in self._terms:
            return self._terms.get(text, text)
        if match := _BRACKETED.fullmatch(text):
            return f"{self._wording(match[1])} ({self._wording(match[2])})"
        rest, _space, last = text.rpartition(" ")
        if last in self._abilities:
            return f"{self._wording(rest)} {self._abilities[last]}"
        if match := _MEASURED.fullmatch(text):
            return f"{self._terms[match[1]]} {self._wording(match[2])}"
        raise KeyError(text)
