"""Gives a typed line's gear and figures to the warrior above, the stash or the treasury."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from warbands.rules.importers.draft import Draft, Piece, listed
from warbands.rules.importers.entry import LONGEST_PHRASE, is_plural
from warbands.rules.importers.figures import GROUP_SIZES, HIS, TOTALS, amount, label_of
from warbands.rules.importers.findings import Doubt, Finding, quoted
from warbands.rules.importers.layout import (
    LayoutReader,
    Phrases,
)
from warbands.rules.importers.lexicon import Lexicon
from warbands.rules.importers.phrases import Passage, Phrase


class Particulars(LayoutReader):
    def __init__(self, lexicon: Lexicon, passages: Sequence[Passage]) -> None:
        super().__init__(lexicon)
        # A campaign log gives the roster again after each game.
        self.drafts = [Draft()]
        self.where = ""
        self._unread: list[Phrase] = []
        totals = (p for passage in passages for p in passage.phrases if p.kind == "total")
        self._labels = Counter(label_of(total.text) for total in totals)

    @property
    def draft(self) -> Draft:
        return self.drafts[-1]

    def note(self, doubt: Doubt, text: str) -> None:
        self.draft.findings.append(Finding(doubt, text, self.where))

    def skip(self, text: str) -> None:
        self.note(Doubt.LEFT_OUT, f"{quoted(text, 200)} is not read.")

    def _read_list(self, phrases: Phrases, label: str) -> None:
        if not phrases:
            return
        shape, first = self._passage.shape, phrases[0]
        known = sum(not p.unknown and p.kind not in ("number", "price") for p in phrases)
        unknown = sum(p.size for p in phrases if p.unknown)
        nested = shape and shape not in self._warrior_shapes and not self._passage.heading
        listing = unknown <= (LONGEST_PHRASE - 1) * max(known, bool(nested or label) * len(phrases))
        # “Loot: a sword” is not the last warrior's.
        foreign = first.unknown and phrases[1:] and ":" in phrases[1].after
        # Nor is a sum that stands alone sure to be his price.
        foreign = foreign or (not label and all(p.kind in ("price", "number") for p in phrases))
        if self._is_anothers(phrases):
            self.entry, self._unread = None, [*self._unread, *phrases]
        elif not (listing and not foreign) and first.kind not in ("total", "stat"):
            self._unread += phrases
            if self._passage.heading:
                self.entry, self.under = None, ""
                self.section = "" if "#" in shape else self.section
        elif label == "stash" or not self.entry:
            self._read_treasury(phrases, stash=label == "stash")
        else:
            if any(p.held_in or p.unknown for p in phrases):
                self._gear_shapes.add(shape)
            self._attach(phrases, label, beside=False)

    def _attach(self, phrases: Phrases, label: str, *, beside: bool) -> None:
        assert self.entry
        entry, own = self.entry, list[Phrase]()
        for place, phrase in enumerate(phrases):
            written = label_of(phrase.text) if phrase.kind == "total" else ""
            his = written in HIS and (beside or self._labels[written] > 1 or entry.labelled)
            # He has one sum, so a second is the warband's.
            his = his and written not in entry.totals
            entry.totals.add(written)
            sized = written in GROUP_SIZES or (
                written in ("model", "size") and self._details_follow
            )
            his = his or (sized and not entry.line.count)
            his = his or (beside and TOTALS.get(written) not in ("gold", "shards"))
            if phrase.senses.get("label") == "remark":
                self._unread += phrases[place:]
                break
            # “8 gold and 2 shards” is no price.
            banked = phrase.kind == "price" and not own and has_shards(phrases[place + 1 :][:1])
            if (written and not his) or banked:
                self._read_treasury(phrases[place:], stash=False)
                break
            own.append(phrase)
        self._unread += entry.take(own, label, self._passage, beside=beside)

    def _counts_the_group(self, typed: Phrase) -> bool:
        """A builder prints “Zealots”, and under it “3x Zealot”."""
        entry = self.entry
        if not (entry and typed.count and self._is_under_its_group(typed)) or entry.line.count:
            return False
        entry.line.count, entry.totalled = str(typed.count), True
        return True

    def _lists_a_model(self, typed: Phrase, rest: Phrases) -> bool:
        """Or it prints “Zealots”, and under it a line for each. Those alike are one group."""
        entry, text = self.entry, self._passage.text
        if not (entry and entry.known and entry.known.kind == "henchman"):
            return False
        if typed.count or is_plural(typed.text) or not self._is_under_its_group(typed):
            return False
        if not self._passage.shape or (entry.line.count and not entry.listed):
            return False
        if line := entry.listed.get(text):
            line.count = str(int(line.count) + 1)
            return True
        if entry.listed:
            entry.line = replace(entry.line, equipment=entry.common)
            self.draft.add(entry.line)
        entry.common, entry.line.count, entry.listed[text] = entry.line.equipment, "1", entry.line
        self._attach(rest, "", beside=True)
        return True

    def _read_treasury(self, phrases: Phrases, *, stash: bool) -> None:
        totals = {TOTALS.get(label_of(p.text)) for p in phrases if p.kind == "total"}
        for phrase in phrases:
            if phrase.kind == "total":
                self._read_total(phrase)
            elif phrase.senses.get("label") in ("stash", "filler"):
                stash = stash or phrase.senses["label"] == "stash"
            elif phrase.kind == "price" and (stash or "shards" in totals) and not phrase.bracketed:
                self.draft.give("gold", amount(phrase.text), self.where)
            elif phrase.kind == "price" and totals and not totals & {"gold", "cost"}:
                self.draft.give("cost", amount(phrase.text), self.where)
            elif stash and phrase.kind == "words" and phrase.size <= LONGEST_PHRASE:
                piece = listed([Piece(phrase.text, phrase.count or 1)])
                self.draft.stash = ", ".join(filter(None, [self.draft.stash, piece]))
            elif phrase.kind != "letters":
                self._unread.append(phrase)

    def _read_total(self, phrase: Phrase) -> None:
        self.entry, self._interrupted = None, True
        label, figure = label_of(phrase.text), amount(phrase.text)
        if self.under == "stash" and TOTALS.get(label) not in ("gold", "shards"):
            self.under = ""
        counted = label == "total" and figure < 30 and phrase.text[-1].isdigit()
        self.draft.give("models" if counted else TOTALS.get(label, "cost"), figure, self.where)


def has_shards(phrases: Phrases) -> bool:
    """Beside the wyrdstone, a sum of gold is no price."""
    return any(TOTALS.get(label_of(p.text)) == "shards" for p in phrases if p.kind == "total")
