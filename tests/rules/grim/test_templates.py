"""Templates, against the SRD's sample creatures."""

import pytest


def figures(game, who):
    actor = game.view(who).actor
    attacks = {each.name: (each.bonus.total, str(each.damage)) for each in actor.attacks}
    return attacks, [actor.standing_save(each).total for each in ("fortitude", "reflex", "will")]


@pytest.mark.parametrize(
    ("base", "template", "attacks", "saves", "natural", "challenge"),
    [
        ("wolf", "skeleton", {"Bite": (2, "1d6+1")}, [0, 3, 3], 2, "1"),
        ("troll", "skeleton", {"Claw": (8, "1d6+6"), "Bite": (3, "1d6+3")}, [2, 5, 5], 2, "3"),
        (
            "ogre",
            "zombie",
            {"Greatclub": (9, "2d8+9"), "Javelin": (1, "1d8+6"), "Slam": (9, "1d8+6")},
            [2, 0, 6],
            8,
            "3",
        ),
    ],
)
def test_an_animated_corpse_has_the_srds_figures(grim, base, template, attacks, saves, natural, challenge):
    grim.run(f"add {base}", f"hurt {base} 200", f"template {base} {template}")
    view = grim.view(f"{base} ({template})")
    assert figures(grim, view.name) == (attacks, saves)
    assert (view.actor.sheet.natural_armour, view.actor.sheet.original["challenge"]) == (natural, challenge)
    assert view.actor.health == view.actor.max_health
    assert not any(each.features for each in view.actor.attacks)


def test_a_vampire_keeps_its_training_and_drains_levels(grim):
    grim.run("template sergeant vampire")
    attacks, saves = figures(grim, "sergeant")
    assert (attacks, saves) == ({"Battleaxe": (10, "1d8+6"), "Slam": (10, "1d6+6")}, [4, 6, 2])
    grim.run("attack sergeant dobromir slam attack=15 defence=2 damage=1")
    assert (grim.show("dobromir")["negative_levels"], grim.show("sergeant")["max_health"]) == (2, 24)


def test_a_lycanthrope_adds_its_animal_and_its_bite_carries_the_curse(grim):
    grim.create("Ola", side="foes", classes="Warrior 1", str=13, dex=11, con=12, wis=9)
    grim.run("template ola lycanthrope")
    assert figures(grim, "ola") == ({"Claw": (4, "1d4+2"), "Bite": (-1, "1d6+1")}, [8, 5, 2])
    grim.run("attack ola pliszka bite attack=19 defence=1 damage=6 save=1")
    assert [each["kind"] for each in grim.show("pliszka")["afflictions"]] == ["curse"]
    assert grim.refused("template ola lycanthrope").code == "has-template"


def test_a_template_is_one_undo_step_and_is_refused_where_it_cannot_go(grim, levels):
    before = grim.campaign.state
    grim.run("template dobromir vampire")
    assert grim.refused("template dobromir zombie").code == "takes-no-template"
    grim.run("undo")
    assert grim.campaign.state == before
    assert levels.refused("template zaneta zombie").code == "no-templates"
