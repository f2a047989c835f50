"""The attacks that a Multiattack makes."""

import re
from collections.abc import Iterable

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
_LONGEST = 800
_OR = ("or", "lub", "albo")
_IN_FORM = re.compile(r"in \w+ form")
_FURTHER = re.compile(
    r"if .* can (?:also )?make ((?:an?|one) [\w ]+? attack)(?: against the same target)?\.?"
)
_LIMIT = re.compile(r"\b(?:only one|no more than|at most|but|each of which|of which|ale|z ktorych)\b")
_ANY_MIX = re.compile(r"any (?:combination|mix|order)|and/or|dowolnej kombinacji")
_PLAIN_WORDS = {
    "attack", "attacks", "makes", "make", "can", "it", "its", "his", "her", "their", "the", "with", "and",
    "melee", "ranged", "weapon", "times", "then", "each", "using", "use", "uses", "wykonuje", "atak", "ataki",
    "to", "atakow", "i", "oraz", "uzywajac", "swoim", "swoimi", "swoja", "razy",
}  # fmt: skip
_CHOICE_WORDS = {"or", "either", "in", "any", "combination", "lub", "albo", "w", "dowolnej", "kombinacji"}
_NAMED = re.compile(
    r"with (?:its|his|her|their) ([a-z' -]{3,30}?)(?= and | or |[,.;(]|$)"
    r"|\b(?:one|two|three|four) (?!melee|ranged|weapon|other|more)((?:(?!and )[a-z'-]+ ){1,3}?)attacks?\b"
)


def read_routine(
    text: str, attacks: tuple[Attack, ...], remarks: list[Message], actions: Iterable[str] = ()
) -> tuple[str, ...]:
    """Lists the attacks of a Multiattack; of several choices, the first. `actions` are its other actions."""
    printed = re.split(r"(?<=\.)\s+", text[:_LONGEST].strip())
    sentences = [simple(each).rstrip(".") for each in printed]
    # A sentence about another form names attacks that this one lacks.
    own = (each for each in sentences if not _IN_FORM.match(each) or _mentioned(each, attacks))
    sentence = next((each for each in own if _lists_attacks(each, attacks)), sentences[0])
    names, is_sure = _blows(sentence, attacks)
    if further := next(filter(None, map(_FURTHER.fullmatch, sentences[1:])), None):
        names += _mentioned(further[1], attacks)
    names = names[: limits.ATTACKS]
    if not names:
        remarks.append(message("left-to-gm", text=text))
        return ()
    known = simple(" ".join(actions))
    for each in _NAMED.finditer(sentence):
        name = (each[1] or each[2]).strip()
        if not _mentioned(name, attacks) and name.rstrip("s") not in known and "weapon" not in name:
            remarks.append(message("block-routine-lacks", text=name))
    words = _other_words(sentence, attacks)
    is_read = is_sure and words <= _CHOICE_WORDS
    rest = [whole for whole, each in zip(printed, sentences, strict=True) if each != sentence or not is_read]
    if rest := [each for each in (*rest, text[_LONGEST:]) if each]:
        remarks.append(message("block-routine-partly", text=", ".join(names), rest=" ".join(rest)))
    elif words or (len(attacks) > 1 and not _mentioned(sentence, attacks)):
        remarks.append(message("block-routine-chosen", text=", ".join(names)))
    return tuple(names)


def _blows(sentence: str, attacks: tuple[Attack, ...]) -> tuple[list[str], bool]:
    """Lists the attacks that a sentence makes, and says whether they are as many as it states."""
    sentence, *provisos = _LIMIT.split(sentence)
    proviso = " ".join(provisos)
    total, _, detail = sentence.partition(":")
    names = _mentioned(detail, attacks) or _mentioned(total, attacks)
    if "heads" in sentence and len(names) == 1:
        return names * _HEADS, False
    stated = re.search(
        r"\b(\w+) (?:(?:melee|ranged|weapon) )*(?:attacks(?! \w+ times)|ataki|atakow|times)", total
    )
    stated = re.search(r"attacks (twice|thrice)\b", total) or stated
    count = _count(stated[1]) if stated else 0
    counts = sum(bool(_count(each)) for each in re.findall(r"\w+", sentence) if each not in ("a", "an"))
    if attacks and not names and count:
        ranged = "ranged" in total and "melee" not in total
        limited = list(dict.fromkeys(_mentioned(proviso, attacks)))
        best = min(attacks, key=lambda each: (each.ranged != ranged, each.name in limited, not each.weapon))
        different = [each.name for each in attacks if each.ranged == ranged and "different" in total]
        once = limited * ("once" in proviso.split())
        names = different[:count] or (once + [best.name] * count * (best.name not in once))[:count]
    elif count and counts == 1 and len(set(names)) > 1:
        # "Two attacks, using Club and Sling": the number is that of them all.
        named = list(dict.fromkeys(names))
        names = named[:1] * count if _ANY_MIX.search(sentence) else (named * count)[:count]
        return names, bool(_ANY_MIX.search(sentence)) or len(named) == count
    elif detail and len(names) == 1 and count > 1 and not re.search(r"\b(?:one|jeden)\b", detail):
        names *= count
    is_total = bool(count and (detail or counts == 1))
    return names, not re.search(r"\d[dk]\d", sentence) and (not is_total or count == len(names))


def _other_words(sentence: str, attacks: tuple[Attack, ...]) -> set[str]:
    """Finds the words after the subject that are neither numbers, attacks' names nor mere grammar."""
    parts, names = re.findall(r"[a-z0-9']+", sentence), _names(attacks)
    is_plain = not re.match(r"(?:in|if|when|while|as|jesli|gdy|w)\b", sentence)
    place, found = _verb(parts) * is_plain, set()
    while place < len(parts):
        is_grammar = parts[place] in _PLAIN_WORDS or _count(parts[place])
        attack = None if is_grammar else _named_at(parts, place, names)
        found |= set() if attack or is_grammar else {parts[place]}
        place += attack[1] if attack else 1
    return found


def _names(attacks: tuple[Attack, ...]) -> list[tuple[str, list[str]]]:
    named = ((each.name, re.findall(r"[a-z0-9']+", simple(each.name.partition("(")[0]))) for each in attacks)
    return sorted((each for each in named if each[1]), key=lambda each: -len(each[1]))


def _verb(parts: list[str]) -> int:
    """Finds where the subject ends, since it may share a word with an attack, as a "spear guard" does."""
    verbs = ("makes", "make", "wykonuje", *["attacks"] * (parts[:1] == ["the"]))
    return next((n for n, each in enumerate(parts[:6]) if each in verbs), 0)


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


def _opens_with_attack(parts: list[str], names: list[tuple[str, list[str]]]) -> bool:
    place = next((n for n, each in enumerate(parts) if each not in _PLAIN_WORDS), None)
    return place is not None and bool(_count(parts[place]) or _named_at(parts, place, names))


def _mentioned(text: str, attacks: tuple[Attack, ...]) -> list[str]:
    parts, names = re.findall(r"[a-z0-9']+", text), _names(attacks)
    found: list[str] = []
    place, count, choice = _verb(parts), 0, False
    while place < len(parts):
        word, step = parts[place], 1
        if number := _count(word):
            if choice and found:
                break
            count = number if word not in ("a", "an") or not count else count
        elif word in ("uses", "uzywa") and not _opens_with_attack(parts[place + 1 :], names):
            # Another action may share a word with an attack.
            step = next((n for n, each in enumerate(parts[place:]) if each in ("and", "i", *_OR)), len(parts))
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
