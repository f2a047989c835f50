"""Puts the plain phrases of a Polish stat block into English, for the same clauses to read."""


def is_polish(text: str) -> bool:
    return False


def in_english(text: str) -> str:
    return text


def condition(word: str) -> str:
    return ""
