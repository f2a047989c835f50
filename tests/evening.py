"""A campaign with something of everything that a file can hold."""

from gm_screen.domain.features.model import DamageStep, Feature, SummonStep, Targets, Trigger
from gm_screen.domain.homebrew import WEAPON, Homebrew
from gm_screen.domain.structs import replace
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
        "encounter Bridge Goblin=2 round=4 notes=Toll",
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


def play_features(game):
    """Goes on from the evening, to a rider's condition, a hold, an aura's reach and a summoned creature."""
    claws = "Claws +9 melee 1d4 slashing, DC 30 Con or blinded 10 rounds, save ends"
    game.create(
        "Wiedźma",
        side="foes",
        hit_dice="9d8",
        attacks=f"{claws}; Tail +9 melee 1d4 bludgeoning, grappled, escape DC 12",
        powers="Wail DC 13 Wis or frightened 10 rounds",
        spells="Web; Sleep 1/day",
        immunities="poison, paralyzed",
    )
    hag = game.view("Wiedźma").creature
    call = Feature(
        name="Call",
        trigger=Trigger.USE,
        targets=Targets.SELF,
        steps=(SummonStep(creature="Wolf", rounds=10),),
    )
    reek = Feature(name="Reek", trigger=Trigger.AURA, feet=10, steps=(DamageStep(amount="1d4", type="acid"),))
    sheet = replace(hag.sheet, features=(*hag.sheet.features, call, reek))
    game.perform(lambda work: work.update(replace(hag, sheet=sheet)))
    game.run(
        "add Ghoul",
        "fight wiedzma=3 ghoul=2",
        "set wiedzma colour=green",
        "attack wiedzma zolc claws attack=17 damage=1 save=2",
        "attack wiedzma zolc tail attack=17 damage=1",
        "cast wiedzma call",
        "cast zolc bless dobromir zolc",
        "reach wiedzma reek zolc",
        "reach wiedzma reek dobromir out",
        'set zolc features="Elf; no Turn Undead" armour="mithral chain shirt" skills="Survival +3"',
        "drain dobromir str 2",
        "drain dobromir dex 1 permanent",
        "afflict zolc lycanthropy",
        "potions dobromir 2",
    )
    return game
