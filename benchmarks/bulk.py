"""Times long jobs: a year of rest, and a large import."""

from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random

from benchmarks.checkout import Setup
from benchmarks.scenes import milliseconds, report, run
from gm_screen.domain.rolls import TypedDice
from gm_screen.rules import RULE_SET_IDS
from gm_screen.services import queries
from gm_screen.services.campaign import Campaign
from gm_screen.services.files import importing

_AFFLICTIONS = {
    "grim": ("filth fever", "red ache", "cackle fever", "giant wasp poison", "blue whinnis"),
    "levels": ("sewer plague", "otyugh", "cackle fever", "drow poison", "torpor"),
}
_BLOCK = """Marsh lurker {number}
Large monstrosity, unaligned
Armor Class 14 (natural armor)
Hit Points 68 (8d10 + 24)
Speed 30 ft., swim 40 ft.
STR 18 (+4) DEX 12 (+1) CON 16 (+3) INT 3 (-4) WIS 12 (+1) CHA 6 (-2)
Challenge 3 (700 XP)
Actions
Bite. Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 15 (2d10 + 4) piercing damage.

"""


def _year_of_rest(folder: Path, rules: str) -> float:
    with Campaign.create(folder / f"{rules}.gmscreen", rules) as campaign:
        run(campaign, "add Ogre count=50 side=party", "supplies 999")
        run(campaign, *(f'hurt "{each.name}" {each.health.now - 1}' for each in queries.party(campaign)))
        return milliseconds(partial(run, campaign, "rest 365d care=best"))


def _year_of_illness(folder: Path, rules: str) -> float:
    """As many patients, each half dead, with an affliction and a drain. A rest that stops is resumed."""

    def rest_out_the_year() -> None:
        while campaign.state.day <= 365:
            run(campaign, f"rest {366 - campaign.state.day}d care=best")

    with Campaign.create(folder / f"{rules}-ill.gmscreen", rules) as campaign:
        run(campaign, "add Ogre count=50 side=party", "supplies 999")
        for each, affliction in zip(queries.party(campaign), cycle(_AFFLICTIONS[rules]), strict=False):
            who = f'"{each.name}"'
            run(
                campaign,
                f"hurt {who} {each.health.now // 2}",
                f'afflict {who} "{affliction}"',
                f"drain {who} str 4",
            )
        return milliseconds(rest_out_the_year)


def _import(folder: Path, count: int, attempt: int) -> float:
    book = folder / "book.txt"
    book.write_text("".join(_BLOCK.format(number=number) for number in range(count)), encoding="utf-8")
    with Campaign.create(folder / f"{count}-{attempt}.gmscreen", "levels") as campaign:

        def take_in() -> None:
            imported = importing.read([book], campaign.rules)
            campaign.perform(
                partial(importing.take_in, imported=imported, bestiary=True), TypedDice(Random())
            )

        time = milliseconds(take_in)
        assert len(campaign.own_monsters()) == count
    return time


def main(setup: Setup) -> None:
    for rules in RULE_SET_IDS:
        report(f"{rules}: a year of rest for 50 patients", _year_of_rest(setup.folder, rules), 1000, 1)
        report(f"{rules}: the same with afflictions", _year_of_illness(setup.folder, rules), 1000, 1)
    few = min(_import(setup.folder, 200, attempt) for attempt in range(3))
    report("importing 2,000 stat blocks, against 200", _import(setup.folder, 2000, 0), few, 11)
