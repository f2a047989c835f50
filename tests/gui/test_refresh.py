import pytest

from gm_screen.services.change import Topic
from gm_screen.services.roster import bestiary, creatures
from tests.support import Game


def write_notes(game):
    game.perform(lambda work: creatures.write_notes(work, "The bridge is out."))


def save_monster(game):
    game.perform(lambda work: bestiary.save(work, game.view("jagna").creature, {"name": "Hag"}))


def change_ruling(game):
    name, options = next(iter(game.campaign.rules.ruling_options.items()))
    game.perform(lambda work: creatures.set_ruling(work, name, options[1]))


def hurt(game):
    game.run("hurt jagna 1")


def calls_of(monkeypatch, target, method):
    calls, real = [], getattr(target, method)
    monkeypatch.setattr(target, method, lambda *args: calls.append(real(*args)))
    return calls


@pytest.fixture
def changes(grim):
    heard = []
    grim.campaign.on_change = heard.append
    return heard


def test_a_change_names_the_creatures_that_it_touched(grim, changes):
    hurt(grim)
    assert [(each.topics, each.creature_ids) for each in changes] == [
        (Topic.CREATURES | Topic.LOG, {grim.view("jagna").id})
    ]


@pytest.mark.parametrize(
    ("act", "topic"),
    [
        (write_notes, Topic.NOTES),
        (save_monster, Topic.BESTIARY),
        (change_ruling, Topic.RULES),
        (lambda game: game.run("fight"), Topic.FIGHT),
        (lambda game: game.run("rest 1d"), Topic.CALENDAR),
    ],
)
def test_a_change_and_its_undo_name_their_topic(grim, changes, act, topic):
    act(grim)
    assert changes[0].topics & ~(Topic.LOG | Topic.CREATURES) == topic
    grim.run("undo")
    assert topic in changes[1].topics


def test_an_action_after_another_programs_also_reports_what_that_one_wrote(grim):
    grim.reopen()
    heard = []
    grim.campaign.on_change = heard.append
    other = Game(grim.path)
    save_monster(other)
    other.close()
    write_notes(grim)
    assert Topic.BESTIARY | Topic.NOTES in heard[0].topics


@pytest.mark.parametrize(
    ("page", "unrelated", "related"),
    [
        ("bestiary", hurt, save_monster),
        ("tables", hurt, change_ruling),
        ("roster", write_notes, hurt),
        ("print", save_monster, hurt),
    ],
)
def test_a_page_is_refreshed_only_by_what_it_shows(grim, drive, monkeypatch, page, unrelated, related):
    refreshes = calls_of(monkeypatch, drive(grim, page).page, "refresh")
    unrelated(grim)
    assert not refreshes
    related(grim)
    assert len(refreshes) == 1


def test_saving_the_notes_leaves_the_journals_log_alone(grim, drive, monkeypatch):
    page = drive(grim, "journal").page
    refreshes = calls_of(monkeypatch, page.log, "refresh")
    write_notes(grim)
    assert (page.notes.toPlainText(), refreshes) == ("The bridge is out.", [])


def test_the_roster_repaints_only_the_changed_creatures_row(grim, drive):
    model, rows = drive(grim, "roster").page.table.rows, []
    model.dataChanged.connect(lambda first, last: rows.append((first.row(), last.row())))
    hurt(grim)
    assert rows == [(model.place_of(grim.view("jagna").id),) * 2]
