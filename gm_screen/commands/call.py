"""One command being carried out: its arguments are taken one by one, and none may be left over."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any

from msgspec import Struct

from gm_screen.commands.preview import preview_text
from gm_screen.commands.tokens import Token
from gm_screen.domain import limits
from gm_screen.domain.calendar import Date
from gm_screen.domain.creature import Creature
from gm_screen.domain.messages import Message, Refusal
from gm_screen.domain.names import key, nearest, pick
from gm_screen.domain.numbers import whole_number
from gm_screen.domain.rolls import SWITCH_OF, Answer, TypedDice
from gm_screen.services import lookups, queries
from gm_screen.services.campaign import Campaign
from gm_screen.services.features import prompts
from gm_screen.services.working_copy import Action
from gm_screen.text.breakdowns import entry_text
from gm_screen.text.dates import date_title, full_date
from gm_screen.text.i18n import _
from gm_screen.text.render import say
from gm_screen.text.terms import attack_name

_AMERICAN = {"defense": "defence", "armor": "armour", "stabilize": "stabilise"}
_OF_FEATURES = (
    "save", "save-spend", "save-defence", "damage", "extra", "armour", "soak", "rounds", "regeneration",
    "boon", "miss", "resistance", "opposed", "resist", "check", "count", "option", "concentration",
    "concentration-spend", "concentration-defence", "drain", "pool", "decoy",
)  # fmt: skip


class Reply(Struct, frozen=True):
    text: str
    data: Any = None
    aside: str | None = None
    """For an action, what there is to say beside the log; None where the text is all there is."""


class Command(Struct, frozen=True):
    usage: str
    purpose: str
    run: Callable[["Call"], Reply]
    only_looks: bool = False

    @property
    def name(self) -> str:
        return self.usage.split()[0]


def _spelled(text: str) -> str:
    text = key(text)
    for american, british in _AMERICAN.items():
        text = text.replace(american, british)
    return text


class Call:
    def __init__(
        self, campaign: Campaign, random: Random, usage: str, tokens: list[Token], previewing: bool = False
    ) -> None:
        self.previewing = previewing
        self.campaign = campaign
        self.random = random
        self.usage = usage
        self.tokens = tokens
        self.remarks: list[Message] = []
        self._offered: list[str] = []
        self._typed: dict[tuple[str, int | None], Answer] = {}

    def has_word(self) -> bool:
        return any(token.equals_at is None for token in self.tokens)

    def word(self) -> str:
        token = next((token for token in self.tokens if token.equals_at is None), None)
        if token is None:
            raise Refusal("usage", usage=self.usage)
        self.tokens.remove(token)
        return token.text

    def named(self, name: str) -> Creature:
        return lookups.creature_named(self.campaign, name)

    def creature(self) -> Creature:
        return self.named(self.word())

    def creatures(self) -> list[int]:
        """Take all the words that are left, at least one, as creatures. Flags must be taken first."""
        named = [self.creature()]
        while self.has_word():
            named.append(self.creature())
            if named[-1] in named[:-1]:
                raise Refusal("given-twice", text=named[-1].name)
        return [each.id for each in named]

    def number(self) -> int:
        """Take the next word as a number. The service that gets it knows its true bounds."""
        return whole_number(self.word(), -limits.EXPERIENCE, limits.EXPERIENCE)

    def _take(self, name: str, *, pair: bool) -> Token | None:
        self._offered.append(name)
        alike = (each for each in self.tokens if (each.equals_at is not None) == pair)
        found = [each for each in alike if _spelled(each.name) == _spelled(name)]
        if len(found) > 1:
            raise Refusal("given-twice", text=name)
        if found:
            self.tokens.remove(found[0])
        return found[0] if found else None

    def flag(self, name: str) -> bool:
        return self._take(name, pair=False) is not None

    def switches(self, names: Iterable[str], suffix: str = "") -> dict[str, bool]:
        """Take the switches given as `FLAG` or as `no-FLAG`."""
        given = {}
        for name in names:
            on, off = self.flag(name + suffix), self.flag(f"no-{name}{suffix}")
            if on and off:
                raise Refusal("contradiction", text=name, piece=f"no-{name}")
            if on or off:
                given[name] = on
        return given

    def option(self, name: str) -> str | None:
        token = self._take(name, pair=True)
        return token.value if token else None

    def number_option(self, name: str) -> int | None:
        text = self.option(name)
        return None if text is None else whole_number(text, -limits.EXPERIENCE, limits.EXPERIENCE)

    def choice_option(self, name: str, choices: Iterable[str]) -> str:
        text, choices = self.option(name), list(choices)
        try:
            return "" if text is None else pick(text, ((each, each) for each in choices), "unknown-value")
        except Refusal:
            raise Refusal("unknown-option", text=text or "", choices=", ".join(choices)) from None

    def healer(self) -> Creature:
        if (name := self.option("by")) is None:
            raise Refusal("usage", usage=self.usage)
        return self.named(name)

    def group(self) -> str:
        name = self.option("group")
        groups = ((each, key(each)) for each in queries.groups(self.campaign))
        return "" if name is None else pick(name, groups, "unknown-group")

    def pairs(self) -> list[tuple[str, str | None]]:
        """Take all that is left, as names with their values. A pair may be quoted whole."""
        left, self.tokens = self.tokens, []
        split = (Token(each.text, each.text.index("=")) if each.is_quoted_pair else each for each in left)
        return [(each.name, None if each.equals_at is None else each.value) for each in split]

    def typed_rolls(self, *names: str) -> None:
        """Take `ROLL=N`, `ROLL-total=N`, and either as `ROLL:WHO=N` for one creature."""
        pairs = (token for token in self.tokens if token.equals_at is not None)
        addressed = {token.name.partition(":")[2] for token in pairs if ":" in token.name}
        for who in ("", *sorted(addressed)):
            suffix = f":{who}" if who else ""
            for name in names:
                die, total = self.number_option(name + suffix), self.number_option(f"{name}-total{suffix}")
                if (die, total) != (None, None):
                    self._typed[name, self.named(who).id if who else None] = Answer(die, total)

    def feature_switches(self) -> None:
        """Takes `FEATURE` for an optional triggered feature of anyone present, and `no-FEATURE` for any."""
        words = {_spelled(token.name) for token in self.tokens if token.equals_at is None}
        for name, is_optional in queries.feature_switches(self.campaign).items() if words else ():
            for on, flag in ((True, name), (False, f"no-{name}")):
                if (is_optional or not on) and _spelled(flag) in words and self.flag(flag):
                    self._typed[SWITCH_OF + name, None] = Answer(int(on))

    def feature_rolls(self) -> None:
        """Takes the typed rolls and the switches of whatever features the action may set off."""
        self.typed_rolls(*_OF_FEATURES)
        self.feature_switches()

    def finish(self) -> None:
        if self.tokens:
            stray = self.tokens[0]
            close = nearest(stray.name, self._offered)
            raise Refusal("unknown-argument", text=stray.text, usage=self.usage, nearest=close)

    def perform(
        self, action: Action, *, names_turn: bool = False, shows_order: bool = False, dated: bool = False
    ) -> Reply:
        self.finish()
        if self.previewing:
            return Reply(preview_text(self.campaign, action, self._typed))
        before = self.campaign.state
        report = self.campaign.perform(action, TypedDice(self.random, self._typed))
        aside = [say(each) for each in (*self.remarks, *report.reminders)]
        lines = [entry_text(entry, self.campaign.rules.edition) for entry in report.entries]
        state = self.campaign.state
        if dated:
            lines = [
                f"{date_title(Date(entry.day, state.calendar))}: {line}"
                for entry, line in zip(report.entries, lines, strict=True)
                if entry.events[0].code != "day-dawns"
            ]
            lines.append(full_date(state.today))
        if names_turn and state.fight and state.fight.active_id is not None:
            lines.append(_("Now acting: {who}.").format(who=state.creatures[state.fight.active_id].name))
            aside += _questions_of_reach(self.campaign)
        if shows_order:
            lines.append(", ".join(combatant.view.name for combatant in queries.order(self.campaign)))
        if not lines and self.campaign.state == before:
            aside.append(_("Nothing changes."))
        events = [{"code": event.code, **event.values} for entry in report.entries for event in entry.events]
        return Reply("\n".join([*lines, *aside]), {"events": events}, "\n".join(aside))


def _questions_of_reach(campaign: Campaign) -> list[str]:
    """Word the auras that wait for the GM's word, for which the window has its prompt."""
    asked = _("Is {who} in reach of {feature} ({owner})? Answer with the command “reach”.")
    names, edition = campaign.state.creatures, campaign.rules.edition
    return [
        asked.format(
            who=names[each.target_id].name,
            feature=attack_name(each.feature.name, edition),
            owner=names[each.owner_id].name,
        )
        for each in prompts.prompts(campaign)
        if each.kind is prompts.PromptKind.AURA and each.feature and each.target_id
    ]
