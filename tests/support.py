"""A campaign driven by text commands, as most tests want it."""

from pathlib import Path
from random import Random

import pytest

from gm_screen.commands import execute
from gm_screen.domain.messages import Refusal
from gm_screen.domain.rolls import TypedDice
from gm_screen.services import lookups
from gm_screen.services.campaign import Campaign
from gm_screen.services.files import importing
from gm_screen.services.roster import creatures
from gm_screen.text.render import explain

ROOT = Path(__file__).resolve().parent.parent


class Game:
    def __init__(self, path):
        self.path = path
        self.campaign = Campaign(path)
        self.random = Random(1)

    def close(self):
        self.campaign.close()

    def reopen(self):
        self.close()
        self.campaign = Campaign(self.path)

    def run(self, *lines):
        """The reply to the last line."""
        return [execute(self.campaign, line, self.random) for line in lines][-1]

    def refused(self, line):
        """The refusal, which must have wording and must have changed nothing."""
        before = self.campaign.state
        with pytest.raises(Refusal) as caught:
            self.run(line)
        self.campaign.refresh()
        assert self.campaign.state == before
        assert explain(caught.value)
        return caught.value

    def attempt(self, line):
        """Whether it changed anything. It may be refused."""
        before = self.campaign.state
        try:
            self.run(line)
        except Refusal as refusal:
            assert explain(refusal)  # noqa: PT017
        return self.campaign.state != before

    def events(self, line, code):
        return [each for each in self.run(line).data["events"] if each["code"] == code]

    def health(self, *names):
        return [self.show(name)["health"] for name in names]

    def steps(self, roll):
        """The rolls of this name in the latest entry of the log."""
        return [step for step in self.campaign.log(1)[0].steps if step.roll.name == roll]

    def show(self, who):
        return self.run(f'show "{who}"').data

    def status(self):
        return self.run("status").data

    def view(self, who):
        return self.campaign.view(lookups.creature_named(self.campaign, who).id)

    def perform(self, action):
        return self.campaign.perform(action, TypedDice(self.random))

    def create(self, name, **columns):
        fields = {"name": name, **{column: str(text) for column, text in columns.items()}}
        self.perform(lambda work: creatures.create(work, fields))

    def take_in(self, path, *, bestiary=False):
        imported = importing.read([path], self.campaign.rules)
        self.perform(lambda work: importing.take_in(work, imported, bestiary=bestiary))
        return imported
