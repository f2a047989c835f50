from gm_screen.services import player_view
from gm_screen.text import recovery
from gm_screen.text.render import flat


def digest_of(game, line, *, aloud=False):
    last = game.campaign.log(1)[0].id
    game.run(line)
    entries = [each for each in game.campaign.log(999) if each.id > last]
    entries = player_view.public_entries(game.campaign, entries) if aloud else entries
    return "\n".join(map(flat, recovery.digest(game.campaign, entries)))


def test_the_players_hear_nothing_of_foes_or_of_the_hidden(grim):
    grim.run("hurt werewolf 21", "hurt sergeant 3", "hurt dobromir 9", "hurt jagna 1", "set jagna hidden=yes")
    told = digest_of(grim, "rest 3d care=dobromir:jagna", aloud=True)
    assert "Dobromir" in told
    assert [name for name in ("Werewolf", "Sergeant", "Wyrm", "Jagna") if name in told] == []


def test_failed_tries_are_told_once(grim):
    grim.run("hurt dobromir 23")
    told = digest_of(grim, "rest short check=1 stabilise=100")
    assert [told.count(each) for each in ("to stabilise", "again and again", "nearer death")] == [1, 1, 1]
    assert told.endswith("−10 HP. Dobromir dies.")


def test_days_of_fruitless_care_are_told_once(grim):
    grim.run("hurt dobromir 12")
    assert digest_of(grim, "rest 4d care=dobromir:jagna check=1").count("to no effect") == 1


def test_waking_after_failed_first_aid_has_its_cause(levels):
    levels.run("hurt zaneta 10")
    told = digest_of(levels, "rest 10d check=1 death-save=20")
    assert "natural 20 on a death save. Żaneta wakes with 1 level." in told


def test_the_closing_total_does_not_read_as_that_days_news(levels):
    levels.run("hurt zaneta 10")
    assert digest_of(levels, "rest 10d check=20").endswith(
        "In all, Żaneta has healed from 0 to 1 of 10 levels."
    )


def test_one_who_wakes_below_zero_is_said_to_be_disabled_until_one_hit_point(grim):
    grim.run("hurt dobromir 25")
    told = digest_of(grim, "rest 1d check=1 stabilise=1")
    assert "Dobromir makes the roll to stabilise." in told
    assert "Dobromir wakes at −4 HP, and is disabled until 1 HP." in told
