import pytest

SWORD = "attack dobromir sergeant longsword"


def outcome(game, line):
    return game.run(line).data["events"][0]["code"]


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        (
            "grim",
            f"{SWORD} aim=ear attack=19 defence=2 confirm=19 confirm-defence=2 damage=9 save=2 rounds=3",
        ),
        ("grim", f"{SWORD} aim=leg attack=16 defense=2 damage=8 opposed=20 resist=1"),
        ("levels", "attack radzim borzywoj attack=19 spend=2 defence=2 damage=4 armor=1 soak=1"),
    ],
)
def test_with_every_roll_typed_the_program_rolls_nothing(request, rules, line):
    game = request.getfixturevalue(rules)
    dice = game.random.getstate()
    assert outcome(game, line).startswith("hits")
    assert game.random.getstate() == dice
    assert len(game.campaign.log(1)[0].steps) == line.count("=") - line.count("aim=")


@pytest.mark.parametrize(
    "rolls", ["attack=0", "attack=21", "attack=15 defence=21", "attack=15 defence=2 damage=9"]
)
def test_a_value_that_the_dice_cannot_show_is_refused(grim, rolls):
    assert grim.refused(f"{SWORD} {rolls}").code == "dice-cannot-show"


def test_a_roll_that_turns_out_not_to_be_needed_is_ignored(grim):
    assert outcome(grim, f"{SWORD} attack=1 damage=99 save=99") == "misses"


def test_a_total_stands_as_called_and_is_no_natural_one_twenty_or_threat(grim):
    assert outcome(grim, f"{SWORD} attack-total=30 defence=19 damage-total=6") == "hits"
    assert grim.show("sergeant")["health"] == 16
    assert outcome(grim, f"{SWORD} attack-total=11 defence-total=10 damage=1") == "hits"
    assert outcome(grim, f"{SWORD} attack-total=20 defence-total=20") == "misses"


def test_a_total_with_its_die_keeps_the_die_natural(grim):
    assert outcome(grim, f"{SWORD} attack-total=40 attack=1 defence=2") == "misses"
    confirmed = "confirm-total=30 confirm-defence=2 damage=2"
    assert outcome(grim, f"{SWORD} attack-total=25 attack=20 defence=2 {confirmed}") == "hits-critically"


@pytest.mark.parametrize("total", ["damage-total=-5", "rounds-total=0", "attack-total=1717"])
def test_a_total_that_nobody_could_call_is_refused(grim, total):
    assert grim.refused(f"{SWORD} aim=eye attack=17 defence=1 damage=8 {total}").code == "out-of-range"


def test_a_roll_addressed_to_a_creature_goes_before_the_general_one(grim):
    grim.run(f"{SWORD} aim=head attack=15 defence=2 damage=3 save=20 save:serg=1")
    assert "stunned" in grim.show("sergeant")["conditions"]


def test_no_defence_dice_are_spent_unless_given(levels):
    assert outcome(levels, "attack borzywoj zaneta attack=10 defence=6 damage=1") == "hits"
    assert levels.show("zaneta")["defence_dice"] == 11
    assert levels.refused("attack borzywoj zaneta attack=10 spend=4").code == "cannot-spend"


def test_with_advantage_the_typed_die_is_the_one_kept(levels):
    assert outcome(levels, "attack borzywoj zaneta advantage attack=2") == "misses"


@pytest.mark.parametrize(
    ("flag", "without", "with_flag"),
    [
        ("flanking", "misses", "hits"),
        ("flat-footed", "misses", "hits"),
        ("invisible", "misses", "hits"),
        ("bonus=1", "misses", "hits"),
        ("cover=half", "hits", "misses"),
        ("cover=three-quarters", "hits", "misses"),
    ],
)
def test_a_flag_tips_a_close_blow(grim, flag, without, with_flag):
    line = f"{SWORD} attack={8 + (without == 'hits')} defence=14 damage=1"
    assert (outcome(grim, line), outcome(grim, f"{line} {flag}")) == (without, with_flag)


@pytest.mark.parametrize(
    "flag",
    [
        "sneak", "flat-footed", "flanking", "invisible", "touch", "unarmoured", "advantage", "disadvantage",
        "silver", "magic",
    ],
)  # fmt: skip
def test_either_rule_set_takes_every_flag_and_says_when_it_has_no_use_for_one(grim, levels, flag):
    for game, line in ((grim, "attack pliszka sergeant"), (levels, "attack wieslawa zaneta")):
        reply = game.run(f"{line} {flag} attack=1")
        assert ("changes nothing" in reply.text) == (flag not in game.campaign.rules.all_switches)


def test_outside_a_fight_nobody_is_flat_footed_and_sneak_does_not_make_them(grim):
    line = "attack pliszka sergeant sneak attack=3 defence=12 damage=1"
    assert outcome(grim, line) == "misses"
    grim.run("fight pliszka=9 sergeant=5")
    assert outcome(grim, line) == "hits"
    assert outcome(grim, f"{line} no-flat-footed") == "misses"


def test_aims_join_with_a_plus_and_a_plain_limb_is_the_right_one(grim):
    reply = grim.run(f"{SWORD} aim=arm+threat+pierce attack=1")
    assert reply.data["events"][0]["aims"] == "right-arm+threat+pierce"


@pytest.mark.parametrize(
    ("rest", "code"),
    [
        ("attack=3 attack=4", "given-twice"),
        ("flanking no-flanking", "contradiction"),
        ("cover=some", "unknown-option"),
        ("cover=total", "total-cover"),
        ("spend=1", "unknown-argument"),
        ("save:nobody=3", "unknown-creature"),
    ],
)
def test_an_attack_that_makes_no_sense_is_refused(grim, rest, code):
    assert grim.refused(f"{SWORD} {rest}").code == code
