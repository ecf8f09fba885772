"""When advances fall due, and the underdog's bonus."""

from bisect import bisect_right

from scenarios.rules.battle import Aftermath
from scenarios.rules.changes import Change, Kind, Outcome
from scenarios.rules.procedure import Line, Procedure
from scenarios.rules.roster import Member
from warbands.rules import marks
from warbands.rules.post_battle.charts import advance_chart
from warbands.rules.ruleset import Ruleset


def thresholds(member: Member) -> list[int]:
    """The experience at which each of his advances falls due, from when he joined."""
    if member.tagged("no-xp"):
        return []
    chart = advance_chart()
    pace = 2 if member.tagged("slow-advance") else 1
    joined_with = member.count(Kind.MARK, marks.STARTING_XP)
    track = chart.hero if member.kind == "hero" else chart.henchman
    return [xp * pace for xp in track if xp * pace > joined_with]


def advances_owed(member: Member) -> int:
    earned = bisect_right(thresholds(member), member.xp)
    return max(earned - member.count(Kind.MARK, marks.ADVANCES), 0)


def advances_ahead(member: Member) -> int:
    """Taken for experience that he no longer has. Each counts against his next."""
    earned = bisect_right(thresholds(member), member.xp)
    return max(member.count(Kind.MARK, marks.ADVANCES) - earned, 0)


def next_advance_at(member: Member) -> int | None:
    """The experience that he must reach, or None at the end of his track."""
    untaken = thresholds(member)[member.count(Kind.MARK, marks.ADVANCES) :]
    return next((xp for xp in untaken if xp > member.xp), None)


def underdog_bonus(rating: int, enemy_rating: int) -> int:
    return bisect_right(advance_chart().underdog, enemy_rating - rating)


def underdog(after: Aftermath, rules: Ruleset) -> Procedure[Outcome]:
    rating = after.side.rating
    strongest = max((enemy.rating for enemy in after.enemies), default=0)
    # A paper warband that never gave its rating has 0, which makes it no underdog.
    if not rating or not (bonus := underdog_bonus(rating, strongest)):
        return Outcome()
    reason = f"Underdog, rated {rating} against {strongest}"
    yield Line(f"{reason}: +{bonus} XP for each hero and group that survived.", echo=True)
    earners: list[int | None] = [m.number for m in after.fought if not m.tagged("no-xp")]
    if after.roster.paper:
        earners, reason = [None], f"{reason}: for each hero and group that survived"
    return Outcome(
        [
            Change(
                warband=after.roster.number,
                warrior=warrior,
                kind=Kind.XP,
                amount=bonus,
                rule="mordheim/underdog",
                text=reason,
            )
            for warrior in earners
        ]
    )
