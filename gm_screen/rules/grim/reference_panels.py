"""The panels of a GM's screen, as the campaign's rulings have them."""

from gm_screen.domain.creature import PAIRED_PARTS
from gm_screen.domain.features.model import Effect
from gm_screen.domain.features.modifiers import Flag, Mode, Selector
from gm_screen.domain.features.predicates import parse
from gm_screen.domain.messages import Message, message
from gm_screen.domain.structs import replace
from gm_screen.rules.grim import arithmetic, tables
from gm_screen.rules.grim.actor import GrimActor
from gm_screen.rules.panel_cells import NOTHING, bands, gear, modifier, named, plain, span, times
from gm_screen.rules.reference_panels import ROUNDS, WHOLE_BODY, Handout, Panel, conditions, experience
from gm_screen.srd.edition import edition
from gm_screen.srd.skills import skill_code

_BOTH = {
    "arm": message("grim.both-arms-too"),
    "leg": message("grim.both-legs-too"),
    "eye": message("both-eyes"),
    "ear": message("both-ears"),
}


def panels(anyone: GrimActor) -> tuple[Panel, ...]:
    """Build the reference panels.

    Any creature will do: it carries the edition, the rulings and the tables.
    """
    return (
        _attack(anyone),
        _wounds(anyone),
        _dying(anyone),
        _called_shots(anyone),
        _injuries(),
        _threat(),
        _sneak_attack(),
        _armour(anyone),
        _shields(anyone),
        _penetration(anyone),
        _sizes(anyone),
        _healing(anyone),
        experience(anyone.xp_for),
        conditions(
            _condition(*each)
            for each in anyone.edition.srd_conditions.items()
            if each[0] != "blind-right-eye"
        ),
    )


def _attack(anyone: GrimActor) -> Panel:
    steps = (
        message("grim.step-roll"),
        message("grim.step-naturals"),
        message(f"grim.step-confirm-{anyone.rulings['confirm']}"),
        message("grim.step-damage"),
        message("grim.step-limb"),
        message("grim.step-protection"),
    )
    rows = tuple((plain(number), step) for number, step in enumerate(steps, 1))
    lines = (message("grim.defence-sum"), message("grim.off-guard"))
    return Panel("attack", message("panel-attack"), lines, (message("head-step"), message("head-what")), rows)


def _wounds(anyone: GrimActor) -> Panel:
    reaches = (
        message(f"grim.light-at-{anyone.rulings['light-wounds']}"),
        message("grim.moderate-at"),
        message("grim.severe-at"),
    )
    rows, cards = [], []
    for (penalty, name), reach in zip(tables.WOUND_NAMES.items(), reaches, strict=True):
        code = "grim.severe-wounds" if name in tables.NO_CHARGING else "grim.wounds"
        rows.append((reach, named(name), modifier(penalty)))
        lines = (message(code, penalty=penalty), message("grim.wounds-spare"))
        big = (modifier(penalty), message("grim.wounds-apply"))
        cards.append(Handout(named(name), reach, lines, big, WHOLE_BODY, ends=message("ends-with-healing")))
    rules = (message("grim.wounds-hinder"), message(f"grim.pain-{anyone.rulings['pain']}"))
    header = (message("head-hp-left"), message("head-wounds"), message("head-penalty"))
    return Panel("wounds", message("panel-wounds"), rules, header, tuple(rows), tuple(cards))


def _dying(anyone: GrimActor) -> Panel:
    chance = message(f"grim.stabilise-{anyone.rulings['stabilise']}")
    aid = message("grim.first-aid", dc=tables.STABILISE_DC)
    zero, below = message("grim.at-zero"), message("grim.below-zero")
    sinking = (message("hp-change", change=-1), message("each-turn"))
    dying = (message("grim.dying-until"), chance, aid)
    cards = (
        Handout(named("disabled"), zero, (message("grim.disabled"),), part=WHOLE_BODY),
        Handout(named("dying"), below, dying, sinking, WHOLE_BODY, (ROUNDS,)),
        Handout(named("stable"), below, (message("grim.stable"),), part=WHOLE_BODY),
        Handout(message("grim.bruises"), message("kind-condition"), (message("grim.nonlethal"),)),
    )
    rows = tuple((card.title, card.kind, card.lines[0]) for card in cards[:3])
    header = (named("state"), message("head-hp-left"), message("head-effect"))
    return Panel("dying", message("panel-dying"), (chance, aid), header, rows, cards)


def _called_shots(anyone: GrimActor) -> Panel:
    vital, injured = anyone.rulings["vital-critical"], message("grim.crit-injury")
    outcomes = {
        "head": (message("grim.hit-head"), message(f"grim.crit-head-{vital}")),
        "arm": (message("grim.hit-arm"), injured),
        "hand": (message("grim.hit-hand"), injured),
        "leg": (message("grim.hit-leg"), injured),
        "eye": (message("grim.hit-eye"), message("grim.crit-eye")),
        "ear": (message("grim.hit-ear", option=f"ear={anyone.rulings['ear']}"), injured),
        "aorta": (NOTHING, named("bleeding")),
        "vitals": (NOTHING, message(f"grim.crit-vitals-{vital}")),
        "silent": (message("grim.hit-silent"), NOTHING),
        "threat": (message("grim.hit-threat"), NOTHING),
    }
    rows = tuple(
        (_part(aim), modifier(penalty), *outcomes.get(aim, (NOTHING, NOTHING)))
        for aim, penalty in tables.AIM_PENALTY.items()
    )
    lines = (message("grim.aim-limits"), message("grim.aim-pierce", **tables.PIERCE_PENALTY))
    header = tuple(map(message, ("head-aim", "head-to-hit", "head-on-hit", "head-on-critical")))
    return Panel("called-shots", message("panel-called-shots"), lines, header, rows)


def _part(aim: str) -> Message:
    return message(f"part-{aim}") if aim in ("head", *PAIRED_PARTS) else named(aim)


def _skills(injury: Effect) -> str:
    """The codes of the skills that an injury names, one on each line."""
    tests = (parse(text) for each in injury.modifiers for text in each.when)
    return "\n".join(skill_code(each) for test in tests if test.name == "skill" for each in test.values)


def _injuries() -> Panel:
    injuries = edition("srd35.toml").injuries
    listed = {part: message("skill-list", terms=_skills(injury)) for part, injury in injuries.items()}
    listed["head"] = message("every-skill")
    cards = tuple(
        Handout(
            message(f"grim.injury-{part}"),
            message("kind-critical-shot"),
            (
                message(f"grim.{part}"),
                *([message("hindered-skills", terms=_skills(injury))] if _skills(injury) else []),
                *([_BOTH[part]] if part in _BOTH else []),
            ),
            (modifier(min(int(each.value) for each in injury.modifiers)), message(f"grim.hinders-{part}")),
            part,
            ends=message("ends-at-full-health"),
        )
        for part, injury in injuries.items()
    )
    return Panel(
        "injuries",
        message("panel-injuries"),
        (message("injuries-last"), *_BOTH.values()),
        (message("head-part"), message("head-effect"), message("head-skills")),
        tuple((_part(card.part), card.lines[0], listed[card.part]) for card in cards),
        cards,
    )


def _chief_penalty(effect: Effect) -> tuple[Message, Message] | None:
    changes = {each.on: int(each.value) for each in effect.modifiers if each.mode is Mode.ADD}
    on_all = {each.on for each in effect.modifiers if not each.when}
    acts = Flag.NO_ACTIONS not in effect.flags
    if acts and on_all >= {Selector.ATTACK, Selector.SAVE, Selector.CHECK}:
        return modifier(changes[Selector.ATTACK]), message("on-every-roll")
    for roll in (Selector.ATTACK, Selector.GUARD, Selector.INITIATIVE) if acts else (Selector.GUARD,):
        if roll in changes:
            return modifier(changes[roll]), message(
                f"applies-to-{'defence' if roll is Selector.GUARD else roll}"
            )
    return None


def _condition(name: str, effect: Effect) -> Handout:
    card = Handout(
        named(name),
        message("kind-condition"),
        (message(f"grim.{name}"),),
        _chief_penalty(effect),
        tracks=(ROUNDS,),
    )
    if Flag.HELPLESS in effect.flags and name != "helpless":
        return replace(card, lines=(*card.lines, message("grim.helpless")))
    if name == "bleeding":
        big = (message("hp-change", change=-1), message("each-turn"))
        return replace(card, kind=message("grim.aorta-hit"), big=big, part="aorta")
    if name == "blind-left-eye":
        return replace(card, title=message("grim.one-eye"), lines=(message("grim.blind-eye"),), part="eye")
    return card


def _threat() -> Panel:
    steps = bands(range(100), arithmetic.skill_step)
    last = steps[-1][2]
    rows = tuple((span(low, None if step == last else high), modifier(step)) for low, high, step in steps)
    lines = (message("grim.threat-width", low=21 - arithmetic.MOST_THREAT_WIDTH),)
    header = (named("base_attack"), message("head-wider"))
    return Panel("threat", message("panel-threat"), lines, header, rows)


def _sneak_attack() -> Panel:
    wider = {dice: 20 - arithmetic.lowest_threat(20, dice, doubled=False) for dice in range(1, 11)}
    rows = tuple(
        (message("cell-dice", dice=f"{dice}d6"), modifier(arithmetic.sneak_bonus(dice)), modifier(by))
        for dice, by in wider.items()
    )
    header = (message("head-dice"), message("head-to-hit"), message("head-wider"))
    return Panel("sneak-attack", named("sneak"), (message("grim.sneak-rule"),), header, rows)


def _armour(anyone: GrimActor) -> Panel:
    rows = tuple(
        (
            gear(armour, message(f"armour-{name}")),
            plain(armour.bonus),
            modifier(tables.ARMOUR_PENALTY[armour.weight]),
            NOTHING if armour.max_dex is None else modifier(armour.max_dex),
            message("cell-yes") if armour.metal else NOTHING,
        )
        for name, armour in anyone.edition.armour.items()
    )
    header = (*map(named, ("armour", "protection", "defence")), message("head-dex"), message("head-metal"))
    lines = (message("grim.protection-sum"), message("grim.metal-armour"))
    return Panel("armour", named("armour"), lines, header, rows)


def _shields(anyone: GrimActor) -> Panel:
    rows = []
    for name, shield in anyone.edition.shields.items():
        attack = modifier(shield.attack) if shield.attack else NOTHING
        rows.append((gear(shield, message(f"shield-{name}")), modifier(shield.melee), attack))
    lines = (message("grim.cover", half=tables.COVER["half"], most=tables.COVER["three-quarters"]),)
    header = (named("shield"), named("defence"), message("head-own-attacks"))
    return Panel("shields", message("panel-shields"), lines, header, tuple(rows))


def _penetration(anyone: GrimActor) -> Panel:
    rows = tuple(
        (gear(weapon, message("spell-named", attack=weapon.names[0])), plain(weapon.penetration))
        for weapon in anyone.edition.weapons.values()
        if weapon.penetration
    )
    header = (named("weapon"), named("penetration"))
    return Panel("penetration", named("penetration"), (message("grim.penetration-rule"),), header, rows)


def _sizes(anyone: GrimActor) -> Panel:
    factors = {size: tables.SIZE_FACTOR[size] for size in anyone.edition.sizes}
    rows = tuple(
        (named(size), times(by), modifier(tables.SIZE_MODIFIER[size]), plain(arithmetic.death_threshold(by)))
        for size, by in factors.items()
    )
    header = (named("size"), message("head-hp"), named("defence"), named("dead_at"))
    return Panel("sizes", message("panel-sizes"), (message("grim.hit-points"),), header, rows)


def _healing(anyone: GrimActor) -> Panel:
    lines = (
        message("grim.natural-healing"),
        message("grim.long-term-care", dc=tables.CARE_DC, n=tables.MOST_PATIENTS),
        message("grim.stanching", dc=tables.STANCH_DC),
        message("grim.cures"),
        message(f"grim.abilities-{anyone.rulings['ability-healing']}"),
    )
    return Panel("healing", message("panel-healing"), lines)
