"""A campaign with something of everything that a file can hold."""

from dataclasses import replace

from gm_screen.domain.homebrew import WEAPON, Homebrew
from gm_screen.services.homebrew import items


def _make_house_rules(work):
    items.save_item(work, Homebrew(WEAPON, "Kosa bojowa", {"damage": "1d10", "type": "slashing"}))
    for editable in work.rules.editable_tables()[-1:]:
        column = editable.columns[0]
        items.set_table(work, editable.id, {column.key: [*column.values[:-1], column.values[-1] + 1]})


def play_an_evening(game):
    """It ends in a fight, with another parked and something to redo."""
    game.perform(_make_house_rules)
    game.create("Dobromir", classes="Fighter 6", str=16, con=16, armour="chain shirt", attacks="Kosa bojowa")
    game.create("Żółć Łęcka", classes="Cleric 5", wis=16, medicine=8, attacks="Dagger", notes='"a"\n<b>')
    game.create("Zwiadowca", classes="Druid 4", group="Scouts", attacks="Dagger")
    pattern = next(each for each in game.campaign.bestiary() if each.name == "Wolf")
    game.perform(lambda work: work.new_monsters.append(replace(pattern, name="Wilk z bagien")))
    ruling, (_usual, other, *_) = next(iter(game.campaign.rules.ruling_options.items()))
    game.run(
        f"rule {ruling}={other}",
        'calendar months="Mroźny 30, Odwilż 31" week=10',
        'note "We owe the ferryman."',
        "define Inspired attack=1d4",
        "supplies 7",
        "hurt dobromir 7",
        "condition dobromir left-eye permanent",
        "plan care=best cures=zolc:1:1",
        "rest 1d planned",
        "xp dobromir 450",
        'encounter Bridge Ogre=1 "Wilk z bagien"=2',
        "encounter Bridge Goblin=2 round=4",
        "add Goblin",
        "shape zwiadowca Wolf",
        "fight zwiadowca=12 goblin=7 name=Reeds",
        "park",
        "start Bridge dobromir=30 zolc=29",
        "condition dobromir Inspired rounds=3",
        "attack dobromir ogre aim=left-arm attack=18",
        "next",
        "delay",
        "hurt zolc 2",
        "reverse",
        "heal dobromir 2 temporary",
        "blast 1d6 fire dobromir zolc against=dex dc=12",
        "hurt ogre 1",
        "undo",
    )
    return game
