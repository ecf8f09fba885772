"""Reading exploration dice: the shards, the location, and the best that can be made of them."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

MOST_KEPT = 6
# The lowest total that finds one shard, two shards, and so on.
_BANDS = (1, 6, 12, 18, 25, 31, 36)

Faces = tuple[int, ...]
Shift = tuple[int, int]


def shards_for(total: int) -> int:
    return bisect_right(_BANDS, total)


def location_of(faces: Sequence[int]) -> str:
    """The largest set, then the higher face, as the chart writes it: "444". Empty for none."""
    count, face = max(((count, face) for face, count in Counter(faces).items()), default=(0, 0))
    return str(face) * count if count > 1 else ""


@dataclass(frozen=True, slots=True)
class Find:
    kept: Faces
    # Each turns a die from one face to the next.
    shifts: tuple[Shift, ...] = ()

    @property
    def shards(self) -> int:
        return shards_for(sum(self.kept))

    @property
    def location(self) -> str:
        return location_of(self.kept)


def possible_finds(faces: Sequence[int], keep: int, shifts: int = 0) -> list[Find]:
    """For each location within reach, the way to it that finds most shards. The richest is first.

    Only the shards and the location count, so no other way of shifting and keeping is worth
    offering.
    """
    best: dict[str, Find] = {}
    rolled = tuple(sorted(faces))
    within_reach = set(combinations(rolled, keep))
    for _ in range(shifts):
        within_reach |= {turned for kept in within_reach for turned in _one_turn_from(kept)}
    for kept in sorted(within_reach):
        find = Find(kept, _fewest_turns(rolled, kept))
        best[find.location] = max(best.get(find.location, find), find, key=_thrift)
    return sorted(best.values(), key=_worth, reverse=True)


def _one_turn_from(kept: Faces) -> Iterator[Faces]:
    for at, face in enumerate(kept):
        for turned in {max(face - 1, 1), min(face + 1, 6)}:
            yield tuple(sorted((*kept[:at], turned, *kept[at + 1 :])))


def _thrift(find: Find) -> tuple[int, int, int]:
    return find.shards, -len(find.shifts), sum(find.kept)


def _worth(find: Find) -> tuple[int, int, str]:
    return find.shards, len(find.location), find.location


def _fewest_turns(faces: Faces, kept: Faces) -> tuple[Shift, ...]:
    """Both are sorted, and an order-keeping match between sorted dice is the shortest."""
    # After each rolled die: the cheapest way to have matched so many of the kept dice.
    cheapest: dict[int, tuple[Shift, ...]] = {0: ()}
    for face in faces:
        for matched, turns in list(cheapest.items()):
            if matched < len(kept):
                longer = (*turns, *_turns(face, kept[matched]))
                cheapest[matched + 1] = min(cheapest.get(matched + 1, longer), longer, key=len)
    return cheapest[len(kept)]


def _turns(face: int, wanted: int) -> Iterator[Shift]:
    step = 1 if wanted > face else -1
    return ((at, at + step) for at in range(face, wanted, step))
