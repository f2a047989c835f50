from graphlib import TopologicalSorter

import grimp
import pytest

from gm_screen.gui import lazy


@pytest.fixture(scope="module")
def graph():
    """Imports inside functions and under TYPE_CHECKING are in it too."""
    return grimp.build_graph("gm_screen", cache_dir=None)


def test_no_module_of_the_window_imports_itself_through_others(graph):
    modules = graph.find_descendants("gm_screen.gui")
    imports = {each: graph.find_modules_directly_imported_by(each) & modules for each in modules}
    assert set(TopologicalSorter(imports).static_order()) == modules


def test_the_lazy_modules_are_those_that_the_type_checker_sees(graph):
    assert set(lazy._MODULES.values()) == graph.find_modules_directly_imported_by(lazy.__name__)
