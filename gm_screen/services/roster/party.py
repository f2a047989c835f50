"""Who the party view compares, and in which skills."""

from collections.abc import Sequence

from gm_screen.domain.conditions import SUMMONED
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import key
from gm_screen.rules.common import skills
from gm_screen.services import queries
from gm_screen.services.campaign import Campaign
from gm_screen.services.creature_view import CreatureView
from gm_screen.srd.skills import skills_of


def members(campaign: Campaign, group: str = "") -> list[CreatureView]:
    """The living of the party who are present, without what they have summoned."""
    here = (each for each in queries.party(campaign) if not (each.creature.away or each.actor.has(SUMMONED)))
    return [each for each in here if not group or key(each.creature.group) == key(group)]


def require_members(campaign: Campaign, group: str = "") -> list[CreatureView]:
    if not (found := members(campaign, group)):
        raise Refusal("no-party-members")
    return found


def usual_skills(campaign: Campaign, views: Sequence[CreatureView]) -> list[str]:
    """The skills in which any of them is trained."""
    known = skills_of(campaign.rules.edition)
    return [each for each in known if any(skills.is_trained(view.actor, each) for view in views)]
