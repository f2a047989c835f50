"""Whatever is pasted gives creatures that can be shown, or a refusal in one line."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_screen.domain.messages import Refusal
from gm_screen.rules import rule_set
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.files import importing
from gm_screen.text.render import explain, say
from tests.importers.external.test_dnd_beyond import text as beyond
from tests.importers.external.test_tags_and_yaml import NOTE, TOOLS
from tests.importers.samples import BATTLER, FORMS
from tests.importers.statblock.test_layouts import HOUNDS, LAYOUTS, REEVE, WARDEN

_ODD = ["", "0", "-1", "9" * 40, "0d0", "1d", "1/0", "(", ")", "|", "\n", "—", "²", "٣", "½", "<", '"', "\\"]


@st.composite
def mangled(draw, samples):
    pieces = re.split(r"(\W)", draw(st.sampled_from(samples)))
    for _ in range(draw(st.integers(1, 6))):
        start = draw(st.integers(0, len(pieces)))
        put = draw(st.sampled_from(_ODD) | st.sampled_from(pieces) | st.text(max_size=4))
        pieces[start : start + draw(st.sampled_from([0, 1, 1, 1, 9]))] = [put]
    return "".join(pieces)


def read(text, rules):
    """All that the preview would show."""
    try:
        imported = importing.read(importing.PastedText(text), rules)
    except Refusal as refusal:
        return [explain(refusal)]
    views = [CreatureView(each.creature, rules) for each in imported.found]
    assert all(each.name and each.health and each.stats and each.attacks is not None for each in views)
    remarks = [*imported.remarks, *(remark for each in imported.found for remark in each.remarks)]
    return [*(each.name for each in views), *map(explain, imported.skipped), *map(say, remarks)]


@pytest.mark.parametrize("rules", ["grim", "levels"])
@given(text=st.text())
def test_any_text_is_read_or_refused(rules, text):
    assert all(len(line.splitlines()) == 1 for line in read(text, rule_set(rules)))


@pytest.mark.parametrize(
    ("rules", "samples"),
    [
        ("grim", [HOUNDS, REEVE]),
        ("levels", [WARDEN, *LAYOUTS.values()]),
        ("levels", [BATTLER, *FORMS.values(), NOTE, json.dumps({"monster": [TOOLS]}), beyond()]),
    ],
    ids=["3.5", "5e", "files"],
)
@settings(max_examples=150)
@given(data=st.data())
def test_a_mangled_stat_block_is_read_or_refused(rules, samples, data):
    assert all(read(data.draw(mangled(samples)), rule_set(rules)))
