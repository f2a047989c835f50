import pytest


@pytest.fixture
def fight(levels):
    """Ola, a cleric with a DC of 17, acts first, then a thug, an ogre and Radzim."""
    levels.create("Ola", side="party", classes="Cleric 17", wis=16, counters="Slot 1: 4/day")
    levels.run("add thug", "add ogre", "set thug defends_itself=no", "set ogre defends_itself=no")
    levels.run("fight ola=20 thug=15 ogre=10 radzim=1")
    return levels
