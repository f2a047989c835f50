"""The parts of a 5e-bits monster that are read."""

import msgspec


class Reference(msgspec.Struct):
    index: str = ""
    name: str = ""


class Options(msgspec.Struct):
    options: list["Damage"]


class Damage(msgspec.Struct):
    damage_dice: str | None = None
    damage_bonus: int | None = None
    """Older releases keep it apart from the dice."""
    damage_type: Reference | None = None
    choice: Options | None = msgspec.field(name="from", default=None)


class Difficulty(msgspec.Struct):
    dc_type: Reference
    dc_value: int
    success_type: str = ""


class Usage(msgspec.Struct):
    type: str = ""
    times: int = 1
    min_value: int = 6


class Spellcasting(msgspec.Struct):
    dc: int | None = None
    modifier: int | None = None
    slots: dict[str, int] = {}


class OptionSet(msgspec.Struct):
    """One of a multiattack's parts, or one of several breath weapons."""

    name: str = ""
    action_name: str = ""
    count: int | str = 1
    items: list["OptionSet"] = []
    dc: Difficulty | None = None
    damage: list[Damage] = []


class Choices(msgspec.Struct):
    options: list[OptionSet] = []


class Choosing(msgspec.Struct):
    among: Choices = msgspec.field(name="from", default_factory=Choices)


class MonsterAction(msgspec.Struct):
    name: str
    desc: str = ""
    attack_bonus: int | None = None
    dc: Difficulty | None = None
    usage: Usage | None = None
    spellcasting: Spellcasting | None = None
    actions: list[OptionSet] = []
    action_options: Choosing | None = None
    options: Choosing | None = None
    damage: list[Damage] = []


class ArmourClass(msgspec.Struct):
    value: int
    type: str = "natural"
    armor: list[Reference] = []
    spell: Reference | None = None


class Proficiency(msgspec.Struct):
    value: int
    proficiency: Reference


class Monster(msgspec.Struct):
    name: str
    size: str
    hit_dice: str
    armor_class: list[ArmourClass] | int
    strength: int
    dexterity: int
    constitution: int
    intelligence: int
    wisdom: int
    charisma: int
    type: str = "humanoid"
    hit_points: int | str = 0
    hit_points_roll: str = ""
    challenge_rating: float | str = ""
    xp: int = 0
    senses: dict[str, str | int] | str = ""
    languages: str = ""
    speed: dict[str, str | int | bool] = {}
    proficiencies: list[Proficiency] = []
    damage_resistances: list[str] = []
    damage_immunities: list[str] = []
    damage_vulnerabilities: list[str] = []
    condition_immunities: list[Reference] = []
    special_abilities: list[MonsterAction] = []
    actions: list[MonsterAction] = []
    reactions: list[MonsterAction] = []
    legendary_actions: list[MonsterAction] = []
