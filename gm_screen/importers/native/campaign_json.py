"""A whole campaign as JSON."""

import re
from typing import Any

import msgspec
from msgspec import Struct

from gm_screen.domain import upgrade
from gm_screen.domain.archive import Archive
from gm_screen.domain.messages import Refusal, message
from gm_screen.domain.structs import replace
from gm_screen.importers import lenient_json
from gm_screen.importers.encoding import decode
from gm_screen.importers.result import ImportedCreature, ImportResult
from gm_screen.srd import stored_features

_FORMAT, _VERSION = "gm-screen-campaign", 2
OPENING = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"format"\s*:\s*"%s"' % _FORMAT.encode())


class _VersionField(Struct, frozen=True):
    version: int


class _RulesField(Struct, frozen=True):
    rules: str


class _WorldField(Struct, frozen=True):
    world: _RulesField


def written(archive: Archive) -> bytes:
    """Encodes a campaign, always to the same bytes, with one log entry a line."""
    state = replace(archive.world, rulings=dict(sorted(archive.world.rulings.items())))
    head = {"format": _FORMAT, "version": _VERSION, "world": state, "bestiary": archive.bestiary}
    opening = msgspec.json.format(msgspec.json.encode(head), indent=1).removesuffix(b"\n}")
    return b'%s,\n "log": [\n%s\n ]\n}\n' % (opening, b",\n".join(map(msgspec.json.encode, archive.log)))


def is_archive(document: Any) -> bool:
    return isinstance(document, dict) and document.get("format") == _FORMAT


def read(data: bytes, file: str) -> ImportResult:
    """Reads a campaign as strict JSON, which is quick and exact, or else as lenient JSON."""
    try:
        return _decoded(data, file)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return read_lenient(decode(data), file)


def read_lenient(text: str, file: str) -> ImportResult:
    try:
        return _decoded(msgspec.json.encode(lenient_json.parse(text, file, keep_nulls=True)), file)
    except UnicodeError:
        raise Refusal("field-of-wrong-kind") from None


def _decoded(data: bytes, file: str) -> ImportResult:
    try:
        version = msgspec.json.decode(data, type=_VersionField, strict=False).version
        if version > _VERSION:
            raise Refusal("file-too-new")
        if version < _VERSION:
            played = msgspec.json.decode(data, type=_WorldField).world.rules
            data = msgspec.json.encode(upgrade.converted(msgspec.json.decode(data), played))
        archive = msgspec.json.decode(data, type=Archive, strict=False)
    except msgspec.ValidationError as error:
        where = re.search(r"at `\$\.?([^`]*)`", str(error)) or re.search("field `([^`]*)`", str(error))
        refusal = Refusal("archive-unsound", text=where[1] if where else "$").because(
            stored_features.unreadable_json(data)
        )
        raise refusal.at(message("in-file", file=file)) from None
    creatures = dict(sorted(archive.world.creatures.items()))
    archive = replace(archive, world=replace(archive.world, creatures=creatures))
    return ImportResult([ImportedCreature(each) for each in creatures.values()], archive=archive)
