"""The dice of a Warmaster battle that the campaign keeps: its length and its reserve."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.trees.rules.tree import Reserve


def game_length(face: int) -> int:
    return (6, 6, 7, 7, 8, 8)[face - 1]


@dataclass(frozen=True, slots=True)
class ReserveTurn:
    turn: int
    # None on the turn when it arrives unrolled.
    needs: int | None
    face: int | None = None

    @property
    def arrives(self) -> bool:
        return self.needs is None or (self.face or 0) >= self.needs

    @property
    def due(self) -> bool:
        return self.needs is not None and self.face is None


def reserve_turns(reserve: Reserve, faces: Sequence[int]) -> list[ReserveTurn]:
    """The turns rolled so far, ending on the arrival or on the roll that is due."""
    turns = []
    for index, needs in enumerate(reserve.arrives_on):
        turn = ReserveTurn(index + 1, needs, faces[index] if index < len(faces) else None)
        turns.append(turn)
        if turn.arrives or turn.due:
            return turns
    return [*turns, ReserveTurn(len(turns) + 1, None)]
