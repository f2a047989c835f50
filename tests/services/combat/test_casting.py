"""Spells, powers, blasts and lone saves, as a GM types them."""

import pytest


def test_a_fireball_is_rolled_once_saved_by_each_and_undone_as_one(levels):
    levels.run("set mscislaw traits=evasion", "set wieslawa resistances=fire")
    names = ("radzim", "borzywoj", "mscislaw", "wieslawa")
    saves = "save=2 save:borzywoj=20 save:mscislaw=20"
    levels.run(f"cast zaneta fireball {' '.join(names)} dc=15 damage=7 armour=0 soak=0 {saves}")
    assert levels.health(*names) == [3, 7, 8, 8]
    levels.run("undo")
    assert levels.health(*names) == [10, 10, 8, 11]


@pytest.mark.parametrize("help_", ["cover=three-quarters", "spend=1 defence=5", "bonus:zaneta=5"])
def test_cover_defence_dice_and_a_bonus_can_turn_a_save(levels, help_):
    assert levels.events(f"blast 8d6 fire zaneta dc=15 save=8 damage=2 {help_}", "saves")


def test_a_grim_save_halves_before_protection_and_resistance(grim):
    grim.run('set sergeant resistances="fire 3"', "blast 8d6 fire sergeant dc=10 damage=21 save=20")
    assert grim.health("sergeant") == [15]


@pytest.mark.parametrize(("slot", "pool"), [(1, 8), (2, 10)])
def test_magic_missile_converts_whole_and_spends_its_slot(levels, slot, pool):
    levels.run('set zaneta counters="Slot 1: 4, Slot 2: 3"', f"cast zaneta magic radzim slot={slot}")
    assert levels.steps("damage")[0].roll.dice.count == pool
    assert levels.view("zaneta").actor.state.uses_spent == {f"Slot {slot}": 1}


def test_rays_are_rolled_one_by_one_and_remind_only_once(levels):
    reply = levels.run("cast zaneta scorching radzim slot=3 attack=1")
    assert ([each["code"] for each in reply.data["events"]].count("misses"), reply.aside.count("\n")) == (
        4,
        0,
    )


def test_a_critical_spell_multiplies_its_dice_and_not_its_caster_level(grim):
    rolls = "attack=20 defence=2 confirm=20 confirm-defence=2 damage=2 save=1"
    grim.run(f"cast jagna inflict-light sergeant {rolls}")
    assert grim.health("sergeant") == [12]


def test_a_caster_who_drops_after_one_ray_loses_the_rest(grim):
    grim.run("set jagna health=0")
    assert len(grim.events("cast jagna scorching wyrm level=11 attack=1", "misses")) == 1


@pytest.mark.parametrize("line", ['cast jagna "cure light" dobromir level=4', "cure dobromir by=jagna"])
def test_a_cure_spends_one_slot_by_either_command(grim, line):
    grim.run('set jagna counters="Slot 1: 3/day"', "hurt dobromir 9", f"{line} dice=2")
    assert (grim.health("dobromir"), grim.show("jagna")["counters"]["Slot 1"]) == ([18], 2)


def test_a_spell_kept_up_costs_no_new_slot_but_a_second_hold_ends_the_first(levels):
    levels.run('set radzim counters="Slot 2: 3"', *["cast radzim moonbeam borzywoj damage=0"] * 2)
    assert levels.show("radzim")["counters"]["Slot 2"] == 2
    levels.run("cast radzim hold zaneta save=1", "cast radzim hold borzywoj save=1")
    assert [levels.show(each)["conditions"] for each in ("zaneta", "borzywoj")] == [[], ["paralyzed"]]


@pytest.mark.parametrize(("die", "left"), [(2, []), (19, ["bless"])])
def test_what_concentration_keeps_up_ends_with_it(levels, die, left):
    levels.run("cast radzim bless zaneta")
    levels.reopen()
    levels.run(f"hurt radzim 1 concentration={die}")
    assert levels.show("zaneta")["conditions"] == left


def test_a_breath_weapon_is_spent_and_recharges_on_a_roll(grim):
    grim.run('set wyrm powers="Breath 2d6 fire DC 15 Reflex half" counters="Breath: recharge 5"')
    grim.run("fight jagna=9 wyrm=1", "cast wyrm breath jagna", "next recharge=4")
    assert grim.show("wyrm")["counters"] == {"Breath": 0}
    grim.run("next", "next recharge=5")
    assert grim.show("wyrm")["counters"] == {"Breath": 1}


@pytest.mark.parametrize(("rolls", "total"), [("save=10 boon=3", 9), ("save=10 save-total=12", 12)])
def test_a_condition_takes_its_die_off_a_roll_but_not_off_a_called_total(levels, rolls, total):
    levels.run("condition zaneta Bane save=-1d4")
    assert levels.events(f"save zaneta dex {rolls}", "lone-save-rolled")[0]["total"] == total


def test_a_roll_can_be_addressed_to_a_name_in_american_spelling(levels):
    levels.create("Armor", hit_dice="2d8")
    assert levels.events("blast 1d6 fire armor dc=19 save:armor=20", "saves")


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("save zaneta dex cover=total", "total-cover"),
        ("cast zaneta fireball radzim slot=2", "out-of-range"),
        ("cast zaneta magic radzim borzywoj wieslawa mscislaw", "too-many-targets"),
        ("blast 2d6 fire radzim against=dex", "save-needs-dc"),
        ("log last=0", "out-of-range"),
        ("attack borzywoj zaneta coup-de-grace", "not-helpless"),
    ],
)
def test_what_cannot_be_is_refused(levels, line, code):
    assert levels.refused(line).code == code


@pytest.mark.parametrize(
    ("traits", "save", "told"),
    [
        ("", 20, "The save cuts the damage from 9 to 4."),
        ("evasion", 1, "After evasion, 9 becomes 4."),
        ("evasion", 20, "After evasion, 9 becomes 0."),
    ],
)
def test_the_log_says_what_a_save_takes_off(levels, traits, save, told):
    levels.run(f'set radzim traits="{traits}"')
    assert told in levels.run(f"cast zaneta fireball radzim damage=9 save={save}").text


def test_a_converted_pool_names_its_source_dice(levels):
    assert "15 dice (15 converted from 8d6)" in levels.run("cast zaneta fireball radzim").text
