"""A stat block made into a creature."""

from gm_screen.domain.creature import ABILITIES, Creature
from gm_screen.domain.phrase import Phrase, Refusal, phrase
from gm_screen.importers import columns
from gm_screen.importers.blocks.model import StatBlock
from gm_screen.importers.findings import Found
from gm_screen.reference.edition import Edition


def to_found(block: StatBlock, edition: Edition) -> Found:
    """Raises a refusal placed `in-field`, or `other-edition` with no place."""
    if block.edition != edition.name:
        raise Refusal("other-edition", found=block.edition, played=edition.name)
    remarks: list[Phrase] = []
    creature = columns.with_column(Creature(""), "name", block.name, edition, remarks)
    for column in ("size", "hit_dice", *ABILITIES):
        try:
            creature = columns.with_column(creature, column, block.fields.get(column, ""), edition, remarks)
        except Refusal as refusal:
            raise refusal.at(phrase("in-field", field=column)) from None
    return Found(creature, tuple(remarks))
