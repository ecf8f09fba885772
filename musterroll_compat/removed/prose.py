"""The chronicle's sentences, as they were when a verdict was retold from its stored wording."""

import re
from dataclasses import dataclass

from campaign.chronicle.rules import prose
from campaign.chronicle.rules.prose import HAULS as HAULS
from campaign.chronicle.rules.prose import LOSSES as LOSSES
from campaign.chronicle.rules.prose import MEETINGS as MEETINGS
from campaign.chronicle.rules.prose import NUMBERS as NUMBERS
from campaign.chronicle.rules.prose import Chapter as Chapter
from campaign.chronicle.rules.prose import SideSummary as SideSummary
from campaign.chronicle.rules.prose import spelt as spelt

VERDICT = re.compile(r" (?:wins?|(share) the win)(?=:| by | on |\.$)")


def in_the_past(verdict: str) -> str:
    if verdict.startswith(("A draw.", "A draw:")):
        return f"It was a{verdict[1:]}"
    return VERDICT.sub(lambda verb: " shared the win" if verb[1] else " won", verdict, count=1)


@dataclass(frozen=True, kw_only=True)
class Fight(prose.Fight):
    @property
    def result(self) -> str:
        return in_the_past(self.outcome)
