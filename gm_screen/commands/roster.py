"""Commands on the roster and the campaign's settings."""

from functools import partial

from gm_screen.commands.call import Call, Command, Reply
from gm_screen.domain.messages import Refusal, message
from gm_screen.domain.names import pick
from gm_screen.importers.native.roster_csv import column_titled
from gm_screen.services import lookups
from gm_screen.services.roster import creatures, editing, templates, updating
from gm_screen.services.working_copy import WorkingCopy
from gm_screen.srd.glossary import words
from gm_screen.text.i18n import N_, language


def _assignments(call: Call) -> list[tuple[str, str]]:
    """Take the `field=value` pairs. `hit dice=6d8` needs no quotes, since those words name a column."""
    found: list[tuple[str, str]] = []
    loose: list[str] = []
    for name, value in call.pairs():
        if value is None:
            loose.append(name)
            continue
        title = " ".join([*loose, name])
        if loose and column_titled(title) is None:
            break
        found.append((title, value))
        loose.clear()
    if loose:
        raise Refusal("stray-word" if found else "unknown-argument", text=loose[0], usage=call.usage)
    if not found:
        raise Refusal("usage", usage=call.usage)
    return found


def _add(call: Call) -> Reply:
    pattern = lookups.pattern_named(call.campaign, call.word())
    count, side = call.number_option("count"), call.option("side")
    side = "" if side is None else words("sides").read(side, "unknown-side")
    return call.perform(lambda work: creatures.add_copies(work, pattern, 1 if count is None else count, side))


def _remove(call: Call) -> Reply:
    who = call.creature()
    call.typed_rolls(*call.campaign.rules.turn_rolls)
    return call.perform(lambda work: creatures.remove(work, who.id), names_turn=True)


def _set(call: Call) -> Reply:
    who = call.creature()
    fields: dict[str, str] = {}
    for name, value in _assignments(call):
        field = editing.field_named(name, who, call.campaign.rules)
        if field in fields:
            raise Refusal("given-twice", text=name)
        fields[field] = value
    return call.perform(lambda work: creatures.edit(work, who.id, fields))


def _update(call: Call) -> Reply:
    campaign, source = call.campaign, call.option("from")
    if source is None and call.flag("all"):
        return call.perform(updating.update_all)
    pattern = None if source is None else lookups.pattern_named(campaign, source)
    named = [_creature_or_encounter(call)]
    while call.has_word():
        named.append(_creature_or_encounter(call))
    if pattern and any(isinstance(each, str) for each in named):
        raise Refusal("unknown-argument", text="from", usage=call.usage)

    def action(work: WorkingCopy) -> None:
        update = updating.Update(work)
        for each in dict.fromkeys(named):
            if isinstance(each, str):
                update.encounter(each)
            else:
                update.creature(each, pattern)

    return call.perform(action)


def _template(call: Call) -> Reply:
    campaign, who, wanted = call.campaign, call.creature(), call.option("animal")
    template = templates.named(campaign.rules, call.word())
    if wanted is not None and not template.animals:
        raise Refusal("unknown-argument", text="animal", usage=call.usage)
    animal = lookups.pattern_named(campaign, wanted or template.animals[0]) if template.animals else None
    return call.perform(lambda work: templates.apply(work, who.id, template, animal, language()))


def _creature_or_encounter(call: Call) -> int | str:
    state = call.campaign.state
    named: list[tuple[str, int | str]] = [(each.name, each.id) for each in state.creatures.values()]
    return pick(call.word(), [*named, *((name, name) for name in state.encounters)], "unknown-creature")


def _retire(call: Call, *, retired: bool = True) -> Reply:
    who = call.creature()
    return call.perform(lambda work: creatures.retire(work, who.id, retired=retired))


def _xp(call: Call) -> Reply:
    who, amount = call.creature(), call.number()
    return call.perform(lambda work: creatures.award_xp(work, who.id, amount))


def _supplies(call: Call) -> Reply:
    uses = call.number()
    return call.perform(lambda work: creatures.set_supplies(work, uses))


def _note(call: Call) -> Reply:
    about = call.option("on")
    who = None if about is None else call.named(about)
    line, call.tokens = " ".join(token.text for token in call.tokens), []
    if not line:
        raise Refusal("usage", usage=call.usage)

    def action(work: WorkingCopy) -> None:
        if who is None:
            creatures.write_notes(work, f"{work.notes}\n{line}".lstrip())
        else:
            creatures.edit(work, who.id, {"notes": f"{work.creatures[who.id].notes}\n{line}"}, "note")

    if who is None:
        call.remarks.append(message("noted"))
    return call.perform(action)


def _rule(call: Call) -> Reply:
    rulings = _assignments(call)

    def action(work: WorkingCopy) -> None:
        for name, value in rulings:
            creatures.set_ruling(work, name, value)

    return call.perform(action)


COMMANDS = (
    Command("add MONSTER [count=N] [side=party|foes]", N_("Copies a monster from the bestiary."), _add),
    Command("remove WHO", N_("Removes a creature from the campaign."), _remove),
    Command("set WHO COLUMN=VALUE...", N_("Corrects a column, a figure or the present state."), _set),
    Command(
        "update WHO... [from=MONSTER]",
        N_("Gives an old copy of a monster its features; “update all” finds every one."),
        _update,
    ),
    Command(
        "template WHO TEMPLATE [animal=MONSTER]",
        N_("Makes a creature a skeleton, zombie, vampire or lycanthrope."),
        _template,
    ),
    Command("retire WHO", N_("Keeps a creature on file, but out of play."), _retire),
    Command("recall WHO", N_("Brings a retired creature back."), partial(_retire, retired=False)),
    Command("xp WHO N", N_("Adds experience."), _xp),
    Command("note TEXT [on=WHO]", N_("Adds a line to the notes of the campaign or of a creature."), _note),
    Command("supplies N", N_("Sets the uses of medical supplies."), _supplies),
    Command("rule NAME=VALUE", N_("Switches a ruling."), _rule),
)
