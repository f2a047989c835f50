"""Short ways to look at a fight, and to change it."""

from gm_screen.domain.structs import replace
from gm_screen.srd.validation import read_feature


def borne(game, who):
    return {each.id: each for each in game.view(who).actor.state.conditions}


def lost(game, who):
    return game.view(who).actor.state.damage


def codes(game, line):
    return [each["code"] for each in game.run(line).data["events"]]


def give(game, who, document):
    creature = game.view(who).creature
    features = (read_feature(document, "", game.campaign.rules.conditions),)
    sheet = replace(creature.sheet, features=features)
    game.perform(lambda work: work.update(replace(creature, sheet=sheet)))
