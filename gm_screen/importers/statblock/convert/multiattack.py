"""The attacks that a Multiattack makes."""

import re

from gm_screen.domain import limits
from gm_screen.domain.creature import Attack
from gm_screen.domain.dice import Dice
from gm_screen.domain.messages import Message, message
from gm_screen.importers.statblock.convert.attack_prose import simple

MULTIATTACK = re.compile(r"multi-? ?attack|atak wielokrotny|wielokrotny atak|wieloatak|multiatak")
_NUMBERS = (
    "one once a an jeden jednego raz", "two twice both dwa dwoch dwukrotnie", "three thrice trzy trzech",
    "four cztery", "five piec", "six szesc", "seven siedem", "eight osiem", "nine", "ten",
)  # fmt: skip
_COUNTS = {word: count for count, each in enumerate(_NUMBERS, 1) for word in each.split()}
_HEADS = 5
_OR = ("or", "lub", "albo")
_IN_FORM = re.compile(r"in \w+ form")
_FURTHER = re.compile(
    r"if .* can (?:also )?make ((?:an?|one) [\w ]+? attack)(?: against the same target)?\.?"
)


def read_routine(text: str, attacks: tuple[Attack, ...], remarks: list[Message]) -> tuple[str, ...]:
    """Lists the attacks of a Multiattack; of several choices, the first."""
    sentences = simple(text[:800]).split(". ")
    # A sentence about another form names attacks that this one lacks.
    own = (each for each in sentences if not _IN_FORM.match(each) or _mentioned(each, attacks))
    sentence = next((each for each in own if _lists_attacks(each, attacks)), sentences[0])
    sentence, *proviso = re.split(r"\b(?:only one|no more than|but (?:only|can't)|each of which)\b", sentence)
    total, _, detail = sentence.partition(":")
    names = _mentioned(detail, attacks) or _mentioned(total, attacks)
    if "heads" in sentence and len(names) == 1:
        names *= _HEADS
    stated = re.search(
        r"\b(\w+) (?:(?:melee|ranged|weapon) )*(?:attacks(?! \w+ times)|ataki|atakow|times)", total
    )
    stated = re.search(r"attacks (twice|thrice)\b", total) or stated
    count = _count(stated[1]) if stated else 0
    if attacks and not names and count:
        ranged = "ranged" in total and "melee" not in total
        limited = _mentioned("".join(proviso), attacks)
        best = min(attacks, key=lambda each: (each.ranged != ranged, each.name in limited, not each.weapon))
        different = [each.name for each in attacks if each.ranged == ranged and "different" in total]
        names = different[:count] or [best.name] * count
        guessed = len(attacks) > 1
    else:
        guessed = bool(re.search(r"\b(?:or|lub|albo|heads|replace|alternatively|\dd\d)\b", simple(text)))
    if detail and len(names) == 1 and count > 1 and not re.search(r"\b(?:one|jeden)\b", detail):
        names *= count
    if further := next(filter(None, map(_FURTHER.fullmatch, sentences[1:])), None):
        names, guessed = names + _mentioned(further[1], attacks), True
    names = names[: limits.ATTACKS]
    if not names:
        remarks.append(message("left-to-gm", text=text))
    elif guessed:
        remarks.append(message("block-routine-chosen", text=", ".join(names)))
    return tuple(names)


def _lists_attacks(sentence: str, attacks: tuple[Attack, ...]) -> bool:
    """Whether a sentence lists attacks, even as tersely as "One Bite and two Claws"."""
    counted = any(_count(word) for word in sentence.split() if word not in ("a", "an"))
    return bool(re.search("attack|atak", sentence) or (counted and _mentioned(sentence, attacks)))


def _count(word: str) -> int:
    """Reads a number of attacks, or 0. A rolled number counts as its average."""
    if re.fullmatch(r"[1-9]\d?(?:[dk][1-9]\d?)?", word):
        return min(limits.ATTACKS, int(Dice.parse(word).average))
    return _COUNTS.get(word, 0)


def _alike(said: str, word: str) -> bool:
    """Whether two words are the same but for a plural or a Polish ending."""
    stem = word[: max(3, len(word) - 2)]
    return not said.startswith("attack") and said.startswith(stem) and len(said) <= len(word) + 3


def _named_at(parts: list[str], place: int, names: list[tuple[str, list[str]]]) -> tuple[str, int] | None:
    """Finds the attack whose whole name stands here, or else one with this word in its name."""
    for exact in (True, False):
        for name, own in names:
            said = parts[place : place + len(own)]
            fits = all(
                a.rstrip("s") == b.rstrip("s") if exact else _alike(a, b)
                for a, b in zip(said, own, strict=False)
            )
            if len(said) == len(own) and fits:
                return name, len(own)
    word = parts[place].rstrip("s")
    if word in ("attack", "atak", "weapon", "melee", "ranged") or len(word) < 3:
        return None
    return next(((name, 1) for name, own in names if own[-1].endswith((word, f"{word}s"))), None)


def _mentioned(text: str, attacks: tuple[Attack, ...]) -> list[str]:
    parts = re.findall(r"[a-z0-9']+", text)
    named = ((each.name, re.findall(r"[a-z0-9']+", simple(each.name.partition("(")[0]))) for each in attacks)
    names = sorted((each for each in named if each[1]), key=lambda each: -len(each[1]))
    # The subject may share a word with an attack, as a "spear guard" does.
    verb = next((n for n, each in enumerate(parts) if each in ("makes", "make", "wykonuje")), 0)
    found: list[str] = []
    place, count, choice = (verb if verb < 6 else 0), 0, False
    while place < len(parts):
        word, step = parts[place], 1
        if number := _count(word):
            if choice and found:
                break
            count = number if word not in ("a", "an") or not count else count
        elif word in _OR:
            choice = True
        elif word in ("and", "i", "oraz"):
            choice = False
        elif word not in ("its", "the", "with", "can", "his", "her") and (
            attack := _named_at(parts, place, names)
        ):
            step = attack[1]
            after = [each for each in parts[place + step : place + step + 2] if each in ("twice", "thrice")]
            if not (choice and found):
                found += [attack[0]] * (_COUNTS[after[0]] if after else count or 1)
            count = 0
        place += step
    return found
