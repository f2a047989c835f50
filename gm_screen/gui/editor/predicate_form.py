"""A row for each test of a `when` list."""

from functools import cache, partial

from gm_screen.domain.features.predicates import Predicate, parse
from gm_screen.gui.editor import vocabulary
from gm_screen.gui.editor.controls import (
    NUMBER,
    Choice,
    Control,
    Entry,
    Item,
    Options,
    Row,
    Several,
    at,
    cross,
    open_several,
)
from gm_screen.rules import rule_set
from gm_screen.services.editor import predicates
from gm_screen.services.editor.draft import Ref
from gm_screen.text.editor.values import predicate_name
from gm_screen.text.i18n import _, language


def _value_controls(ref: Ref, test: Predicate) -> list[Control]:
    key, name, options = at(ref, "values"), _("Value"), vocabulary.of_test(test, ref.draft)

    def put(*values: str) -> None:
        predicates.change(ref, values=values)

    if test.operator == "=":
        listed = Several(key, name, options, test.values, lambda values: put(*values))
        is_open = not options or test.name == "has" or (test.name == "type" and test.subject)
        return open_several(ref.draft, listed) if is_open else [listed]
    bounds = [(_("at most"), "<="), (_("at least"), ">=")]
    bound = Choice(
        at(ref, "bound"),
        _("Limit"),
        bounds,
        test.operator,
        lambda sign: predicates.change(ref, operator=sign),
    )
    if options:
        return [bound, Choice(key, name, options, test.values[0], put)]
    return [
        bound,
        Entry(
            key,
            name,
            test.values[0],
            partial(predicates.set_limit, ref),
            width=NUMBER,
        ),
    ]


@cache
def _kinds(rule_set_id: str, _language: str) -> Options:
    rules = rule_set(rule_set_id)
    return [
        (predicate_name(each, rules), (each.subject, each.name))
        for each in predicates.every_test(rules.edition)
    ]


def row(ref: Ref, label: str, depth: int) -> Row:
    test, kinds = parse(ref.value), _kinds(ref.draft.rules.id, language())
    senses = [(_("only"), False), (_("except"), True)]
    controls: list[Control] = [
        Choice(
            at(ref, "negated"),
            _("Only or except"),
            senses,
            test.negated,
            lambda no: predicates.change(ref, negated=no),
        ),
        Choice(
            ref.path,
            _("Test"),
            kinds,
            (test.subject, test.name),
            lambda kind: predicates.change_kind(ref, *kind),
        ),
        *(_value_controls(ref, test) if test.operator else ()),
    ]
    return Row(ref.path, label, [*controls, cross(ref, _("Test"))], depth)


def items(tests: Ref) -> list[Item]:
    """List the tests that can be added, under what each is about."""

    def about(subject: str) -> list[Item]:
        return [
            Item(predicate_name(each, tests.draft.rules), partial(tests.append, predicates.text_of(each)))
            for each in predicates.every_test(tests.draft.edition)
            if each.subject == subject
        ]

    subjects = {"": _("By the attack or the roll"), "target": _("By the target"), "self": _("By the owner")}
    return [Item(text, then=partial(about, subject)) for subject, text in subjects.items()]
