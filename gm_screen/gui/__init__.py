"""The window. It shows what the services give it, and holds no rules and no SQL."""

# Before Qt: PySide reads the source of every module imported after it, which costs a tenth of the start.
import gm_screen.services.files.restore
import gm_screen.services.queries
import gm_screen.text.creatures  # noqa: F401
