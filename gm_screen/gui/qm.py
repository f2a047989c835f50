"""Packs translations in Qt's .qm format.

A QTranslator written in Python would do without it, but Qt also asks from its own threads, and those would
wait for the interpreter's lock while the window waits for them.
"""

import struct
from collections.abc import Mapping

_MAGIC = bytes.fromhex("3cb86418caef9c95cd211cbf60a1bddd")
_HASHES, _MESSAGES = 0x42, 0x69
_END, _TRANSLATION, _SOURCE, _CONTEXT = 1, 3, 6, 7


def _elf_hash(data: bytes) -> int:
    value = 0
    for byte in data:
        value = (value << 4) + byte
        value = (value ^ (value & 0xF0000000) >> 24) & 0x0FFFFFFF
    return value or 1


def _tagged(tag: int, data: bytes) -> bytes:
    return struct.pack(">BI", tag, len(data)) + data


def packed(translations: Mapping[tuple[str, str], str]) -> bytes:
    """The keys are a context and Qt's English text."""
    index, messages = [], b""
    for (context, source), text in translations.items():
        index.append(struct.pack(">II", _elf_hash(source.encode()), len(messages)))
        messages += _tagged(_TRANSLATION, text.encode("utf-16-be"))
        messages += _tagged(_SOURCE, source.encode()) + _tagged(_CONTEXT, context.encode()) + bytes([_END])
    return _MAGIC + _tagged(_HASHES, b"".join(sorted(index))) + _tagged(_MESSAGES, messages)
