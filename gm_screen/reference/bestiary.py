"""The monsters that come with the program."""

from gm_screen.domain.creature import Creature


def built_in(edition_name: str) -> tuple[Creature, ...]:
    return ()
