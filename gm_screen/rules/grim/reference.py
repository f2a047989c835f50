"""The panels of a GM's screen, as the campaign's rulings have them."""

from dataclasses import replace

from gm_screen.domain.phrase import Phrase, phrase
from gm_screen.rules.grim import arithmetic, tables
from gm_screen.rules.grim.body import GrimBody
from gm_screen.rules.panels import (
    NOTHING,
    ROUNDS,
    WHOLE_BODY,
    Handout,
    Panel,
    bands,
    conditions,
    experience,
    gear,
    modifier,
    named,
    plain,
    span,
    times,
)

_BOTH = {
    "arm": phrase("grim.both-arms-too"),
    "leg": phrase("grim.both-legs-too"),
    "eye": phrase("both-eyes"),
    "ear": phrase("both-ears"),
}


def panels(anyone: GrimBody) -> tuple[Panel, ...]:
    """Any creature will do: it carries the edition, the rulings and the tables."""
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
        _healing(),
        experience(anyone.xp_for),
        conditions(_condition(name) for name in tables.CONDITIONS if name != "blind-right-eye"),
    )


def _attack(anyone: GrimBody) -> Panel:
    steps = (
        phrase("grim.step-roll"),
        phrase("grim.step-naturals"),
        phrase(f"grim.step-confirm-{anyone.rulings['confirm']}"),
        phrase("grim.step-damage"),
        phrase("grim.step-limb"),
        phrase("grim.step-protection"),
    )
    rows = tuple((plain(number), step) for number, step in enumerate(steps, 1))
    lines = (phrase("grim.defence-sum"), phrase("grim.off-guard"))
    return Panel("attack", phrase("panel-attack"), lines, (phrase("head-step"), phrase("head-what")), rows)


def _wounds(anyone: GrimBody) -> Panel:
    reaches = (
        phrase(f"grim.light-at-{anyone.rulings['light-wounds']}"),
        phrase("grim.moderate-at"),
        phrase("grim.severe-at"),
    )
    rows, cards = [], []
    for (penalty, name), reach in zip(tables.WOUND_NAMES.items(), reaches, strict=True):
        effect = phrase(
            "grim.severe-wounds" if name in tables.NO_CHARGING else "grim.wounds", penalty=penalty
        )
        rows.append((reach, named(name), modifier(penalty)))
        lines = (effect, phrase("grim.wounds-spare"))
        big = (modifier(penalty), phrase("grim.wounds-apply"))
        cards.append(Handout(named(name), reach, lines, big, WHOLE_BODY, ends=phrase("ends-with-healing")))
    return Panel(
        "wounds",
        phrase("panel-wounds"),
        (phrase("grim.wounds-hinder"), phrase(f"grim.pain-{anyone.rulings['pain']}")),
        (phrase("head-hp-left"), phrase("head-wounds"), phrase("head-penalty")),
        tuple(rows),
        tuple(cards),
    )


def _dying(anyone: GrimBody) -> Panel:
    chance = phrase(f"grim.stabilise-{anyone.rulings['stabilise']}")
    aid = phrase("grim.first-aid", dc=tables.STABILISE_DC)
    zero, below = phrase("grim.at-zero"), phrase("grim.below-zero")
    sinking = (phrase("hp-change", change=-1), phrase("each-turn"))
    dying = (phrase("grim.dying-until"), chance, aid)
    cards = (
        Handout(named("disabled"), zero, (phrase("grim.disabled"),), part=WHOLE_BODY),
        Handout(named("dying"), below, dying, sinking, WHOLE_BODY, (ROUNDS,)),
        Handout(named("stable"), below, (phrase("grim.stable"),), part=WHOLE_BODY),
        Handout(phrase("grim.bruises"), phrase("kind-condition"), (phrase("grim.nonlethal"),)),
    )
    rows = tuple((card.title, card.kind, card.lines[0]) for card in cards[:3])
    header = (named("state"), phrase("head-hp-left"), phrase("head-effect"))
    return Panel("dying", phrase("panel-dying"), (chance, aid), header, rows, cards)


def _called_shots(anyone: GrimBody) -> Panel:
    vital, injured = anyone.rulings["vital-critical"], phrase("grim.crit-injury")
    outcomes = {
        "head": (phrase("grim.hit-head"), phrase(f"grim.crit-head-{vital}")),
        "arm": (phrase("grim.hit-arm"), injured),
        "hand": (phrase("grim.hit-hand"), injured),
        "leg": (phrase("grim.hit-leg"), injured),
        "eye": (phrase("grim.hit-eye"), phrase("grim.crit-eye")),
        "ear": (phrase("grim.hit-ear", option=f"ear={anyone.rulings['ear']}"), injured),
        "aorta": (NOTHING, named("bleeding")),
        "vitals": (NOTHING, phrase(f"grim.crit-vitals-{vital}")),
        "silent": (phrase("grim.hit-silent"), NOTHING),
        "threat": (phrase("grim.hit-threat"), NOTHING),
    }
    rows = tuple(
        (_part(aim), modifier(penalty), *outcomes.get(aim, (NOTHING, NOTHING)))
        for aim, penalty in tables.AIM_PENALTY.items()
    )
    lines = (phrase("grim.aim-limits"), phrase("grim.aim-pierce", **tables.PIERCE_PENALTY))
    header = (phrase("head-aim"), phrase("head-to-hit"), phrase("head-on-hit"), phrase("head-on-critical"))
    return Panel("called-shots", phrase("panel-called-shots"), lines, header, rows)


def _part(aim: str) -> Phrase:
    return phrase(f"part-{aim}") if aim in tables.INJURIES else named(aim)


def _injuries() -> Panel:
    cards = tuple(
        Handout(
            phrase(f"grim.injury-{part}"),
            phrase("kind-critical-shot"),
            (phrase(f"grim.{part}"), *([_BOTH[part]] if part in _BOTH else [])),
            (modifier(min(injury.modifiers.values())), phrase(f"grim.hinders-{part}")),
            part,
            ends=phrase("ends-at-full-health"),
        )
        for part, injury in tables.INJURIES.items()
    )
    return Panel(
        "injuries",
        phrase("panel-injuries"),
        (phrase("injuries-last"), *_BOTH.values()),
        (phrase("head-part"), phrase("head-effect")),
        tuple((_part(card.part), card.lines[0]) for card in cards),
        cards,
    )


def _chief_penalty(affliction: tables.Affliction) -> tuple[Phrase, Phrase] | None:
    changes = affliction.modifiers
    if changes.keys() >= set(tables.EVERY_ROLL) and affliction.acts:
        return modifier(changes["attack"]), phrase("on-every-roll")
    for roll in ("attack", "defence", "initiative") if affliction.acts else ("defence",):
        if roll in changes:
            return modifier(changes[roll]), phrase(f"applies-to-{roll}")
    return None


def _condition(name: str) -> Handout:
    affliction = tables.CONDITIONS[name]
    card = Handout(
        named(name),
        phrase("kind-condition"),
        (phrase(f"grim.{name}"),),
        _chief_penalty(affliction),
        tracks=(ROUNDS,),
    )
    if affliction.guard == "helpless" and name != "helpless":
        return replace(card, lines=(*card.lines, phrase("grim.helpless")))
    if name == "bleeding":
        big = (phrase("hp-change", change=-1), phrase("each-turn"))
        return replace(card, kind=phrase("grim.aorta-hit"), big=big, part="aorta")
    if name == "blind-left-eye":
        return replace(card, title=phrase("grim.one-eye"), lines=(phrase("grim.blind-eye"),), part="eye")
    return card


def _threat() -> Panel:
    steps = bands(range(100), arithmetic.skill_step)
    rows = tuple(
        (span(low, None if step == steps[-1][2] else high), modifier(step)) for low, high, step in steps
    )
    lines = (phrase("grim.threat-width", low=21 - arithmetic.MOST_THREAT_WIDTH),)
    return Panel("threat", phrase("panel-threat"), lines, (named("base_attack"), phrase("head-wider")), rows)


def _sneak_attack() -> Panel:
    rows = tuple(
        (
            phrase("cell-dice", dice=f"{dice}d6"),
            modifier(arithmetic.sneak_bonus(dice)),
            modifier(20 - arithmetic.lowest_threat(20, 0, dice, doubled=False)),
        )
        for dice in range(1, 11)
    )
    header = (phrase("head-dice"), phrase("head-to-hit"), phrase("head-wider"))
    return Panel("sneak-attack", named("sneak"), (phrase("grim.sneak-rule"),), header, rows)


def _armour(anyone: GrimBody) -> Panel:
    rows = tuple(
        (
            gear(armour, phrase(f"armour-{name}")),
            plain(armour.bonus),
            modifier(tables.ARMOUR_PENALTY[armour.weight]),
            NOTHING if armour.max_dex is None else modifier(armour.max_dex),
            phrase("cell-yes") if armour.metal else NOTHING,
        )
        for name, armour in anyone.edition.armour.items()
    )
    header = (
        named("armour"),
        named("protection"),
        named("defence"),
        phrase("head-dex"),
        phrase("head-metal"),
    )
    lines = (phrase("grim.protection-sum"), phrase("grim.metal-armour"))
    return Panel("armour", named("armour"), lines, header, rows)


def _shields(anyone: GrimBody) -> Panel:
    rows = tuple(
        (
            gear(shield, phrase(f"shield-{name}")),
            modifier(shield.melee),
            modifier(shield.attack) if shield.attack else NOTHING,
        )
        for name, shield in anyone.edition.shields.items()
    )
    lines = (phrase("grim.cover", half=tables.COVER["half"], most=tables.COVER["three-quarters"]),)
    header = (named("shield"), named("defence"), phrase("head-own-attacks"))
    return Panel("shields", phrase("panel-shields"), lines, header, rows)


def _penetration(anyone: GrimBody) -> Panel:
    rows = tuple(
        (gear(weapon, phrase("spell-named", attack=weapon.names[0])), plain(weapon.penetration))
        for weapon in anyone.edition.weapons.values()
        if weapon.penetration
    )
    header = (named("weapon"), named("penetration"))
    return Panel("penetration", named("penetration"), (phrase("grim.penetration-rule"),), header, rows)


def _sizes(anyone: GrimBody) -> Panel:
    rows = tuple(
        (
            named(size),
            times(tables.SIZE_FACTOR[size]),
            modifier(tables.SIZE_MODIFIER[size]),
            plain(arithmetic.death_threshold(tables.SIZE_FACTOR[size])),
        )
        for size in anyone.edition.sizes
    )
    header = (named("size"), phrase("head-hp"), named("defence"), named("dead_at"))
    return Panel("sizes", phrase("panel-sizes"), (phrase("grim.hit-points"),), header, rows)


def _healing() -> Panel:
    lines = (
        phrase("grim.natural-healing"),
        phrase("grim.long-term-care", dc=tables.CARE_DC, n=tables.MOST_PATIENTS),
        phrase("grim.stanching", dc=tables.STANCH_DC),
        phrase("grim.cures"),
    )
    return Panel("healing", phrase("panel-healing"), lines)
