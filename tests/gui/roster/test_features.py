"""Old copies of monsters in the window."""

from gm_screen.domain.structs import replace
from gm_screen.gui.actions import general


def test_the_gm_hears_of_old_copies_once_and_the_menu_updates_them(levels, drive):
    levels.run("add wolf")
    wolf = levels.view("wolf").creature
    bare = replace(wolf.sheet, features=(), attacks=(replace(wolf.sheet.attacks[0], features=()),))
    levels.perform(lambda work: work.update(replace(wolf, sheet=bare)))
    gm = drive(levels)
    general.tell_of_old_copies(gm.window.app)
    assert "Update from the bestiary" in gm.window.toast.text()
    gm.window.toast.hide()
    general.tell_of_old_copies(gm.window.app)
    assert gm.window.toast.isHidden()
    gm.choose("update")
    assert "Pack Tactics" in gm.text_of(gm.dialog)
    assert levels.view("wolf").creature == wolf
