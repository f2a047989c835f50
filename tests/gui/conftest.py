import pytest

from tests.gui.driver import Driver


@pytest.fixture
def drive(qtbot):
    """`drive(game)` opens the window on a campaign; `drive(None)` on what it would open by itself."""
    drivers = []

    def start(game, page="combat", seed=1):
        drivers.append(Driver(game, seed))
        if game is not None:
            drivers[-1].choose(f"page-{page}")
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.close()
