"""What Qt's own Polish lacks, or words unlike the rest of the program."""

from gm_screen.text.i18n import N_, _

# Under the name of Qt's context, and exactly as Qt spells them.
_TEXTS = {
    "QFileDialog": (N_("&Look in:"), N_("Files of &type:"), N_("&Save"), N_("Save")),
    "QPlatformTheme": (N_("Save"),),
    "QAbstractFileIconProvider": (
        N_("Drive"),
        N_("Folder"),
        N_("File Folder"),
        N_("File"),
        N_("Shortcut"),
        N_("Unknown"),
    ),
    "QPrintDialog": (N_("All Pages"), N_("Odd Pages"), N_("Even Pages")),
    "QPrintSettingsOutput": (
        N_("Pages"),
        N_(
            "Specify pages or ranges separated by commas. Ranges are specified by two numbers separated by "
            "a hyphen. E.g: 3,5-7,9 prints pages 3, 5, 6, 7 and 9."
        ),
        N_("Page &Set:"),
        N_("Double Sided Printing"),
        N_("Off"),
        N_("Long side binding"),
        N_("Short side binding"),
    ),
    "QShortcut": (N_("Space"),),
}
# The other keys of a Polish keyboard bear their English names.
_KEYS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "Return": "Enter"}


def translations() -> dict[tuple[str, str], str]:
    worded = {(context, text): _(text) for context, texts in _TEXTS.items() for text in texts}
    return worded | {("QShortcut", key): shown for key, shown in _KEYS.items()}
