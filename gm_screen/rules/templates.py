"""The templates that a rule set offers."""

from collections.abc import Mapping

from gm_screen.rules import Rules
from gm_screen.rules.grim.templates import templated
from gm_screen.srd.templates import Template, templates_35

__all__ = ["offered", "templated"]


def offered(rules: Rules) -> Mapping[str, Template]:
    return templates_35() if rules.has_templates else {}
