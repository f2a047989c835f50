from contextlib import suppress
from random import Random

import pytest

from gm_screen.commands import COMMANDS
from gm_screen.domain.messages import Refusal
from gm_screen.importers.native import campaign_json
from gm_screen.services.files import exporting, validation
from gm_screen.storage import undo
from tests.support import ROOT

EVERY_ACTION = [
    "rule leftover=lost", "rule leftover=kept", "supplies 4", "xp zaneta 30", "set zaneta str=9 notes=x",
    "add radzim count=2", "fight zaneta=20 radzim=15 radzim2=10", "fight borzywoj=12",
    "attack zaneta radzim aim=arm attack=20 spend=2", "next", "condition zaneta prone rounds=2",
    "clear zaneta prone", "remove radzim", "leave borzywoj", "retire radzim3", "recall radzim3",
    "hurt zaneta 10", "stabilise zaneta by=borzywoj check=19", "end", "heal zaneta 1",
    "dress zaneta by=borzywoj check=19", "treat zaneta by=borzywoj", "cure zaneta by=radzim2", "rest short",
    "rest long", "rest 3d", "travel 1w",
    "note Rain", "define Hex attack=-1d4", "condition borzywoj hex until=end:zaneta", "forget hex",
    'set zaneta counters="Slot 1: 4/day"', "use zaneta slot1", "encounter Den mscislaw=2 hidden",
    "encounter Den wieslawa round=2", "start den zaneta=40 borzywoj=39", "delay", "ready", "act zaneta",
    "move borzywoj down", "cast zaneta bless borzywoj", "shape borzywoj radzim2", "park", "resume",
    "blast 2d6 fire borzywoj dc=12", "unshape borzywoj", "full borzywoj radzim2", "save zaneta dex dc=12",
    "check zaneta str", "hurt zaneta 1", "reverse zaneta", "end xp=5 clear",
    "group-check perception dc=12", "potions zaneta 2", "drain zaneta str 1", 'afflict zaneta "sewer plague"',
    "calendar week=10", "plan cures=borzywoj:1",
    "add ghast", "update radzim2 from=ghoul", "add ankheg", "fight ghast=9 ankheg=9 borzywoj=8",
    "reach ghast stench borzywoj",
    "attack ankheg borzywoj bite attack=20", "escape borzywoj check=20",
]  # fmt: skip


def everything(game):
    return game.campaign.state, game.campaign.log(10_000), game.campaign.bestiary()


def test_the_list_of_actions_leaves_no_command_out():
    looking = {
        "show",
        "status",
        "log",
        "roll",
        "help",
        "undo",
        "redo",
        "history",
        "recap",
        "odds",
        "forecast",
        "party",
        "prognosis",
        "afflictions",
    }
    assert {line.split()[0] for line in EVERY_ACTION} == COMMANDS.keys() - looking - {"template"}


def test_every_kind_of_action_is_undone_and_redone_exactly_across_restarts(new_game):
    game = new_game("levels")
    history = [everything(game)]
    for bestiary in (False, True, True):
        game.take_in(ROOT / "tests" / "fixtures" / "druzyna.csv", bestiary=bestiary)
        history.append(everything(game))
    for line in EVERY_ACTION:
        game.run(line)
        history.append(everything(game))
    for command, states in (("undo", history[-2::-1]), ("redo", history[1:])):
        for state in states:
            game.reopen()
            game.run(command)
            assert everything(game) == state
        assert game.refused(command).code == f"nothing-to-{command}"


def test_undoing_a_critical_gives_everything_back_together_and_redo_rolls_nothing(grim):
    before = grim.show("sergeant")
    rolls = "attack=20 defence=2 confirm=20 confirm-defence=2 damage=16"
    grim.run(f"attack dobromir sergeant longsword aim=aorta+left-arm {rolls}")
    after, dice = grim.show("sergeant"), grim.random.getstate()
    assert (after["injuries"], after["conditions"]) == (["left-arm"], ["bleeding"])
    grim.run("undo")
    assert grim.show("sergeant") == before
    grim.run("redo")
    assert (grim.show("sergeant"), grim.random.getstate()) == (after, dice)


def test_a_new_action_ends_redo_but_looking_and_refusals_do_not(grim):
    grim.run("hurt jagna 1", "undo", "show", "roll d6", "set jagna str=12")
    grim.refused("hurt nobody 1")
    grim.run("redo", "undo", "hurt jagna 2")
    assert grim.refused("redo").code == "nothing-to-redo"


def test_undo_keeps_only_the_latest_steps_and_the_log_keeps_all(grim, monkeypatch):
    monkeypatch.setattr(undo, "MOST_STEPS", 3)
    grim.run(*["hurt wyrm 1"] * 5, *["undo"] * 3)
    assert grim.refused("undo").code == "nothing-to-undo"
    assert (grim.show("wyrm")["health"], len(grim.campaign.log(99))) == (850, 3)


_MOVES = [
    *["attack {a} {b}", "attack {a} {b} aim=head attack=20", "next", "next", "fight {a}", "fight"] * 2,
    "fight {a}={n}", "hurt {a} {n}", "heal {a} {n}", "condition {a} stunned rounds=1", "add {a}",
    "remove {a}", "leave {a}", "retire {a}", "recall {a}", "set {a} con={n}", "set {a} health=0",
    "stabilise {a} by={b}", "dress {a} by={b}", "treat {a} by={b}", "cure {a} by={b}",
    "end", "end", "rest long", "rest {n}d",
    "cast {a} fireball {b}", "cast {a} bless {b}", "cast {a} scorching {b}", "blast {n}d4 cold {a} dc={n}",
    "full {a} {b}", "attack {a} {b} trip", "save {a} dex dc={n}", "check {a} str", "shape {a} {b}",
    "unshape {a}", "delay", "ready", "act {a}", "move {a} {n}", "park", "resume", "reverse", "reverse {a}",
    "condition {a} haste until=end:{b}", "encounter Den {a} round={n}", "start den", "end xp={n} clear",
    "note {n}",
]  # fmt: skip


@pytest.mark.parametrize("rules", ["grim", "levels"])
def test_a_random_walk_of_actions_undo_redo_and_restarts_never_strays_from_its_history(request, rules):
    game, random = request.getfixturevalue(rules), Random(7)
    history, now = [everything(game)], 0
    for _ in range(300):
        move = random.choice(["act"] * 12 + ["undo"] * 4 + ["redo"] * 3 + ["reopen"])
        if move == "reopen":
            game.reopen()
            # Whatever play leads to must be fit to export and import.
            exported = campaign_json.read(exporting.campaign_file(game.campaign), "").archive
            validation.validate(exported)
            assert exported == game.campaign.archive()
        elif move == "act":
            names = [f'"{each.name}"' for each in game.campaign.state.creatures.values()]
            a, b = random.choices(names, k=2)
            with suppress(Refusal):
                game.run(random.choice(_MOVES).format(a=a, b=b, n=random.randint(1, 14)))
                if everything(game) != history[now]:
                    now += 1
                    history[now:] = [everything(game)]
        elif 0 <= (wanted := now + (1 if move == "redo" else -1)) < len(history):
            game.run(move)
            now = wanted
        assert everything(game) == history[now]
    assert now > 20
