"""The monsters that come with the program. `packaging/bestiaries.py` writes their files."""

from functools import cache

import msgspec

from gm_screen.bundled import bundled
from gm_screen.domain.creature import Creature

_FILES = {"3.5": "srd35.json", "5e": "srd51.json"}


@cache
def built_in(edition_name: str) -> tuple[Creature, ...]:
    if edition_name not in _FILES:
        return ()
    document = bundled("resources", "bestiary", _FILES[edition_name]).read_bytes()
    return msgspec.json.decode(document, type=tuple[Creature, ...])
