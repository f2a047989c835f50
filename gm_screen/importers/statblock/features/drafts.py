"""A feature while its sentences are still being read, since a later one can amend an earlier one."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from gm_screen.domain.features.model import (
    Ability,
    Activation,
    AfflictStep,
    AnyStep,
    ApplyStep,
    AttackStep,
    ChooseStep,
    DamageStep,
    Effect,
    Feature,
    Link,
    MoveStep,
    Option,
    RemindStep,
    SaveStep,
    Steps,
    Targets,
    Text,
    Trigger,
)
from gm_screen.domain.features.modifiers import Flag, Mode, Modifier, When
from gm_screen.domain.structs import replace as replace_fields
from gm_screen.importers.statblock.features.known_traits import condition_names

SEE_TEXT = ("Its text says more.", "Opis mówi więcej.")


class ConditionDraft(Struct, eq=False):
    name: str
    """The id of an edition's condition, or else a word such as `swallowed`, or nothing."""
    is_standard: bool = True
    when: When = ()
    fields: dict[str, Any] = field(default_factory=dict)
    """Those of its `ApplyStep`."""
    also: list[str] = field(default_factory=list)
    others: tuple[str, ...] = ()
    """The conditions that the owner may choose in its place."""
    modifiers: list[Modifier] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)
    features: list[Feature] = field(default_factory=list)
    tags: tuple[str, ...] = ()
    title: str = ""
    """What the text calls a curse or a disease."""
    course: dict[str, Any] = field(default_factory=dict)
    """The fields of its `AfflictStep`, if it is one."""
    form: str = ""
    gist: Text = ()
    is_timed: bool = False
    """The text has said how it ends."""
    second_save: "SaveDraft | None" = None
    """Made once, as the bearer's next turn ends, against something worse."""


class SaveDraft(Struct, eq=False):
    ability: Ability
    dc: int
    when: When = ()
    half: bool = False
    safe_after: bool = False
    fails_by: int = 0
    edges: dict[str, When] = field(default_factory=dict)
    """The tests for `advantage` and for `disadvantage`."""
    failure: "Branch" = field(default_factory=list)
    success: "Branch" = field(default_factory=list)
    bad_failure: "Branch" = field(default_factory=list)


Branch = list[AnyStep | ConditionDraft | SaveDraft]


class FeatureDraft(Struct):
    name: str
    trigger: Trigger
    fields: dict[str, Any] = field(default_factory=dict)
    """Those of its `Feature`."""
    when: list[str] = field(default_factory=list)
    steps: Branch = field(default_factory=list)
    modifiers: list[Modifier] = field(default_factory=list)
    gists: list[Text] = field(default_factory=list)
    reminders: list[Text] = field(default_factory=list)
    attack: str = ""
    """The attack that a trait goes with."""
    on_hit: Branch = field(default_factory=list)
    """What follows if the attack among its steps hits."""

    @property
    def has_mechanics(self) -> bool:
        return bool(self.steps or self.modifiers)

    @property
    def has_outcome(self) -> bool:
        """Whether it does more than move its owner, after which its targets are settled."""
        moves = [each for each in self.steps if isinstance(each, MoveStep) and each.to == "self"]
        return len(self.steps) > len(moves) or bool(self.modifiers)


class Owner(Struct, frozen=True):
    """What an entry may refer to."""

    pattern: re.Pattern[str]
    attacks: tuple[str, ...]
    actions: tuple[str, ...]
    skills: Mapping[str, int]
    speeds: Mapping[str, int]
    """By the first two letters of the mode, and walking under none."""
    find_spell: Callable[[str], str | None]
    cantrips: Mapping[str, Text]
    other_conditions: tuple[str, ...] = ()
    """Those of an edition other than 5e."""
    spell_slots: Mapping[str, int | None] = field(default_factory=dict)
    """The level at which it casts each spell that it knows, if not the spell's own."""


class Reading:
    """The drafts of one entry, and what the last clause left in force for the next."""

    def __init__(self, draft: FeatureDraft, owner: Owner) -> None:
        self.owner, self.draft, self.drafts = owner, draft, [draft]
        self.save: SaveDraft | None = None
        self.conditions: list[ConditionDraft] = []
        self.next_branch: Branch | None = draft.steps
        """Where the next sentence's steps go. None where that is not clear."""
        self.is_repeat = False
        """The save last spoken of is a repeated one."""
        self.unclaimed: dict[str, Any] | None = None
        """The duration of an outcome that was not understood."""
        self.added: Branch = []
        """The steps of this sentence. Those of the one before are `previous`."""
        self.is_save_unread = False
        """The text has a saving throw that no clause read."""
        self.unread_outcome = ""
        """The words for what a failed save brings, where they are the book's own."""
        self.names_condition = False
        """A standard condition is named after the entry's first save."""
        self.is_self = False
        """The subject is the owner."""
        self.begin_sentence()

    def begin_sentence(self) -> None:
        self.branch = self.next_branch
        self.was_self, self.is_self = self.is_self, False
        self.when: list[str] = []
        self.previous, self.added = self.added, []
        self.within: ConditionDraft | None = None
        """The condition that the sentence describes, as after "While poisoned in this way"."""
        self.duration: dict[str, Any] | None = None
        self.moment: tuple[Trigger, bool] | None = None
        """When its damage comes, and whether on the owner's turn."""

    def add(self, step: AnyStep | ConditionDraft | SaveDraft) -> bool:
        if self.branch is None:
            return False
        when = (*step.when, *self.when)
        if isinstance(step, ConditionDraft | SaveDraft):
            step.when = when
        else:
            step = replace(step, when=when)
        self.branch.append(step)
        self.added.append(step)
        if isinstance(step, ConditionDraft):
            self.conditions.append(step)
        return True

    def condition(self, name: str = "") -> ConditionDraft | None:
        """Finds the latest condition of this name, or with none the latest that lasts."""
        named = (each for each in reversed(self.conditions) if name in (each.name, *each.also))
        lasting = (each for each in reversed(self.conditions) if each.name != "prone")
        return next(named if name else lasting, None)

    def remind(self, text: Text = SEE_TEXT) -> None:
        if text not in self.draft.reminders:
            self.draft.reminders.append(text)

    def note(self, gist: Text) -> None:
        if gist not in self.draft.gists:
            self.draft.gists.append(gist)

    def start(self, trigger: Trigger, **fields: Any) -> None:
        """Gives the draft its trigger or, where it has mechanics already, begins another."""
        if self.draft.has_mechanics:
            self.draft = FeatureDraft(self.draft.name, trigger)
            self.drafts.append(self.draft)
            self.save, self.conditions, self.is_repeat = None, [], False
        self.draft.trigger = trigger
        self.draft.fields |= fields
        self.branch = self.next_branch = self.draft.steps

    def remind_at(self, trigger: Trigger, when: str, text: Text) -> None:
        """Adds a reminder that comes up at a moment of its own."""
        self.drafts.append(FeatureDraft(self.draft.name, trigger, when=[when], reminders=[text]))

    def harm_held(self, condition: ConditionDraft, trigger: Trigger, steps: list[DamageStep]) -> None:
        """Adds the owner's feature that harms, on its own turn, those whom it holds in this condition."""
        name = condition.name if condition.is_standard else _title(condition, self.draft.name)
        fields = {"targets": Targets.HELD}
        held = FeatureDraft(self.draft.name, trigger, fields, [f"target-has={name}"], [*steps])
        self.drafts.append(held)


Handler = Callable[[Reading, re.Match[str]], bool | None]
"""Acts on a clause. It returns False to decline it."""


class Clauses(list[tuple[re.Pattern[str], Handler]]):
    def __call__(self, *patterns: str) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            self.extend((re.compile(rf"(?:{each})(?![\w'])"), handler) for each in patterns)
            return handler

        return register


def built(draft: FeatureDraft) -> Feature:
    if not draft.has_mechanics:
        draft.when = draft.when if draft.reminders != [SEE_TEXT] else []
        draft.fields.pop("targets", None)
    steps, when = tuple(_steps(draft.steps, draft.name)), tuple(draft.when)
    if draft.fields.get("activation") is Activation.REACTION and draft.trigger is not Trigger.USE:
        draft.fields["optional"] = True
    if draft.on_hit:
        on_hit = tuple(_steps(draft.on_hit, draft.name))
        steps = tuple(
            replace(each, on_hit=on_hit) if isinstance(each, AttackStep) else each for each in steps
        )
    if steps and not draft.modifiers:
        shared = tuple(test for test in steps[0].when if all(test in each.when for each in steps))
        steps = tuple(replace(each, when=tuple(t for t in each.when if t not in shared)) for each in steps)
        when += shared
    if draft.has_mechanics or draft.reminders != [SEE_TEXT]:
        steps += tuple(RemindStep(text=each) for each in draft.reminders)
    if tag := _sole_condition(draft.steps):
        draft.fields["tags"] = (*draft.fields.get("tags", ()), tag)
    feature = Feature(
        name=draft.name,
        trigger=draft.trigger,
        when=tuple(dict.fromkeys(when)),
        steps=steps,
        modifiers=tuple(draft.modifiers),
        gist=tuple(" ".join(each) for each in zip(*draft.gists, strict=True)) if draft.has_mechanics else (),
        **draft.fields,
    )
    return replace(feature, activation=None) if feature.activation is Activation.ACTION else feature


def _sole_condition(branch: Branch) -> str:
    """Names the condition on which all else hangs, so that whoever is immune to it suffers nothing."""
    match branch:
        case [SaveDraft(success=[], bad_failure=[]) as save]:
            return _sole_condition(save.failure)
        case [ConditionDraft(is_standard=True, second_save=None, others=()) as only] if (
            only.modifiers or only.features
        ):
            return only.name
    return ""


def _title(condition: ConditionDraft, feature: str) -> str:
    return (
        (condition.title or condition.name).capitalize()
        if condition.name and not condition.is_standard
        else feature
    )


def _steps(branch: Branch, name: str) -> Iterator[AnyStep]:
    merged: list[ConditionDraft] = []
    for each in branch:
        if isinstance(each, SaveDraft):
            yield _choice(each, name) or _save(each, name)
        elif not isinstance(each, ConditionDraft):
            yield each
        elif each not in merged:
            # One repeated save ends all the conditions that the first one gave.
            together = [other for other in branch if _ends_with(other, each)] or [each]
            merged += (same := [other for other in together if isinstance(other, ConditionDraft)])
            yield _as_affliction(_apply(same, name), each)


def _as_affliction(step: ApplyStep, condition: ConditionDraft) -> ApplyStep | AfflictStep:
    """Makes an affliction of a disease or a curse that has no end of its own."""
    effect = step.effect
    is_endless = condition.fields.keys() <= {"link"} and step.link in (None, Link.NONE)
    if not (isinstance(effect, Effect) and is_endless and effect.tags in (("disease",), ("curse",))):
        return step
    does = replace(effect, name="", tags=())
    return AfflictStep(
        when=step.when,
        type="curse" if "curse" in effect.tags else "disease",
        name=effect.name * bool(condition.title),
        effect=None if does == Effect() else does,
        **condition.course,
    )


def _choice(save: SaveDraft, name: str) -> ChooseStep | None:
    """Makes an option of each condition that the owner may choose, since it chooses before the save."""
    chosen = next((each for each in save.failure if isinstance(each, ConditionDraft) and each.others), None)
    if not chosen:
        return None
    options = []
    for id_ in (chosen.name, *chosen.others):
        failure = [replace_fields(chosen, name=id_) if each is chosen else each for each in save.failure]
        step = _save(replace_fields(save, failure=failure), name)
        options.append(Option(name=condition_names(id_), steps=(step,)))
    return ChooseStep(options=tuple(options))


def _ends_with(other: object, condition: ConditionDraft) -> bool:
    return (
        isinstance(other, ConditionDraft)
        and "save_ends" in condition.fields
        and (other.fields, other.when) == (condition.fields, condition.when)
    )


def _save(save: SaveDraft, name: str) -> SaveStep:
    failure, success, bad = (
        tuple(_steps(each, name)) for each in (save.failure, save.success, save.bad_failure)
    )
    return SaveStep(
        when=save.when,
        ability=save.ability,
        dc=save.dc,
        half=save.half,
        on_failure=failure,
        on_success=success,
        fails_by=save.fails_by if bad else 0,
        on_bad_failure=bad,
        safe_after=save.safe_after,
        advantage=save.edges.get("advantage"),
        disadvantage=save.edges.get("disadvantage"),
    )


def _apply(conditions: list[ConditionDraft], name: str) -> ApplyStep:
    first = conditions[0]
    ids = [id_ for each in conditions for id_ in [each.name] * each.is_standard + each.also]
    ids = list(dict.fromkeys(ids))
    features = tuple(feature for each in conditions for feature in each.features)
    if first.second_save:
        steps: Steps = (_save(first.second_save, name),)
        features += (Feature(name=name, trigger=Trigger.ENDS, steps=steps),)
    effect = Effect(
        name=_title(first, "") if not first.is_standard else "",
        modifiers=tuple(modifier for each in conditions for modifier in each.modifiers),
        flags=tuple(dict.fromkeys(flag for each in conditions for flag in each.flags)),
        features=features,
        tags=first.tags,
        form=first.form,
        gist=first.gist,
        good=first.fields.get("to") == "self"
        and all(each.mode is not Mode.DISADVANTAGE for each in first.modifiers),
    )
    if first.is_standard and not (
        effect.modifiers or effect.flags or effect.features or effect.tags or effect.gist
    ):
        return ApplyStep(when=first.when, effect=ids[0], also=tuple(ids[1:]), **first.fields)
    fields = first.fields | {"link": Link.HOLD} if first.name == "grappled" else first.fields
    return ApplyStep(when=first.when, effect=replace(effect, implies=tuple(ids)), **fields)
