"""The parts of a scenario file."""

from typing import Literal, Self

from pydantic import Field, model_validator

from scenarios.rules.conditions import When
from scenarios.rules.effects import Effect, Effects
from scenarios.rules.reading import Data, Misplaced, Name, Prose, Sentence, Slug, Title

KILLS = "kills"
# Before a count's slug: the enemy's count in place of one's own.
ENEMY = "enemy:"
MOST_COUNTED = 50


class Rule(Data):
    name: Title
    text: Prose


class Ending(Data):
    """One way for the battle to end."""

    slug: Slug
    name: Title
    # "named": the report says who won. "role": whoever has `role`. "most": the highest of the
    # first count in `by`, with the next as tie-break; all equal is a draw.
    winner: Literal["named", "role", "most", "draw"] = "named"
    role: Name = ""
    by: tuple[Slug, ...] = Field((), max_length=4)


class Ask(Data):
    """A fact of the battle. All but "own" ones are on the report that both sides agree."""

    slug: Slug
    name: Title
    help: Sentence = ""
    kind: Literal["yes-no", "number", "each-side", "one-side", "own"] = "each-side"
    # For an "each-side" count that is `limited`, these bound what the sides have between them.
    least: int = Field(0, ge=0, le=MOST_COUNTED)
    most: int = Field(10, ge=1, le=MOST_COUNTED)
    # 1 preselects "yes", or the reporter's side.
    default: int = Field(0, ge=0, le=MOST_COUNTED)
    limited: bool = False
    # Those three figures are for two warbands, and grow in proportion with more.
    scales: bool = False
    # A "number" that the sides' counts can't add up to more than.
    pool: Name = ""
    # Asked only after these endings, or only once that "yes-no" is yes.
    endings: tuple[Slug, ...] = Field((), max_length=8)
    after: Name = ""
    # Asked only of this role; or, for "own", of the "winner".
    side: Name = ""
    # Whom each player then credits it to; whether they must still be in action; whether one
    # model can count only once.
    holders: Literal["", "heroes", "all"] = ""
    standing: bool = False
    once: bool = False

    @model_validator(mode="after")
    def _sensible(self) -> Self:
        if self.shared and self.least > self.most:
            raise Misplaced(("least",), f"This is above the most, {self.most}.")
        if not self.shared and not self.least <= self.default <= self.most:
            raise Misplaced(("default",), f"This must lie from {self.least} to {self.most}.")
        if self.holders and not self.by_side:
            raise Misplaced(("holders",), f"A “{self.kind}” fact belongs to no side's warriors.")
        if self.endings and self.after:
            raise Misplaced(("after",), "Ask it after certain endings or after a yes, not both.")
        if self.kind == "own" and self.default:
            raise Misplaced(("default",), "A side's own count starts at 0.")
        return self

    def among(self, warbands: int) -> Self:
        """With its figures for a battle of this many."""
        if not self.scales:
            return self
        figures = {"least": self.least, "most": self.most, "default": self.default}
        grown = {name: min(n * warbands // 2, MOST_COUNTED) for name, n in figures.items()}
        return self.model_copy(update=grown)

    @property
    def shared(self) -> bool:
        return self.kind == "each-side" and self.limited

    @property
    def by_side(self) -> bool:
        return self.kind not in ("yes-no", "number")


class Award(Data):
    """Experience, CP or loot. Its entries have the rule "scenario/slug"."""

    slug: Slug
    name: Title
    # Who gets it, for the page. Without this the page spells out `when` and `per`.
    text: Sentence = ""
    when: When = ()
    # Given once for each of this count, to whoever holds it; but no more often than `cap`.
    per: Name = ""
    cap: Name = ""
    effects: Effects = Field(min_length=1)

    @property
    def is_experience(self) -> bool:
        return all(effect.do == "xp" for effect in self.effects)


class PostBattle(Data):
    """What the scenario changes in the post-battle sequence."""

    exploration: bool = True
    better_of_two_injuries: bool = False
    # A way of going out of action that replaces the injury roll: "Buried".
    fate: Name = ""
    # Such a model dies on a D6 of this or less; at 0 it rolls nothing.
    dies_on: int = Field(0, ge=0, le=6)


ROUT = Ending(slug="rout", name="By rout")

Standard = Literal["survived", "winning-leader", "kills"]
STANDARD_AWARDS = {
    award.slug: award
    for award in (
        Award(slug="survived", name="Survived", effects=(Effect(do="xp", to="everyone"),)),
        Award(
            slug="winning-leader",
            name="Winning leader",
            when=("won",),
            effects=(Effect(do="xp", to="leader"),),
        ),
        Award(slug=KILLS, name="Enemies put out of action", per=KILLS, effects=(Effect(do="xp"),)),
    )
}
