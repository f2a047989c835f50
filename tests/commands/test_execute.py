import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gm_screen.commands import COMMANDS
from gm_screen.commands.call import Reply
from gm_screen.domain.messages import Refusal
from gm_screen.text.render import explain
from tests.support import ROOT


def test_a_blank_line_or_a_comment_is_no_command(grim):
    assert [grim.run(line) for line in ("", "  ", "# hurt jagna 3")] == [None] * 3


def test_an_exact_name_wins_over_a_longer_one_and_a_shared_prefix_lists_its_choices(grim):
    grim.create("Jag")
    assert [grim.show(typed)["name"] for typed in ("JAG", "jagn")] == ["Jag", "Jagna"]
    assert "Werewolf, Wyrm" in explain(grim.refused("show w"))


@pytest.mark.parametrize(
    ("line", "nearest"),
    [
        ("atack jagna wyrm", "attack"),
        ("hurt jagan 3", "Jagna"),
        ("attack dobromir wyrm lognsword", "Longsword"),
        ("attack dobromir wyrm aim=haed", "head"),
        ("attack pliszka wyrm snaek", "sneak"),
        ("attack pliszka wyrm stiletto flankign", "flanking"),
        ("attack dobromir wyrm damge=3", "damage"),
        ("condition jagna stuned", "stunned"),
        ("treat jagna by=dobormir", "Dobromir"),
    ],
)
def test_a_slip_is_refused_with_the_nearest_match(grim, line, nearest):
    assert explain(grim.refused(line)).endswith(f"Did you mean “{nearest}”?")


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("hurt jagna", "usage"),
        ("hurt jagna 0", "out-of-range"),
        ("hurt jagna 1d6", "not-a-number"),
        ("hurt jagna 3 4", "unknown-argument"),
        ("status now", "unknown-argument"),
        ("undo 2", "unknown-argument"),
        ("sta", "unknown-command"),
        ("clear jagna prone", "does-not-have"),
        ("condition jagna arm rounds=2", "injury-has-no-rounds"),
        ("condition jagna prone rounds=2 permanent", "contradiction"),
        ("roll", "usage"),
        ("roll 2d6 fire", "not-dice"),
        ("roll 2 6", "not-dice"),
    ],
)
def test_a_line_is_read_whole_or_refused(grim, line, code):
    assert grim.refused(line).code == code


def test_hurt_passes_all_armour_and_heal_stops_at_full_health(grim):
    grim.run("hurt werewolf 3")
    assert grim.show("werewolf")["health"] == 16
    grim.run("heal werewolf 50")
    assert grim.show("werewolf")["health"] == 19


@pytest.mark.parametrize(
    ("typed", "key", "id_"),
    [
        ("stun", "conditions", "stunned"),
        ("powalenie", "conditions", "prone"),
        ("arm", "injuries", "right-arm"),
    ],
)
def test_conditions_and_injuries_are_given_and_cleared_by_any_of_their_names(grim, typed, key, id_):
    grim.run(f"condition jagna {typed}")
    assert grim.show("jagna")[key] == [id_]
    grim.run(f"clear jagna {typed}")
    assert grim.show("jagna")[key] == []


@pytest.mark.parametrize(
    ("typed", "dice", "modifier"),
    [("2K6 + 3", "2d6+3", 3), ("d20", "1d20", 0), ("1d8+1d6–1", "1d8+1d6-1", -1)],
)
def test_roll_reads_every_way_of_writing_dice_and_changes_nothing(grim, typed, dice, modifier):
    data = grim.run(f"roll {typed}").data
    assert (data["dice"], data["total"]) == (dice, sum(data["faces"]) + modifier)
    assert grim.campaign.step_label(undo=True) == "import"


def test_help_and_the_manual_name_every_command(grim):
    manual = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    assert grim.run("help").data == list(COMMANDS)
    assert [name for name in COMMANDS if f"`{name}" not in manual] == []


_NAMES = [
    "aim",
    "attack",
    "attack-total",
    "damage",
    "save:ola",
    "by",
    "rounds",
    "count",
    "health",
    "ola",
    "size",
]
_VALUES = ["ola", "ewa", "3", "20", "-1", "0", "2d6", "3d", "head", "prone", "sneak", "", "9" * 30, '"']
_WORDS = st.one_of(
    st.sampled_from(_VALUES),
    st.builds("{}={}".format, st.sampled_from(_NAMES), st.sampled_from(_VALUES)),
    st.text(max_size=5),
)


@pytest.mark.parametrize("rules", ["grim", "levels"])
def test_any_line_gives_a_reply_or_a_one_line_refusal_that_changes_nothing(new_game, rules):
    game = new_game(rules)

    @settings(suppress_health_check=[HealthCheck.too_slow], max_examples=40)
    @given(st.sampled_from(["", "ola", "ola ewa"]), st.lists(_WORDS, max_size=3))
    def check(names, words):
        for name in ("Ola", "Ewa"):
            with suppress(Refusal):
                game.create(name, classes="Rogue 3")
        for command in COMMANDS:
            before = game.campaign.state
            try:
                reply = game.run(" ".join([command, names, *words]))
            except Refusal as refusal:
                cause = explain(refusal)
            else:
                assert reply.text
                assert json.dumps(reply.data)
                continue
            assert (len(cause.splitlines()), game.campaign.state) == (1, before)

    check()


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(
    line=st.text() | st.builds("{} {}".format, st.sampled_from(list(COMMANDS)), st.text(min_size=1).map(repr))
)
def test_any_text_at_all_gives_a_reply_or_a_refusal(grim, line):
    try:
        reply = grim.run(line)
    except Refusal as refusal:
        reply = Reply(explain(refusal))
    assert reply is None or reply.text
