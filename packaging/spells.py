"""Compiles resources/spells/EDITION/*.toml into resources/spells/EDITION.json, which is quicker to read."""

import sys
import tomllib
from pathlib import Path

import msgspec

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from gm_screen.domain.messages import Refusal  # noqa: E402
from gm_screen.rules import rule_set  # noqa: E402
from gm_screen.srd.spells import Spell  # noqa: E402
from gm_screen.srd.validation import read_feature  # noqa: E402
from gm_screen.text.render import explain  # noqa: E402

FOLDER = ROOT / "resources" / "spells"
EDITIONS = {"srd35": "grim", "srd51": "levels"}


def compiled(edition: str) -> bytes:
    """The edition's spells as JSON, one a line, so that a change reads well in a diff."""
    rules, spells = rule_set(EDITIONS[edition]), {}
    for file in sorted((FOLDER / edition).glob("*.toml")):
        for spell_id, entry in tomllib.loads(file.read_text(encoding="utf-8")).items():
            names, level, classes = entry.pop("names"), entry.pop("level"), entry.pop("classes", ())
            entry = {"name": names[0], "trigger": "use", **entry, "tags": ["magic", *entry.get("tags", ())]}
            feature = read_feature(entry, spell_id, rules.conditions)
            spells[spell_id] = Spell(names=tuple(names), level=level, feature=feature, classes=tuple(classes))
    lines = (b'"%s":%s' % (each.encode(), msgspec.json.encode(spell)) for each, spell in spells.items())
    return b"{\n%s\n}\n" % b",\n".join(lines)


if __name__ == "__main__":
    try:
        for name in sys.argv[1:] or EDITIONS:
            (FOLDER / f"{name}.json").write_bytes(compiled(name))
    except Refusal as refusal:
        sys.exit(explain(refusal))
