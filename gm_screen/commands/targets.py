"""Reads what commands on several targets share: the ability of a roll, and each target's situation."""

from gm_screen.commands.call import Call
from gm_screen.domain.creature import ABILITIES
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import pick
from gm_screen.rules.requests import COVERS, TargetOptions
from gm_screen.services import lookups
from gm_screen.srd.glossary import words

_SAVE_NAMES = {"fortitude": "con", "reflex": "dex", "will": "wis"}


def ability_named(text: str) -> str:
    saves = ((name, _SAVE_NAMES[save]) for name, save in words("columns").spellings(_SAVE_NAMES))
    return pick(text, [*words("abilities").spellings(ABILITIES), *saves], "unknown-ability")


class TargetOptionsReader:
    """Flags and cover for all the targets, or as `evasion:WHO` and `cover:WHO=half` for one."""

    def __init__(self, call: Call, switches: tuple[str, ...]) -> None:
        self._call = call
        self._for_all = self._read("", switches)
        addressed = {token.name.partition(":")[2] for token in call.tokens if ":" in token.name}
        self._for_one = {who: self._read(f":{who}", switches) for who in sorted(addressed)}

    def _read(self, suffix: str, switches: tuple[str, ...]) -> TargetOptions:
        call = self._call
        return TargetOptions(
            call.choice_option(f"cover{suffix}", COVERS),
            call.switches(switches, suffix),
            call.number_option(f"bonus{suffix}") or 0,
        )

    def of(self, target_ids: list[int]) -> dict[int, TargetOptions]:
        target_options = dict.fromkeys(target_ids, self._for_all)
        for who, own in self._for_one.items():
            if own == TargetOptions():
                continue
            creature = lookups.creature_named(self._call.campaign, who)
            if creature.id not in target_options:
                raise Refusal("not-a-target", who=creature.name)
            usual = target_options[creature.id]
            target_options[creature.id] = TargetOptions(
                own.cover or usual.cover, {**usual.switches, **own.switches}, own.bonus or usual.bonus
            )
        return target_options
