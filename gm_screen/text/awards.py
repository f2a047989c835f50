"""Suggested experience in words."""

from gm_screen.rules.experience import Award
from gm_screen.text.i18n import _, ngettext
from gm_screen.text.numbers import number


def award_text(award: Award | None) -> str:
    if award is None:
        return ""
    told = [_("Worth {total} XP in 5e.").format(total=number(award.total))]
    if award.heroes:
        template = ngettext(
            "On this campaign's table that is about {each} XP for {n} character.",
            "On this campaign's table that is about {each} XP for each of {n} characters.",
            award.heroes,
        )
        told.append(template.format(each=number(award.each), n=award.heroes))
    if award.unrated:
        told.append(
            _("Not counted, for lack of a challenge: {names}.").format(names=", ".join(award.unrated))
        )
    return " ".join(told)
