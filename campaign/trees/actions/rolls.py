"""A tree battle's own dice. A `face` of None has the server roll."""

from campaign.core.writer import CampaignWriter
from campaign.models import Engagement
from campaign.trees.actions.armies import unfought
from campaign.trees.rules.rolls import ReserveTurn, game_length, reserve_turns
from scenarios.rules.changes import Change, Kind
from scenarios.rules.dice import D6
from scenarios.rules.procedure import Line
from scenarios.rules.questions import Roll
from scenarios.rules.refusal import Refusal, Stale


def turns_of(engagement: Engagement, side: str) -> list[ReserveTurn]:
    reserve = engagement.node.forces[side].reserve
    return reserve_turns(reserve, engagement.reserve_dice.get(side, ())) if reserve else []


def roll_length(writer: CampaignWriter, battle: int, face: int | None = None) -> None:
    engagement = unfought(writer, battle)
    if engagement.node.turns:
        raise Refusal(f"This battle always lasts {engagement.node.turns} turns.")
    if engagement.length_die:
        raise Stale(f"The length is already rolled: {game_length(engagement.length_die)} turns.")
    engagement.length_die = face = _die(writer, face)
    news = f"The game lasts {game_length(face)} turns"
    _tell(writer, engagement, next(iter(engagement.tree.sides)), "staff/game-length", news, face)


def roll_reserve(
    writer: CampaignWriter, battle: int, side: str, turn: int, face: int | None = None
) -> None:
    engagement = unfought(writer, battle)
    turns = turns_of(engagement, side)
    if not turns:
        raise Refusal("This army has no reserve in this battle.")
    if not turns[-1].due:
        raise Stale(f"The reserve arrives on turn {turns[-1].turn}; there is no more to roll.")
    if turns[-1].turn != turn:
        raise Stale(f"The reserve's next roll is for turn {turns[-1].turn}.")
    face = _die(writer, face)
    engagement.reserve_dice.setdefault(side, []).append(face)
    fate = "arrives" if turns_of(engagement, side)[turn - 1].arrives else "waits"
    news = f"Turn {turn}: the reserve of the {engagement.tree.side_name(side)} {fate}"
    _tell(writer, engagement, side, "staff/reserve", news, face)


def take_back_length(writer: CampaignWriter, battle: int) -> None:
    engagement = unfought(writer, battle)
    face, engagement.length_die = engagement.length_die, None
    if face is None:
        raise Stale("The length has not been rolled.")
    _taken_back(writer, engagement, "Game length", face)


def take_back_reserve(writer: CampaignWriter, battle: int, side: str, turn: int) -> None:
    engagement = unfought(writer, battle)
    faces = engagement.reserve_dice.get(side, [])
    if not faces or len(faces) != turn:
        raise Stale("Only the reserve's latest roll can be taken back.")
    _taken_back(writer, engagement, f"Reserve, turn {turn}", faces.pop())


def _die(writer: CampaignWriter, face: int | None) -> int:
    if face is None:
        return D6.roll(writer.rng)[0]
    if fault := Roll(key="", prompt="", dice=D6).fault([face]):
        raise Refusal(fault)
    return face


def _tell(
    writer: CampaignWriter, engagement: Engagement, side: str, rule: str, news: str, face: int
) -> None:
    engagement.save()
    warband, battle = engagement.players[side], engagement.battle
    note = Change(warband=warband, kind=Kind.NOTE, rule=rule, text=news, dice=(face,))
    writer.post(f"{battle}. {news}", [note], battle=battle.number, undoable=False)


def _taken_back(writer: CampaignWriter, engagement: Engagement, roll: str, face: int) -> None:
    engagement.save()
    battle = engagement.battle
    writer.log(f"{battle}: a roll is taken back", [Line(roll, (face,))], battle.number)
