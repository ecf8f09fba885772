"""Turns the lines of a draft into members of a warband."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import cast

from scenarios.rules.changes import Kind
from scenarios.rules.roster import STATS, Holdings, Member, WarriorKind
from warbands.rules import catalogue, counters, marks
from warbands.rules.entries import HiredSword, WarriorType
from warbands.rules.importers import glossary
from warbands.rules.importers.draft import LISTS, Line, Piece, kind_of, pieces, unquoted
from warbands.rules.importers.findings import Doubt, Finding, quoted
from warbands.rules.importers.glossary import Glossary
from warbands.rules.importers.words import key, tidy, whole_number
from warbands.rules.ruleset import MOST_GOLD

LONGEST_NAME = 60
MOST_MODELS = 30
MOST_XP = 999
MOST_OF_A_THING = 999
MOST_THINGS = 100
HIGHEST_STAT = 20

_DICE = re.compile(r"\d?D[36](?:[+-]\d{1,2})*", re.IGNORECASE)
_STAT_CHANGE = re.compile(rf"([+-]\d) ?({'|'.join(STATS)})", re.IGNORECASE)
Held = defaultdict[Kind, Counter[str]]


class Reader:
    """Reads the text of one line or of the warband, and keeps what it has to say about it."""

    def __init__(self, words: Glossary, where: str = "") -> None:
        self.words, self.where = words, where
        self.findings: list[Finding] = []
        self.held: Held = defaultdict(Counter)
        # By key, the rules of his type, which sheets list among his skills.
        self.innate: set[str] = set()

    def note(self, doubt: Doubt, text: str, minor: bool = False) -> None:
        self.findings.append(Finding(doubt, text, self.where, minor))

    def number(self, written: str, what: str, least: int, most: int) -> int | None:
        if written.strip() in ("", "-", "–", "—"):
            return None
        number = whole_number(written)
        if number is None or not least <= number <= most:
            bounds = f"a whole number from {least:,} to {most:,}"
            self.note(Doubt.WRONG, f"The {what} {quoted(written)} is not {bounds}.")
            return None
        return number

    def name(self, written: str) -> str:
        if len(written) > LONGEST_NAME:
            self.note(Doubt.WRONG, f"{quoted(written)} is longer than {LONGEST_NAME} characters.")
        return written[:LONGEST_NAME]

    def entries(self, text: str) -> list[Piece]:
        found = list(pieces(text))
        if len(found) > MOST_THINGS or any(piece.count > MOST_OF_A_THING for piece in found):
            limits = f"{MOST_THINGS} entries, and {MOST_OF_A_THING} of each"
            self.note(Doubt.WRONG, f"A list may have at most {limits}.")
            return []
        return found

    def _unpriced(self, found: re.Match[str]) -> str:
        """“Sword (10)” is one sword at its price. “Dagger (2)” may as well be two."""
        match = self.words.names[Kind.ITEM].spelt(found[1])
        item = match and catalogue.item(match.name, self.words.rules)
        return found[1] if item and str(item.price) == found[2] != "2" else found[0]

    def hold(self, text: str, expected: Kind) -> None:
        text = re.sub(r"(?:^|(?<=[,;]))([^,;()\"]{1,60})\((\d{1,3})\)", self._unpriced, text)
        for piece in self.entries(self.words.without_commas(text)):
            if piece.literal:
                self.held[expected][self.name(piece.name)] += piece.count
            elif change := _STAT_CHANGE.fullmatch(piece.name):
                stat = next(stat for stat in STATS if stat.lower() == change[2].lower())
                self.held[Kind.STAT][stat] += int(change[1]) * piece.count
            else:
                for part in self._separated(piece, expected):
                    self._hold_one(part, expected)

    def _separated(self, piece: Piece, expected: Kind) -> Iterator[Piece]:
        """“Sword and shield” is two things, and “Rope and Hook” one."""
        parts = re.split(r" (?:and|&|\+) | ?/ ?", piece.name)
        brace = re.fullmatch(r"(?:a )?(?:brace|pair) of (.+)", piece.name, re.IGNORECASE)
        if not (brace or parts[1:]) or self.words.find(piece.name, expected):
            yield piece
        elif brace:
            yield Piece(brace[1], 2 * piece.count)
        elif all(self.words.find(part, expected) for part in parts):
            yield from (replace(piece, name=part) for part in parts)
        else:
            yield piece

    def _hold_one(self, piece: Piece, expected: Kind) -> None:
        found = self.words.find(piece.name, expected)
        if not (found and found[1].sure) and key(piece.name) in self.innate:
            return
        if found is None and (flag := piece.name.lower()) in glossary.habits()["flags"]:
            self.held[Kind.TAG][flag] = 1
            return
        if found is None:
            self.held[expected][self.name(piece.name)] += piece.count
            if expected != Kind.CONDITION:
                self.note(Doubt.UNKNOWN, f"{quoted(piece.name)} is kept as a custom {expected}.")
            return
        kind, match = found
        self.held[kind][match.name] += piece.count
        if not match.sure:
            self.note(Doubt.GUESSED, f"{quoted(piece.name)} is read as {match.name}.", minor=True)

    @property
    def holdings(self) -> Holdings:
        counts = {kind.value: {k: n for k, n in c.items() if n} for kind, c in self.held.items()}
        return {kind: held for kind, held in counts.items() if held}


class MemberReader(Reader):
    def __init__(self, words: Glossary, band: str, line: Line) -> None:
        super().__init__(words, tidy(line.name or line.type)[:LONGEST_NAME])
        self.band, self.line = band, line

    def read(self) -> list[Member]:
        """Several members where a line gives several heroes. They have no numbers yet."""
        line = self.line
        type_name, known = self._type()
        models = self.number(line.count, "count", 0, MOST_MODELS)
        if models == 0:
            self.note(Doubt.LEFT_OUT, "The count is 0, so nobody joins.")
            return []
        kind = self._kind(known, models or 1)
        xp = self._xp(known)
        if models is None and kind == "henchman" and not line.count.strip():
            self.note(Doubt.GUESSED, "No count is given, so the group is one model.")
        self.innate = {key(rule.name) for rule in (known.rules if known else ())} - {"leader"}
        for field, expected in LISTS.items():
            self.hold(getattr(line, field), expected)
        if isinstance(known, HiredSword) and not line.equipment and not line.marks:
            self.held[Kind.ITEM].update(known.gear)
            self.held[Kind.SKILL] |= Counter(known.starting_skills)
            self.held[Kind.SPELL] |= Counter(known.knows)
        self._hold_flags(known)
        self._hold_marks(known, kind, xp)
        self._hold_upkeep(known, kind)
        base_rating = self.number(line.base_rating, "base rating", 0, 999)
        if base_rating is None and isinstance(known, HiredSword):
            base_rating = known.rating
        member = Member(
            number=0,
            name=self.name(tidy(line.name)) or type_name,
            type=type_name,
            kind=kind,
            models=models or 1,
            xp=xp,
            profile=self._profile(known.profile if known else {}),
            base_rating=base_rating,
            holdings=self.holdings,
        )
        return self._one_by_one(member)

    def _hold_upkeep(self, known: WarriorType | None, kind: WarriorKind) -> None:
        upkeep = self.number(self.line.upkeep, "upkeep", 0, MOST_GOLD)
        if upkeep is not None and upkeep != (known.traits.upkeep if known else 0):
            self.held[Kind.MARK][counters.UPKEEP] = upkeep
        elif upkeep is None and kind == "hired" and not (known or self.line.marks):
            self.note(Doubt.ASKED, "What is the upkeep? Left blank, it is 0.")

    def _one_by_one(self, member: Member) -> list[Member]:
        if member.kind == "henchman" or member.models == 1:
            return [member]
        self.note(
            Doubt.GUESSED,
            f"Only henchmen form groups, so these are {member.models} lines.",
            minor=True,
        )
        stem = member.name[: LONGEST_NAME - 3]
        return [replace(member, name=f"{stem} {n + 1}", models=1) for n in range(member.models)]

    def _type(self) -> tuple[str, WarriorType | None]:
        written, literal = unquoted(tidy(self.line.type))
        if literal:
            return self.name(written), None
        # A sheet with one column for both gives a nameless warrior by his type.
        found = self._known(written or self.line.name)
        if found is None:
            what = f"The type {quoted(written)} is kept" if written else "With no type, he is kept"
            self.note(Doubt.UNKNOWN, f"{what} as a custom warrior.")
            if not written and not self.where:
                self.note(Doubt.WRONG, "A warrior needs a name or a type.")
            return self.name(written), None
        known, sure = found
        if not sure:
            text = f"{quoted(written or self.line.name)} is read as {known.name}."
            self.note(Doubt.GUESSED, text, minor=known.kind != "hired")
        return known.name, known

    def _known(self, written: str) -> tuple[WarriorType, bool] | None:
        kind, rules = kind_of(self.line.kind), self.words.rules
        own = None if kind == "hired" else glossary.own_type(self.band, written, kind, rules)
        swords = glossary.hired_swords(rules)
        hired = swords.meant(written) if kind == "hired" else swords.spelt(written)
        sword = catalogue.hired_sword(hired.name, rules) if hired else None
        # Many a list has a Thief or a Witch of its own, so beyond the best known the kind decides.
        if sword and kind not in ("", sword.kind) and sword.grade != "1a" and not sword.persona:
            sword = None
        # Pit fighters are henchmen in their own warband, so a file may say that his are.
        namesake = glossary.foreign_type(written, rules) if sword and kind == "henchman" else None
        if namesake and namesake.kind == kind:
            sword = None
        if own and (own.sure or not (sword and hired and hired.sure) or own.name == sword.name):
            known = catalogue.warrior_type(self.band, own.name, rules)
            return (known, own.sure) if known else None
        if hired and sword:
            return sword, hired.sure
        known = None if kind == "hired" else glossary.foreign_type(written, rules)
        if known and (kind, known.kind) == ("henchman", "hero"):
            return None
        # Among so many lists a namesake is chance, but a troll is large whoever fields it.
        if known and catalogue.warband_type(self.band, rules) and "large" not in known.tags:
            return None
        if known:
            self.note(Doubt.GUESSED, f"{known.name} is taken from another warband's list.")
        return (known, True) if known else None

    def _kind(self, known: WarriorType | None, models: int) -> WarriorKind:
        written = cast(WarriorKind, kind_of(self.line.kind))
        usual = known.kind if known else "henchman" if models > 1 else "hero"
        if written and (usual != "hired" or written == "hired"):
            return written
        if self.line.kind.strip() or not known:
            given = f"{quoted(self.line.kind)} does not fit" if self.line.kind else "None is given"
            word = "hired sword" if usual == "hired" else usual
            self.note(Doubt.GUESSED, f"The kind is taken to be {word}. {given}.")
        return usual

    def _xp(self, known: WarriorType | None) -> int:
        xp = self.number(self.line.xp, "experience", 0, MOST_XP)
        usual = known.xp if known else 0
        if usual and not self.line.xp.strip("-–— "):
            self.note(
                Doubt.GUESSED, f"No experience is given, so it is the starting {usual}.", minor=True
            )
        return usual if xp is None else xp

    def _hold_flags(self, known: WarriorType | None) -> None:
        tags = dict.fromkeys(known.tags if known else (), 1)
        for piece in self.entries(self.line.flags):
            flag = piece.name if piece.literal else piece.name.lower()
            if flag.startswith("not "):
                tags.pop(flag[4:], None)
            else:
                tags[self.name(flag)] = piece.count
        self.held[Kind.TAG] |= Counter(tags)

    def _hold_marks(self, known: WarriorType | None, kind: WarriorKind, xp: int) -> None:
        """Our own exports carry marks. Anyone else's warrior has had the advances he is due."""
        held = self.held[Kind.MARK]
        for piece in self.entries(self.line.marks):
            held[piece.name[: 2 * LONGEST_NAME]] += piece.count
        if held:
            return
        held[marks.STARTING_XP] = xp
        if known is None:
            return
        self.held[Kind.SPELL] |= Counter(known.knows)
        if known.magic:
            learnt = len(set(self.held[Kind.SPELL]) - set(known.knows))
            held[counters.SPELLS_TO_LEARN] = max(known.spells - learnt, 0)
        band = catalogue.warband_type(self.band, self.words.rules)
        if band and kind == "hero" and known.kind == "henchman":
            # We can't know which two lists he picked when he was promoted.
            held.update({marks.SKILL_LIST + name for w in band.warriors for name in w.skills})

    def _profile(self, usual: Mapping[str, int | str]) -> dict[str, int | str]:
        """Where it differs from his type's, the difference is held as advances or injuries."""
        profile, figures = dict(usual), self.line.profile.replace(",", " ").split()
        if figures and len(figures) != len(STATS):
            self.note(Doubt.WRONG, f"A profile is nine figures: {' '.join(STATS)}.")
            return profile
        for stat, figure in zip(STATS, figures, strict=False):
            start = usual.get(stat)
            if isinstance(start, str) and re.fullmatch(rf"{re.escape(start)}([+-]\d\d?)?", figure):
                self.held[Kind.STAT][stat] = int(figure.removeprefix(start) or 0)
            elif _DICE.fullmatch(figure) and len(figure) < 12:
                profile[stat] = figure.upper()
            elif (today := self._figure(stat, figure)) is not None:
                profile[stat] = start if isinstance(start, int) else today
                self.held[Kind.STAT][stat] = today - int(profile[stat])
        return profile

    def _figure(self, stat: str, figure: str) -> int | None:
        if annotated := re.fullmatch(r"(\d\d?)(\(.*\)|\*|\"|''|”|/\d\d?)", figure):
            # Inches need no remark, nor do attacks with one weapon and with two.
            if annotated[2][0] not in "\"'”" and (stat, annotated[2][0]) != ("A", "/"):
                self.note(Doubt.GUESSED, f"{stat} {quoted(figure)} is read as {annotated[1]}.")
            figure = annotated[1]
        return self.number(figure, stat, -HIGHEST_STAT, HIGHEST_STAT)
