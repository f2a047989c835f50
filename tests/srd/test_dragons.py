"""The true dragons, against the SRD's tables."""

import re

from gm_screen.domain.features.model import SaveStep
from gm_screen.rules import rule_set
from gm_screen.srd.bestiary import built_in


def printed_rows(corpus):
    text = (corpus / "srd35-markdown" / "monsters-dr-dw.md").read_text(encoding="utf-8")
    for colour, table in re.findall(r"(\w+) Dragons by Age(.*?)</table>", text, re.DOTALL):
        for row in table.split("</tr>"):
            if len(cells := re.findall(r"<td[^>]*>(.*?)</td>", row)) > 14:
                age = cells[0].lower()
                yield (
                    (
                        f"{colour} dragon {age}" if age == "wyrmling" else f"{age} {colour} dragon"
                    ).capitalize(),
                    cells,
                )


def test_every_dragon_has_the_figures_of_its_row(corpus):
    dragons, rules, wrong = {each.name: each for each in built_in("3.5")}, rule_set("grim"), set()
    rows = dict(printed_rows(corpus))
    assert len(rows) == 120
    for name, cells in rows.items():
        actor = rules.actor(dragons[name])
        (step,) = next(each for each in actor.sheet.features if each.name == each.uses).steps
        assert isinstance(step, SaveStep)
        ours = {
            "size": actor.sheet.size[0].upper(),
            "hp": actor.sheet.original["hp"],
            "attack": f"{actor.attacks[0].bonus.total:+}",
            "saves": [f"{actor.standing_save(each).total:+}" for each in ("fortitude", "reflex", "will")],
            "breath": f"{step.on_failure[0].amount} ({step.dc})",
        }
        printed = [cells[1], re.search(r"\((\d+)", cells[2])[1], cells[10], cells[11:14], cells[14]]
        wrong |= {
            (name, key, str(own), str(its))
            for (key, own), its in zip(ours.items(), printed, strict=True)
            if own != its
        }
    assert sorted(wrong) == []
