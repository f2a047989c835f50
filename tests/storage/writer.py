"""The program that `test_kills` kills. Each action changes every creature, the supplies and the log."""

from contextlib import suppress
from random import Random

from gm_screen.domain.rolls import TypedDice
from gm_screen.domain.structs import replace
from gm_screen.services.campaign import Campaign
from gm_screen.services.files import auto_backup
from gm_screen.services.roster import creatures


def count_to(number):
    def action(table):
        creatures.set_supplies(table, number)
        for creature in list(table.creatures.values()):
            table.update(replace(creature, xp=number, notes=f"{number} " * 900))

    return action


def write_for_ever(path, line, seed):
    """Says what the count is about to be, and then that it is."""
    random, campaign = Random(seed), Campaign(path)
    auto_backup.INTERVAL = 0.05
    campaign.keep_backups(lambda refusal: line.send(("failed", refusal.code)))
    undoable = False
    with suppress(BrokenPipeError):
        while True:
            undoing = undoable and random.random() < 0.3
            number = campaign.state.supplies + (-1 if undoing else 1)
            line.send(("about to", number))
            campaign.step(undo=True) if undoing else campaign.perform(count_to(number), TypedDice(random))
            line.send(("done", number))
            undoable = not undoing
