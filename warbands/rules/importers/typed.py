"""Gathers a roster from lines of any layout: each thing goes to the warrior whom it follows."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, product

from warbands.rules.importers.draft import LISTS, Draft, Line
from warbands.rules.importers.entry import LARGEST_COUNT, Entry, unwrapped
from warbands.rules.importers.findings import Doubt, Finding, quoted
from warbands.rules.importers.layout import (
    LONGEST_TITLE,
    Phrases,
    clauses_of,
    is_a_plan,
    is_aside,
    is_band,
    is_chatter,
    is_detail,
    is_name,
    is_rank,
    only_says_so,
    without_type,
)
from warbands.rules.importers.lexicon import Lexicon
from warbands.rules.importers.particulars import Particulars, has_shards
from warbands.rules.importers.phrases import Passage, Phrase
from warbands.rules.importers.several import each_by_name, spoken_of


class Gatherer(Particulars):
    def __init__(self, lexicon: Lexicon, passages: Sequence[Passage]) -> None:
        super().__init__(lexicon, passages)
        self.title_rows: set[str] = set()
        # A name that stood alone, for the warrior on the next line.
        self._name = ""
        self._titled_above = False
        # “60 Captain”, “10 sword”.
        self._price_first = False
        # What to say if a heading that was taken for a name turns out not to be one.
        self._heading: Finding | None = None
        self._heading_above: Finding | None = None

    def open_section(self, kind: str) -> None:
        self.section, self.entry, self.under = kind, None, ""

    def add(self, line: Line) -> Entry:
        self.draft.add(line)
        self.entry, self.under, self._name = Entry(line, self.lexicon, self.draft), "", ""
        return self.entry

    def add_described(self, line: Line, passage: Passage) -> None:
        """A table's row whose type is more than a type: “Warriors (4)”, “Odo (Captain)”."""
        self._passage, self._unread, phrases = passage, [], passage.phrases
        place = self._type_among(phrases, labelled=True)
        if place is None or phrases[place].unknown:
            place = 0
        strange = phrases and phrases[place].unknown and any(p.unknown for p in phrases[1:])
        if not phrases or strange or (place and line.name):
            self.add(line)
            return
        typed = phrases[place]
        line.type, line.name = typed.text, line.name or passage.words(phrases[:place])
        line.count = line.count or str(typed.count or "")
        self._unread = self.add(line).take(phrases[place + 1 :], "", passage, beside=True)
        self._skip_unread()

    def take(self, passage: Passage) -> None:
        """A table's row that is only more about the warrior above."""
        self._passage, self._unread = passage, []
        self._attach(passage.phrases, "", beside=False)
        self._skip_unread()

    def read(self, passage: Passage, following: Passage | None = None) -> None:
        self._passage, self._unread = passage, []
        below = following.phrases[:2] if following else ()
        below = [p for p in below if p.senses.get("label") not in (*LISTS, "filler")][:1]
        self._details_follow = any(is_detail(p) or p.kind in ("stat", "letters") for p in below)
        for clause in clauses_of(passage.phrases):
            self._read_clause(clause, following)
        self._skip_unread()

    def _skip_unread(self) -> None:
        passage = self._passage
        unread = {id(phrase) for phrase in self._unread}
        runs = groupby(passage.phrases, lambda phrase: id(phrase) in unread)
        left = [passage.words(list(run)) for is_unread, run in runs if is_unread]
        if passage.phrases and len(unread) == len(passage.phrases):
            self._interrupted = True
            left = [passage.text.replace("~", "")]
        for text in left:
            self.skip(text)

    def _read_clause(self, phrases: Phrases, following: Passage | None) -> None:
        first, passage = phrases[0], self._passage
        label = first.senses.get("label", "")
        if phrases[1:] and not {":", "|", "~", "=", "-"} & set(phrases[1].after):
            label = ""
        if "#" in passage.shape or label in ("stash", "other"):
            self.under = ""
        if self._opens_a_tally(phrases, following):
            label, self.under = "", "other"
        if self._is_section(phrases):
            self.open_section(first.senses["kind"])
            return
        if self.under == "other" or any(p.senses.get("label") == "other" for p in phrases):
            self.entry, self._unread = None, [*self._unread, *phrases]
            self.under = "other" if label == "other" and not phrases[1:] else self.under
        elif label == "remark":
            self._unread += phrases
        elif label:
            self._read_labelled(label, phrases, following)
        elif not self._read_title(phrases, following):
            self._read_unlabelled(phrases, following)

    def _read_unlabelled(self, phrases: Phrases, following: Passage | None) -> None:
        phrases = self._with_short_type(phrases)
        lines = spoken_of(phrases, self._passage, self.draft.lines, self.lexicon)
        if is_a_plan(phrases):
            self.entry, self._unread = None, [*self._unread, *phrases]
        elif lines is not None:
            self._read_shared(phrases, lines)
        elif self._is_only_called_so(phrases, following):
            self._name_the_next(phrases)
        elif (place := self._type_among(phrases)) is not None:
            self._read_warriors(phrases, place)
        elif self._is_stranger(phrases):
            self._read_stranger(phrases)
        elif following and self._names_the_next(phrases, following):
            self._name_the_next(phrases)
        else:
            self._read_list(phrases, self.under)

    def _read_shared(self, phrases: Phrases, lines: Sequence[Line]) -> None:
        self.entry, self._unread = None, [*self._unread, *([] if lines else phrases)]
        said = Line()
        things = [phrase for phrase in phrases[1:] if phrase.held_in]
        self._unread += [phrase for phrase in phrases[1:] if not phrase.held_in]
        self._unread += Entry(said, self.lexicon, self.draft).take(
            things, "", self._passage, beside=False
        )
        for line, field in product(lines, LISTS):
            setattr(
                line, field, ", ".join(filter(None, [getattr(line, field), getattr(said, field)]))
            )

    def _read_labelled(self, label: str, phrases: Phrases, following: Passage | None) -> None:
        rest = phrases[1:]
        place = self._type_among(rest, labelled=True)
        opening = not self.draft.lines
        labels = [p.senses.get("label") for p in rest[:-1]]
        if "type" in labels:
            place = labels.index("type") + 1
        elif label == "name" and following and _gives_type(following):
            place = None
        if label == "band" or (label == "type" and opening and is_band(rest[:1])):
            self.draft.type = self._passage.words(rest) or self.draft.type
        elif label == "title" or (label == "name" and opening and rest[1:] and is_band(rest[-1:])):
            self._entitle(rest, labelled=True)
        elif label in ("name", "type") and place is not None:
            self._read_warriors(rest, place, labelled=True)
        elif label == "type" and rest:
            self._read_stranger(rest)
        elif label == "name" and rest:
            self._read_name(phrases, following)
        elif label in LISTS or label == "stash":
            self.entry = None if label == "stash" else self.entry
            self.under = "" if rest else label
            self._read_list(rest, label)
        elif label != "filler" or rest:
            self._read_list(rest if label == "filler" else phrases, "")

    def _read_name(self, phrases: Phrases, following: Passage | None) -> None:
        """“Name: …” is of the warrior below, the warrior above, or the warband."""
        rest = phrases[1:]
        if following and (_gives_type(following) or self._names_the_next(rest, following)):
            self._name, self._heading_above = self._passage.words(rest), None
        elif self.entry and not self.entry.line.name:
            self.entry.line.name = self._passage.words(rest)
        elif not (self.draft.lines or self.draft.name):
            self._entitle(rest, labelled=True)
        else:
            self._unread += phrases

    def _read_title(self, phrases: Phrases, following: Passage | None) -> bool:
        """What stands above the first warrior."""
        draft = self.draft
        if draft.lines or self.section or self.under:
            return False
        if any(p.kind == "xp" or "equipment" in p.senses for p in phrases[1:]):
            return False
        banded = any(is_band([p]) or is_band(p.parts) for p in phrases)
        typed = any("type" in p.senses and not is_band([p]) for p in phrases)
        if typed or (banded and draft.type and self._type_among(phrases) is not None):
            return False
        if banded and not draft.type and sum(p.size for p in phrases) <= 2 * LONGEST_TITLE:
            self._entitle(phrases)
            return True
        words = [p for p in phrases if p.kind != "total"]
        labelled = any(":" in p.after for p in words) or self._passage.text.endswith((":", "."))
        if draft.name or labelled or not is_name(words) or self._type_in_name(phrases):
            return False
        if self._interrupted and self._passage.shape != "#":
            return False
        self._entitle(phrases)
        self._titled_above = bool(following and self._names_the_next(phrases, following))
        return True

    def _entitle(self, phrases: Phrases, labelled: bool = False) -> None:
        draft, named = self.draft, False
        name: list[Phrase] = []
        self.title_rows.add(self.where)
        whole = next((p for p in reversed(phrases) if is_band([p])), None)
        for phrase in phrases:
            if phrase is whole:
                draft.type = phrase.text
            elif phrase.kind == "total":
                self._read_total(phrase)
            elif phrase.kind == "price" and has_shards(phrases):
                self._read_treasury([phrase], stash=True)
            elif phrase.senses.get("label") in ("title", "filler", "band", "type"):
                continue
            elif not labelled and is_aside(phrase, alone=not (name or whole)):
                self._unread.append(phrase)
            elif phrase.kind == "words" and not (
                named or draft.name or (whole and phrase.bracketed)
            ):
                name.append(phrase)
            else:
                self._unread.append(phrase)
            named = named or bool(name and name[-1] is not phrase)
            part = next((part for part in phrase.parts if is_band([part])), None)
            if part and not (whole or draft.type) and only_says_so(phrase, part):
                draft.type = part.text
                self._unread = [each for each in self._unread if each is not phrase]
                name = [each for each in name if each is not phrase]
        draft.name = unwrapped(self._passage.words(name)) or draft.name

    def _read_warriors(self, phrases: Phrases, place: int, labelled: bool = False) -> None:
        starts = [(0, place)]
        for at in range(place + 1, len(phrases)):
            phrase, before = phrases[at], phrases[at - 1]
            own = bool(phrase.count) and self.lexicon.owns(phrase.text)
            if "type" in phrase.senses and (own or not phrase.held_in):
                named = before.unknown and bool(set(phrase.after) & set("([")) and at - 1 > place
                # “… Henchmen: 3 Warriors” says nothing of the hero before it.
                named = named or ("kind" in before.senses and before.after[-1:] in (".", ";", ","))
                if named or "(" not in phrase.after:
                    starts.append((at - named, at))
        for (start, at), (end, _) in zip(starts, [*starts[1:], (len(phrases), 0)], strict=True):
            self._read_warrior(phrases[start:at], phrases[at], phrases[at + 1 : end], labelled)

    def _read_warrior(self, head: Phrases, typed: Phrase, rest: Phrases, labelled: bool) -> None:
        if not head and (several := each_by_name(typed, rest, self.lexicon)):
            self.note(Doubt.GUESSED, f"{quoted(typed.text)} are {len(several)}, by their names.")
            for name, one, *his in several:
                self._read_warrior([name], one, his, labelled)
            return
        names, others = self._name_in(head, typed)
        if not names and (serial := self._serial(typed, rest)):
            rest = rest[1:]
            if not rest and self.entry and self._is_under_its_group(typed):
                self.entry.line.count = str(serial)
                return
            if serial > 1:
                self.note(Doubt.GUESSED, f"“{typed.text} {serial}” is read as one model.")
        if not names and self._counts_the_group(typed):
            self._attach(rest, "", beside=True)
            return
        if not names and self._lists_a_model(typed, rest):
            return
        entry = self._enlist(self._line_of(names, typed, rest))
        entry.labelled, entry.price_first = labelled, self._price_first
        self._attach([*others, *rest], "", beside=True)
        entry.settle_kind(self.section)

    def _name_in(self, head: Phrases, typed: Phrase) -> tuple[Phrases, Phrases]:
        """Of what stands before his type, his name and the rest."""
        # “My lot are led by Odo, a captain”.
        led = max((n for n, p in enumerate([*head, typed]) if "by" in p.after), default=0)
        self._unread += [p for p in head[:led] if not is_band([p])]
        head = [p for p in head[led:] if p.senses.get("label") not in ("name", "type")]
        names = [p for p in head if p.kind in ("words", "ordinal") and not is_rank(p)]
        if is_chatter(self._passage.words(names)):
            self._unread += names
            return [], []
        others = [p for p in head if p not in names]
        if not (self.draft.lines or self.draft.type) and _is_heading_band(names):
            self.draft.type = names.pop().text
        return names, others

    def _line_of(self, names: Phrases, typed: Phrase, rest: Phrases) -> Line:
        line = Line(name=unwrapped(self._passage.words(names)) or self._name, type=typed.text)
        if typed.unknown and (part := self._type_in_name([typed, *rest])):
            line.type, line.name = part.text, line.name or without_type(typed.text, part.text)
        count = typed.count
        if names and names[0].count and not count:
            count, line.name = names[0].count, names[0].text
        known = self.lexicon.warrior(line.type)
        if known and (count or 0) > LARGEST_COUNT:
            self._price_first |= known.kind != "henchman"
            count = None if self._price_first else count
        line.count = str(count) if count is not None else ""
        return line

    def _enlist(self, line: Line) -> Entry:
        known = self.lexicon.warrior(line.type)
        if known and "leader" in known.tags:
            self._begin_again_if_led()
        if self._name and len(self.draft.lines) == 1 and self._titled_above:
            # Names stand above their types here, so what seemed a title was the first of them.
            self.draft.lines[0].name, self.draft.name = self.draft.name, ""
        self._titled_above &= not line.name
        alike = self._passage.shape in self._warrior_shapes - {""}
        if self._heading and self.entry and alike and not line.name:
            # It heads a list of warriors, so it is not the first one's name.
            self.entry.line.name = ""
            self.draft.findings.append(self._heading)
        self._heading = self._heading_above if self._name else None
        self._interrupted = False
        self._warrior_shapes.add(self._passage.shape)
        return self.add(line)

    def _begin_again_if_led(self) -> None:
        old = self.draft
        types = (self.lexicon.warrior(line.type) for line in old.lines)
        if self._interrupted and any(known and "leader" in known.tags for known in types):
            self.drafts.append(Draft(name=old.name, type=old.type))
            self.section = "" if self.section != "hero" else self.section

    def _read_stranger(self, phrases: Phrases) -> None:
        second = phrases[1] if phrases[1:] else None
        place = int(bool(second and second.unknown and set(second.after) & set("(-–—,~")))
        typed = replace(phrases[place], parts=())
        self._read_warrior(phrases[:place], typed, phrases[place + 1 :], labelled=False)

    def _name_the_next(self, phrases: Phrases) -> None:
        self._name = self._passage.words([p for p in phrases if not is_rank(p)])
        text = f"{quoted(self._name)} is not read."
        heads = self._passage.heading and "b" not in self._passage.shape
        self._heading_above = Finding(Doubt.LEFT_OUT, text, self.where) if heads else None
        self.entry = None


def _gives_type(passage: Passage) -> bool:
    """“Type: Champion”, but not “Type: Skaven”."""
    phrases = [phrase for phrase in passage.phrases if phrase.kind != "total"]
    labelled = phrases[1:] and phrases[0].senses.get("label") == "type"
    return bool(labelled) and ("type" in phrases[1].senses or not is_band(phrases))


def _is_heading_band(names: Phrases) -> bool:
    """“Reiklanders. Heroes: Captain” has no captain called Reiklanders."""
    return not names[1:] and is_band(names) and "type" not in names[0].senses
