"""Fills in what a file is silent about from the warband that it will replace."""

from dataclasses import replace

from scenarios.rules.changes import Kind
from scenarios.rules.roster import Roster
from warbands.rules import counters
from warbands.rules.importers.draft import Draft, Line, Piece, listed
from warbands.rules.importers.findings import Doubt, Finding
from warbands.rules.importers.glossary import Glossary
from warbands.rules.importers.replacing import paired
from warbands.rules.importers.roster import RosterReading, unspent
from warbands.rules.importers.writing import details
from warbands.rules.ruleset import Ruleset


def filled_in(
    draft: Draft, reading: RosterReading, old: Roster, rules: Ruleset, *, fought: bool
) -> Draft:
    lines = _veterans(draft, reading, old, Glossary(rules))
    stash = (Piece(name, count, literal=True) for name, count in old.held(Kind.ITEM).items())
    # Our own export leaves the stash out only when it is empty.
    ours = any(line.marks for line in draft.lines) and draft.gold and draft.shards
    draft = replace(
        draft,
        name=draft.name or old.name,
        lines=lines,
        shards=draft.shards or str(old.shards),
        stash=draft.stash or ("" if ours else listed(stash)),
    )
    if draft.gold:
        return draft
    left = None if fought else unspent(reading.roster, rules)
    gold = old.gold if left is None else left
    basis = "" if left is None else ", which is what the starting gold leaves"
    said = Finding(Doubt.GUESSED, f"The file gives no gold; we put {gold}{basis}.")
    return replace(draft, gold=str(gold), findings=[*draft.findings, said])


def _veterans(draft: Draft, reading: RosterReading, old: Roster, words: Glossary) -> list[Line]:
    """A sheet with no skills or profiles on it doesn't take away those that were earned here."""
    if any(line.marks for line in draft.lines):  # Our own export leaves nothing out.
        return draft.lines
    former = {(now.name, now.type): was for was, now in paired(old, reading.roster) if was and now}
    lines = []
    for line, read in zip(draft.lines, reading.lines, strict=True):
        was = next((former.get((now.name, now.type)) for now in read.members), None)
        known = details(old, was, words).items() if was else ()
        unsaid = {k: text for k, text in known if not any(getattr(each, k) for each in draft.lines)}
        if was and not line.upkeep and (upkeep := was.count(Kind.MARK, counters.UPKEEP)):
            unsaid["upkeep"] = str(upkeep)
        lines.append(replace(line, **unsaid))
    return lines
