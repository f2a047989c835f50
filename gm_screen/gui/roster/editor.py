"""The editor's dialog, under the name by which the window loads it."""

from gm_screen.gui.editor.dialog import EditorDialog, MonsterDialog

__all__ = ["EditorDialog", "MonsterDialog"]
