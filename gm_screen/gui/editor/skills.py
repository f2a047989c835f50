"""The tab Skills: training or a typed total for each, beside its working."""

from functools import partial

from gm_screen.domain import limits
from gm_screen.gui.editor.controls import NAME, NUMBER, Check, Control, Row, Section, Word, at, number
from gm_screen.rules.common import skills
from gm_screen.services.editor.draft import Draft, Ref
from gm_screen.srd.skills import has_ranks, skills_of
from gm_screen.text.i18n import _
from gm_screen.text.numbers import signed
from gm_screen.text.skills import in_order, skill_name, working

_PROFICIENT, _EXPERT = 1, 2
_BOX, _CHECK = NUMBER + 14, 104


def _train(ranks: Ref, level: int, is_on: bool) -> None:
    ranks.set_or_drop((level if is_on else level - 1) or None)


def _training(ranks: Ref, name: str) -> list[Control]:
    if has_ranks(ranks.draft.edition):
        return [number(ranks, _("{skill}, ranks").format(skill=name), placeholder="–", width=_BOX)]
    return [
        Check(
            at(ranks, level), text, (ranks.value or 0) >= level, partial(_train, ranks, level), width=_CHECK
        )
        for level, text in ((_PROFICIENT, _("proficient")), (_EXPERT, _("expertise")))
    ]


def _row(draft: Draft, skill: str) -> Row:
    actor, name, total = draft.view.actor, skill_name(skill), draft.sheet / "skills" / skill
    if skills_of(draft.edition)[skill].heals and "medicine" in draft.original.sheet.overrides:
        total = draft.sheet / "overrides" / "medicine"
    check = skills.check(actor, skill)
    box = number(total, _("{skill}, total").format(skill=name), low=-limits.BONUS, width=_BOX)
    box.placeholder = signed(check.bonus.total)
    controls: list[Control] = [
        Word(at(total, "name"), name, "strong" * skills.is_trained(actor, skill), width=NAME + 20),
        *_training(draft.sheet / "skill_ranks" / skill, name),
        box,
        Word(at(total, "working"), working(check)),
    ]
    return Row(total.path, None, controls)


def sections(draft: Draft) -> list[Section]:
    training = (_("Ranks"), _BOX) if has_ranks(draft.edition) else ("", 2 * _CHECK + 6)
    columns = ((_("Skill"), NAME + 20), training, (_("Total"), _BOX), (_("Working"), 0))
    headings: list[Control] = [
        Word(("skill-column", place), text, "small", width=width)
        for place, (text, width) in enumerate(columns)
    ]
    rows = [_row(draft, each) for each in in_order(skills_of(draft.edition))]
    return [Section("skills", "", [Row(("skill-columns",), None, headings), *rows])]
