"""The bestiary: sifting it, bringing its monsters into play, and the GM's own entries."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from gm_screen.domain.creature import Creature
from gm_screen.domain.messages import Refusal, message
from gm_screen.domain.names import key
from gm_screen.rules import Rules
from gm_screen.services.campaign import Campaign
from gm_screen.services.combat import fights
from gm_screen.services.creature_view import CreatureView
from gm_screen.services.roster import creatures
from gm_screen.services.roster.editing import edited
from gm_screen.services.working_copy import WorkingCopy
from gm_screen.srd import bestiary as reference
from gm_screen.srd.bestiary import challenge

CHALLENGES = ((0, 0.5), (1, 2), (3, 4), (5, 7), (8, 10), (11, 16), (17, None))
HIT_DICE = ((1, 2), (3, 6), (7, 13), (14, 20), (21, None))
_EASIER_BY, _HARDER_BY = 3, 2
Range = tuple[float, float | None]
"""Both ends count. None leaves it open."""


def listed(campaign: Campaign, language: str) -> list[Creature]:
    """In Polish, an entry of the GM's own replaces a built-in one by either of its names."""
    if language != "pl":
        return campaign.bestiary()
    own, edition = campaign.own_monsters(), campaign.rules.edition.name
    taken = {key(each.name) for each in own}
    pairs = zip(reference.built_in(edition), reference.built_in_polish(edition), strict=True)
    return [*own, *(polish for english, polish in pairs if not taken & {key(english.name), key(polish.name)})]


def other_names(rules: Rules) -> Mapping[str, str]:
    """Each built-in monster's name in the other language, by the key of either."""
    return reference.other_names(rules.edition.name)


def _within(value: float | None, band: Range | None) -> bool:
    return band is None or (value is not None and value >= band[0] and (band[1] is None or value <= band[1]))


def challenges_for(party: Sequence[CreatureView]) -> Range | None:
    """The challenges that suit a party: from those met in packs to one that is hard alone."""
    levels = [each.actor.level for each in party]
    if not levels:
        return None
    level = int(sum(levels) / len(levels) + 0.5)
    return max(0, level - _EASIER_BY), level + _HARDER_BY


class BestiaryFilter(Struct, frozen=True):
    """What is left empty lets everything through."""

    size: str = ""
    type: str = ""
    challenge: Range | None = None
    hit_dice: Range | None = None
    own: bool | None = None

    def passes(self, monster: CreatureView, *, own: bool) -> bool:
        sheet = monster.creature.sheet
        return (
            self.size in ("", sheet.size)
            and self.type in ("", sheet.type)
            and self.own in (None, own)
            and (self.challenge is None or _within(challenge(monster.creature), self.challenge))
            and _within(monster.actor.level, self.hit_dice)
        )


def add_to_play(work: WorkingCopy, monster: Creature, count: int) -> list[int]:
    """Into the fight, on one initiative, or on to the roster when there is no fight."""
    added = creatures.add_copies(work, monster, count)
    if work.fight is not None:
        fights.join(work, dict.fromkeys(added), together=True)
    return added


def save(work: WorkingCopy, monster: Creature, fields: Mapping[str, str], replaces: str = "") -> Creature:
    """`replaces` names the own entry that is being edited. One named as a built-in stands in its place."""
    work.begin("edit" if replaces else "create")
    changed = edited(monster, {"name": monster.name, **fields}, work.rules, work.roller.reminders)
    saved = Creature(changed.name, notes=changed.notes, sheet=changed.sheet)
    others = {key(each.name): each for each in work.own_monsters()}
    before = others.pop(key(replaces), None)
    if key(saved.name) in others:
        raise Refusal("monster-name-taken", who=saved.name).at(message("in-field", field="name"))
    if saved != before:
        if before is not None and key(before.name) != key(saved.name):
            work.gone_monsters.append(before.name)
        work.new_monsters.append(saved)
        work.roller.log("monster-saved", who=saved.name)
    return saved


def delete(work: WorkingCopy, name: str) -> None:
    """Its copies on the roster stay."""
    work.begin("remove")
    if all(key(each.name) != key(name) for each in work.own_monsters()):
        raise Refusal("monster-not-own", who=name)
    work.gone_monsters.append(name)
    work.roller.log("monster-deleted", who=name)
