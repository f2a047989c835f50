"""Why a fight cannot be forecast. A forecast writes nothing in the log, so it has no phrases."""

from gm_screen.text.catalogue import N_, NP_, Template

PHRASES: dict[str, Template] = {}
REFUSALS: dict[str, Template] = {
    "forecast-no-party": N_("A forecast needs someone of the party who is alive and present."),
    "forecast-no-foes": N_("A forecast needs at least one foe."),
    "forecast-too-many": NP_(
        "A forecast takes at most {most} creature.", "A forecast takes at most {most} creatures."
    ),
}
