from gm_screen.services import player_view
from gm_screen.text import rest_digest
from gm_screen.text.recovery import stage_texts
from gm_screen.text.render import flat


def digest_of(game, line, *, aloud=False):
    """Each name, with its changes and its days."""
    campaign = game.campaign
    last, before = campaign.log(1)[0].id, campaign.state
    game.run(line)
    entries = [each for each in campaign.log(999) if each.id > last]
    entries = player_view.public_entries(campaign, entries) if aloud else entries
    rows = rest_digest.rows(campaign.rules, before, campaign.state, entries, before.creatures)
    return {
        row.after.name: [flat(each).replace("\xa0", " ") for each in (*row.changes, *row.days)]
        for row in rows
    }


def test_each_of_the_party_has_a_row_and_no_foe_has(grim):
    grim.run("hurt sergeant 3", "hurt pliszka 2")
    told = digest_of(grim, "rest 3d")
    assert list(told) == ["Pliszka", "Dobromir", "Jagna"]
    assert told["Dobromir"] == ["21 of 21 HP"]


def test_a_row_says_from_what_to_what_and_names_only_the_days_that_brought_something(levels):
    levels.run("hurt zaneta 8")
    assert digest_of(levels, "rest 2w care=zaneta:radzim check=11")["Żaneta"] == [
        "2 → 10 of 10 levels",
        "Day 1: Dressed (Radzim). Care fails (Radzim).",
        "Day 8: Up to 3 levels. Care succeeds (Radzim).",
        "Day 9: Up to 4 levels.",
        "Day 10: Full health.",
    ]


def test_the_players_hear_nothing_of_a_hidden_carer(grim):
    grim.run("hurt dobromir 9", "set jagna hidden=yes")
    assert "Jagna" not in " ".join(digest_of(grim, "rest 3d care=dobromir:jagna", aloud=True)["Dobromir"])


def test_failed_tries_are_told_once(grim):
    grim.run("hurt dobromir 23")
    change, told = digest_of(grim, "rest hour check=1 stabilise=100")["Dobromir"]
    assert [told.count(each) for each in ("to stabilise", "again and again", "nearer death")] == [1, 1, 1]
    assert told.endswith("−10 HP. Dobromir dies.")
    assert change == "−2 → dead"


def test_days_of_fruitless_care_are_told_once(grim):
    grim.run("hurt dobromir 12")
    told = digest_of(grim, "rest 4d care=dobromir:jagna check=1")["Dobromir"]
    assert sum("Jagna" in each for each in told) == 1


def test_waking_after_failed_first_aid_has_its_cause(levels):
    levels.run("hurt zaneta 10")
    told = digest_of(levels, "rest 10d check=1 death-save=20")["Żaneta"][1]
    assert "natural 20 on a death save. Żaneta wakes with 1 level." in told


def test_one_who_wakes_below_zero_is_said_to_be_disabled_until_one_hit_point(grim):
    grim.run("hurt dobromir 25")
    told = " ".join(digest_of(grim, "rest 1d check=1 stabilise=1")["Dobromir"])
    assert "Dobromir makes the roll to stabilise." in told
    assert "Dobromir wakes at −4 HP, and is disabled until 1 HP." in told


def test_a_row_follows_lasting_harm_and_tells_its_slow_mending_once(grim):
    grim.run("drain dobromir dex 5", "drain dobromir str 1 permanent")
    _health, *lasting, day = digest_of(grim, "rest 4d")["Dobromir"]
    assert lasting == ["Dex damage 5 → 0", "Str drain 1"]
    assert day.startswith("Day 4: Dex up to")


def test_a_bar_reckons_with_the_score_that_is_coming_back(grim):
    grim.run("hurt dobromir 5", "drain dobromir con 6")
    days = grim.show("dobromir")["days_to_full"]
    assert [each[0] for each in stage_texts(grim.view("dobromir"))] == [f"10→21 HP · {days} days"]
