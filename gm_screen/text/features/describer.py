"""Words whole features and effects, and the steps that hold other steps."""

from dataclasses import dataclass, replace
from itertools import groupby

from gm_screen.domain.creature import ABILITIES
from gm_screen.domain.features.amounts import Scale
from gm_screen.domain.features.model import (
    AnyStep,
    ApplyStep,
    AttackStep,
    ChooseStep,
    ContestStep,
    DamageStep,
    Effect,
    Feature,
    HealStep,
    PoolStep,
    SaveStep,
    Steps,
    SucceedStep,
    Trigger,
    UseStep,
)
from gm_screen.rules import Rules
from gm_screen.services.creature_view import CreatureView
from gm_screen.srd.edition import Edition
from gm_screen.srd.spells import Spell
from gm_screen.text.features import frame
from gm_screen.text.features.figures import Figures
from gm_screen.text.features.modifiers import modifier_clauses
from gm_screen.text.features.phrases import (
    CONDITION,
    Phrase,
    all_of,
    fill,
    in_language,
    is_compound,
    joined,
    left_to_gm,
    phrase,
    sentences,
    toned,
)
from gm_screen.text.features.predicates import limit_clauses, provided, qualified
from gm_screen.text.features.steps import blow, dc_text, lasting, simple_step, ways_out
from gm_screen.text.i18n import N_, _
from gm_screen.text.render import Span
from gm_screen.text.terms import attack_name, dice_text, label, short_save_name, signed

_CONTESTS = {"grapple": N_("if it wins a grapple check"), "trip": N_("if it wins a trip check")}
_POOLS = {
    "hp": N_("{amount} notional HP of targets, the weakest first"),
    "hd": N_("{amount} HD of targets, the weakest first"),
    "turning": N_("a turning check, then {amount} HD of targets, the weakest first"),
}


def feature_name(feature: Feature, edition: Edition) -> str:
    return attack_name(feature.name, edition)


def describe(
    feature: Feature, view: CreatureView, *, spell: Spell | None = None, slot: int = 0
) -> list[Span]:
    """Word what a feature does for its owner, without its name. `slot` is the level of a spell's slot."""
    is_rider = any(feature in attack.features for attack in view.actor.sheet.attacks)
    return sentences(_Describer(_figures(view, spell, slot), feature).clauses(is_rider=is_rider))


def describe_effect(effect: Effect, rules: Rules) -> list[Span]:
    """Word what a condition does to its bearer."""
    return sentences(_effect_clauses(effect, Figures(rules), "") or [_("It changes no roll.")])


def _figures(view: CreatureView, spell: Spell | None, slot: int) -> Figures:
    actor = view.actor
    level = spell.level if spell else 0
    stats = view.rules.casting(actor, next(iter(view.rules.edition.spells.values())))
    figures = {each: actor.ability(each).value for each in ABILITIES} | {"mod": actor.casting_ability().value}
    scale = Scale(max(0, slot - level), stats.caster_level or actor.level, 0, figures)
    return Figures(view.rules, actor, scale, stats.dc.total, stats.attack.total, max(slot, level))


def _effect_clauses(effect: Effect, figures: Figures, origin: str) -> list[Phrase]:
    told = [all_of(toned(label(each, figures.edition), CONDITION) for each in effect.implies)]
    told += modifier_clauses(effect.modifiers, effect.flags, figures)
    for granted in effect.features:
        clauses = joined("; ", _Describer(figures, granted, is_granted=True).clauses())
        is_named = granted.name != origin and (granted.trigger is Trigger.USE or granted.optional)
        name = feature_name(granted, figures.edition)
        told.append(fill("{name} ({what})", name=name, what=clauses) if is_named else clauses)
    if gist := in_language(effect.gist).removesuffix("."):
        told.append(toned(gist, "muted") if any(told) else left_to_gm(gist))
    return [each for each in told if each]


def _then(lead: Phrase | str, text: Phrase) -> Phrase:
    return joined(": ", (lead, text))


@dataclass(frozen=True, slots=True)
class _Describer:
    figures: Figures
    feature: Feature
    is_granted: bool = False
    """A condition gives the feature, which is then worded as part of a longer sentence."""
    save_dc: str | None = None
    """The DC of the save that the steps stand under."""
    to: str = "target"
    """Whom the steps are understood to befall."""

    def clauses(self, *, is_rider: bool = False) -> list[Phrase]:
        feature, figures = self.feature, self.figures
        gist = in_language(feature.gist)
        gist = gist.removesuffix(".") if self.is_granted else gist
        body = self._steps(feature.steps, is_top=True)
        body = (
            [*modifier_clauses(feature.modifiers, (), figures), *body]
            if feature.optional
            else [*body, *modifier_clauses(feature.modifiers, (), figures)]
        )
        body += modifier_clauses((), feature.flags, figures)
        first, *rest = body or [left_to_gm(gist or " ".join(feature.source.split()))]
        # That only the hurt are healed goes without saying.
        heals = bool(feature.steps) and isinstance(feature.steps[0], HealStep)
        when = [each for each in feature.when if not (heals and each == "self-hurt")]
        told = [
            frame.activation(feature, figures, is_granted=self.is_granted),
            _then(frame.occasion(feature, figures, is_rider=is_rider), first),
            *rest,
            *limit_clauses(when, figures, incoming=frame.is_incoming(feature)),
            *frame.limits(feature, figures),
            toned(gist, "muted") if body else [],
        ]
        return [each for each in told if each]

    def _steps(self, steps: Steps, *, is_top: bool = False) -> list[Phrase]:
        def blow_of(numbered: tuple[int, AnyStep]) -> object:
            place, step = numbered
            return (step.when, step.to) if isinstance(step, DamageStep) else place

        told = []
        for _key, group in groupby(enumerate(steps), blow_of):
            together = [step for _place, step in group]
            step = together[0]
            damage = [each for each in together if isinstance(each, DamageStep)]
            inner = replace(self, to="self") if step.to == "self" else self
            text = blow(damage, self.figures) if damage else inner._step(step)
            if step.when:
                text = (provided if is_compound(text) else qualified)(text, step.when, self.figures)
            told.append(_then(self._party(step, is_top), text))
        return told

    def _party(self, step: AnyStep, is_top: bool) -> str:
        """Name whom a step befalls, where that is not who would be assumed."""
        if isinstance(step, SucceedStep | UseStep) or self.to == "self" or frame.is_for_itself(self.feature):
            return ""
        is_reply = frame.is_reply(self.feature)
        if step.to == "self":
            return "" if is_reply and is_top else _("on itself")
        return _("to the attacker") if is_reply and is_top and not isinstance(step, AttackStep) else ""

    def _branch(self, steps: Steps) -> Phrase:
        told = self._steps(steps)
        if any(map(is_compound, told[:-1])):
            return joined("; " + _("also") + " ", told)
        return all_of(told)

    def _step(self, step: AnyStep) -> Phrase:
        figures = self.figures
        match step:
            case SaveStep():
                return self._save(step)
            case AttackStep():
                return self._attack(step)
            case ApplyStep():
                return self._apply(step)
            case ContestStep():
                return _then(_(_CONTESTS[step.contest]), self._branch(step.on_success) or left_to_gm(""))
            case PoolStep():
                return _then(
                    fill(_(_POOLS[step.unit]), amount=figures.plain(step.amount)), self._branch(step.steps)
                )
            case ChooseStep():
                return self._choice(step)
            case UseStep() if step.feature == self.feature.name:
                return phrase(_("the first use comes at once"))
        return simple_step(step, figures)

    def _save(self, step: SaveStep) -> Phrase:
        figures = self.figures
        dc = figures.plain(step.dc) if step.dc else None if figures.dc is None else str(figures.dc)
        under = replace(self, save_dc=dc or "")
        save = f"{short_save_name(step.ability, figures.rules)} {dc_text(dc)}"
        save += (" " + _("(cover is no help)")) * step.ignores_cover
        failure, success = under._branch(step.on_failure), under._branch(step.on_success)
        is_damage = all(isinstance(each, DamageStep) for each in step.on_failure)
        is_nested = any(isinstance(each, SaveStep) for each in step.on_failure)
        if is_nested and (step.half or success or step.fails_by):
            failure = fill("[{steps}]", steps=failure)
        half = ""
        if failure and step.half and is_damage:
            told = [fill(_("{save}: {damage}, half on a save"), save=save, damage=failure)]
        else:
            told = [fill(_("{save} or {failure}"), save=save, failure=failure) if failure else phrase(save)]
            half = _("half damage") * step.half
        if step.fails_by:
            worse = under._branch(step.on_bad_failure)
            told.append(fill(_("failing by {n} or more, instead: {steps}"), n=step.fails_by, steps=worse))
        if half or success:
            outcome = all_of((half, success)) if success else fill(_("only {what}"), what=half)
            told.append(fill(_("on a save, {steps}"), steps=outcome))
        return joined("; ", (*told, _("safe for a day after a save") * step.safe_after))

    def _attack(self, step: AttackStep) -> Phrase:
        figures = self.figures
        if step.attack:
            attack = _("attacks with {name}").format(name=attack_name(step.attack, figures.edition))
        else:
            attack = _("ranged spell attack") if step.ranged else _("melee spell attack")
            attack += "" if figures.attack is None else f" {signed(figures.attack)}"
        if (count := figures.plain(step.count)) != "1":
            attack = f"{attack} ×{count}" if step.attack else f"{count} × {attack}"
        hit, miss = self._branch(step.on_hit), self._branch(step.on_miss)
        if step.attack and hit:
            told = [phrase(attack), fill(_("on a hit, {steps}"), steps=hit)]
        else:
            told = [_then(attack, hit)]
        return joined("; ", (*told, fill(_("on a miss, {steps}"), steps=miss) if miss else ""))

    def _apply(self, step: ApplyStep) -> Phrase:
        figures, effect = self.figures, step.effect
        names = [label(each, figures.edition) for each in step.also]
        duration, clauses = lasting(step, figures), []
        if isinstance(effect, str):
            names.insert(0, label(effect, figures.edition))
        else:
            clauses = _effect_clauses(effect, figures, self.feature.name)
            if (effect.name and effect.name != self.feature.name) or not clauses:
                names.insert(0, attack_name(effect.name or self.feature.name, figures.edition))
        text = all_of(toned(each, CONDITION) for each in names)
        ends = ways_out(step, figures, self.save_dc)
        if text:
            text = fill("{name} ({what})", name=text, what=joined("; ", clauses)) if clauses else text
            return joined("; ", (joined(", ", (text, duration)), *ends))
        if len(clauses) == 1 and not is_compound(clauses[0]):
            return joined("; ", (joined(", ", (clauses[0], duration)), *ends))
        lead = fill(_("an effect, {duration}"), duration=duration) if duration else _("a lasting effect")
        return joined("; ", (fill("{name} ({what})", name=lead, what=joined("; ", clauses)), *ends))

    def _choice(self, step: ChooseStep) -> Phrase:
        told, face = [], 1
        for option in step.options:
            last = face + option.weight - 1
            faces = (f"{face}–{last}" if last > face else f"{face}") * step.random
            name = joined(" ", (faces, [Span(in_language(option.name), strong=True)]))
            what = self._branch(option.steps)
            told.append(fill("{name} ({what})", name=name, what=what) if what else name)
            face = last + 1
        lead = _("by a {dice}").format(dice=dice_text(f"d{face - 1}")) if step.random else _("one of")
        return _then(lead, joined("; ", told))
