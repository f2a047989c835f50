"""One invented monster, as each program would save it."""

import json

HOOK = "Melee Weapon Attack: +5 to hit, reach 10 ft., one target. Hit: 7 (1d8 + 3) piercing damage."
MIST = (
    "Each creature in a 15-foot cone must make a DC 12 Constitution saving throw, taking 10 (3d6) cold "
    "damage on a failed save, or half as much damage on a successful one."
)
TWICE = "The ferryman makes two hook attacks."
SCORES = {"strength": 17, "dexterity": 14, "constitution": 15, "intelligence": 8, "wisdom": 13, "charisma": 6}
SHORT = {name[:3]: score for name, score in SCORES.items()}
ACTIONS = {"Multiattack": TWICE, "Hook": HOOK, "Mist (Recharge 5-6)": MIST}

OPEN5E = {
    "slug": "bog-ferryman", "name": "Bog Ferryman", "size": "Large", "type": "Fey", "armor_class": 15,
    "armor_desc": "natural armor", "hit_points": 52, "hit_dice": "7d10+14", "speed": {"swim": 40, "walk": 25},
    **SCORES, "constitution_save": 4, "wisdom_save": None, "damage_resistances": "cold",
    "challenge_rating": "2", "reactions": "",
    "actions": [{"name": name, "desc": text} for name, text in ACTIONS.items()],
}  # fmt: skip
OPEN5E_ROW = {
    "model": "api.monster",
    "fields": {
        f"{name}_json" if name in ("speed", "actions") else name: (
            json.dumps(value) if name in ("speed", "actions") else value
        )
        for name, value in OPEN5E.items()
    },
}
V2_ACTIONS = [
    {"name": "Multiattack", "desc": TWICE, "action_type": "ACTION"},
    {"name": "Hook", "desc": HOOK, "action_type": "ACTION"},
    {"name": "Mist", "desc": MIST, "usage_limits": {"type": "RECHARGE_ON_ROLL", "param": 5}},
]
OPEN5E_V2 = {
    "name": "Bog Ferryman", "size": {"name": "Large", "key": "large"}, "type": {"name": "Fey"},
    "armor_class": 15, "armor_detail": "natural armor", "hit_points": 52, "hit_dice": "7d10+14",
    "speed": {"walk": 25.0, "unit": "feet"}, "ability_scores": SCORES, "saving_throws": {"constitution": 4},
    "resistances_and_immunities": {"damage_resistances": [{"name": "Cold"}]},
    "challenge_rating_decimal": "2.000", "actions": V2_ACTIONS,
}  # fmt: skip
INITIATIVE = {
    "Name": "Bog Ferryman", "Type": "Large fey, neutral", "HP": {"Value": 52, "Notes": "(7d10+14)"},
    "AC": {"Value": "15", "Notes": "natural armor"}, "Speed": ["25 ft.", "swim 40 ft."],
    "Abilities": {name.title(): score for name, score in SHORT.items()}, "DamageResistances": ["cold"],
    "Saves": [{"Name": "Con", "Modifier": 4}], "Challenge": "2",
    "Actions": [{"Name": name, "Content": text, "Usage": ""} for name, text in ACTIONS.items()],
}  # fmt: skip
FIGHT_CLUB = f"""<?xml version="1.0" encoding="UTF-8"?>
<compendium version="5">
<monster><name>Bog Ferryman</name><size>L</size><type>fey</type><ac>15 (natural armor)</ac>
<hp>52 (7d10+14)</hp><speed>25 ft.</speed><save>Constitution +4</save><resist>cold</resist><cr>2</cr>
{"".join(f"<{name}>{score}</{name}>" for name, score in SHORT.items())}
<action><name>Multiattack</name><text>{TWICE}</text></action>
<action><name>Hook</name><text>{HOOK}</text><attack>Hook|5|1d8+3</attack></action>
<action><name>Mist</name><recharge>D5</recharge><text>{MIST}</text></action>
</monster>
</compendium>
"""
BATTLER = (
    "name,type,size,armour_name,ac,hp,level,hd,Str,Dex,Con,Int,Wis,Cha,attack_parameters,CR,xp\n"
    "bog ferryman,fey,large,natural armor,15,52,7,10,17,14,15,8,13,6,"
    '"[[""hook"",5,3,8],[""hook"",5,3,8]]",2,450\n'
)


def item(name, kind, **system):
    return {"name": name, "type": kind, "system": system}


def actor(*items, kind="npc", ac=None):
    system = {
        "abilities": {name: {"value": n, "proficient": int(name == "con")} for name, n in SHORT.items()},
        "attributes": {
            "ac": ac or {"calc": "natural", "flat": 15},
            "hp": {"max": 52, "formula": "7d10 + 14"},
            "movement": {"walk": 25, "fly": 0, "units": "ft"},
        },
        "details": {"type": {"value": "fey"}, "cr": 2},
        "traits": {"size": "lg", "dr": {"value": ["cold"]}},
    }
    return {"name": "Bog Ferryman", "type": kind, "system": system, "items": list(items)}


_TWICE = item("Multiattack", "feat", description={"value": f"<p>{TWICE}</p>"}, activation={"type": "action"})
FOUNDRY_3 = actor(
    _TWICE,
    item("Hook", "weapon", actionType="mwak", damage={"parts": [["1d8 + @mod", "piercing"]]}),
    item(
        "Mist", "feat", activation={"type": "action"}, recharge={"value": 5},
        damage={"parts": [["3d6", "cold"]]}, save={"ability": "con", "dc": 12, "scaling": "flat"},
    ),
)  # fmt: skip
FOUNDRY_4 = actor(
    _TWICE,
    item(
        "Hook", "weapon", damage={"base": {"number": 1, "denomination": 8, "types": ["piercing"]}},
        activities={"a": {"type": "attack", "attack": {"type": {"value": "melee"}}}},
    ),
    item(
        "Mist", "feat", uses={"max": "1", "recovery": [{"period": "recharge", "formula": "5"}]},
        activities={"a": {
            "type": "save", "activation": {"type": "action"},
            "save": {"ability": ["con"], "dc": {"calculation": "con"}},
            "damage": {"parts": [{"number": 3, "denomination": 6, "types": ["cold"]}]},
        }},
    ),
)  # fmt: skip
JSON_FORMS = {
    "Open5e page": {"count": 1, "next": None, "results": [OPEN5E]},
    "Open5e data": [OPEN5E_ROW],
    "Open5e v2": {"results": [OPEN5E_V2]},
    "Improved Initiative": [INITIATIVE],
    "Improved Initiative library": {"ImprovedInitiative.Creatures.a1": json.dumps(INITIATIVE)},
    "Foundry 3": FOUNDRY_3,
    "Foundry 4": FOUNDRY_4,
}
FORMS = {name: json.dumps(each, indent=1) for name, each in JSON_FORMS.items()} | {"Fight Club": FIGHT_CLUB}
