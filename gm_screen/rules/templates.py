"""The templates that a rule set offers."""

from collections.abc import Mapping

from gm_screen.domain.creature import Sheet
from gm_screen.rules import Rules
from gm_screen.rules.actor import Actor
from gm_screen.rules.grim import templates
from gm_screen.rules.grim.actor import GrimActor
from gm_screen.srd.templates import Template, templates_35


def offered(rules: Rules) -> Mapping[str, Template]:
    return templates_35() if rules.has_templates else {}


def templated(creature: Actor, template: Template, animal: Actor | None) -> Sheet:
    """The sheet of a creature under one of the templates offered."""
    assert isinstance(creature, GrimActor)
    assert isinstance(animal, GrimActor | None)
    return templates.templated(creature, template, animal)
