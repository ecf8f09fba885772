"""A warrior's weapons and armour save, worked out for his card."""

from collections.abc import Sequence
from dataclasses import dataclass

from scenarios.rules.changes import Kind
from scenarios.rules.roster import Member, Roster
from warbands.rules import catalogue
from warbands.rules.entries import Item
from warbands.rules.entries.borne import Armour
from warbands.rules.traits import from_gear, items_of

NO_SAVE = 7
BEST_SAVE = 1
TWO_HANDED = "Two-Handed"


@dataclass(frozen=True, slots=True)
class Weapon:
    name: str
    count: int
    # As printed: '24"'. Empty for close combat.
    range: str
    # With his own Strength and his skills counted in: "4", or "D6+1" where his is rolled.
    strength: str
    # Each is a name in `catalogue.weapon_rules()`.
    rules: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Save:
    """Each figure is the D6 roll that saves, or None."""

    usual: int | None
    against_missiles: int | None
    # In a fight with a two-handed weapon, which leaves no hand for his shield.
    two_handed: int | None
    # What gives the figures.
    sources: tuple[str, ...]
    # Saves that nothing modifies, taken after armour.
    wards: tuple[tuple[str, int], ...]
    # His armour costs 1 Movement.
    slowed: bool

    def __str__(self) -> str:
        cases = {"against missiles": self.against_missiles, "two-handed": self.two_handed}
        others = [f"{_roll(save)} {case}" for case, save in cases.items() if save != self.usual]
        return _roll(self.usual) + (f" ({', '.join(others)})" if others else "")


def _roll(save: int | None) -> str:
    return f"{save}+" if save else "none"


def weapons(roster: Roster, member: Member) -> list[Weapon]:
    """Close combat first. A custom item has no figures, and is left out."""
    bonuses = [entry.weapons for entry in catalogue.borne(roster, member)]
    lifted = {rule for bonus in bonuses for rule in bonus.lifts}
    further, harder = sum(b.range for b in bonuses), sum(b.strength for b in bonuses)
    carried = items_of(member, roster).items()
    arms = [(item, member.count(Kind.ITEM, name)) for name, item in carried if item.is_weapon]
    return [
        Weapon(
            name=item.name,
            count=count,
            range=_range(item, further if item.shoots else 0),
            strength=_strength(
                member, item, from_gear(member, roster)["S"] + harder * (not item.shoots)
            ),
            rules=tuple(rule for rule in item.rules if rule not in lifted),
        )
        for item, count in sorted(arms, key=lambda arm: (arm[0].shoots, arm[0].name))
    ]


def _range(item: Item, further: int) -> str:
    return f'{item.range + further}"' if isinstance(item.range, int) else item.range or ""


def _strength(member: Member, item: Item, bonus: int) -> str:
    written = item.strength or "+0"
    if written[0] not in "+-":
        return written
    added = int(written) + bonus
    own = member.profile.get("S")
    if isinstance(own, int):
        return str(max(member.stat("S") + added, 1))
    added += member.count(Kind.STAT, "S")
    return f"{own or 'S'}{added:+}" if added else own or "S"


def armour_save(roster: Roster, member: Member) -> Save:
    """The best that he can do with what he has: one suit, one shield, and every other bonus."""
    carried = items_of(member, roster).values()
    mounted = any(item.category == "mount" for item in carried)
    parts = {entry.name: entry.armour for entry in catalogue.borne(roster, member) if entry.armour}
    if (known := catalogue.type_of(roster, member)) and (hide := known.armour):
        # Armour improves a hide, where it would replace another suit.
        natural = NO_SAVE - (hide.save or NO_SAVE) + hide.bonus
        parts[known.name] = hide.model_copy(update={"save": None, "bonus": natural})
    suits = [name for name, part in parts.items() if part.save]
    gear = {item.name for item in carried if item.category != "mount"}
    outfits = [_outfit(parts, suit, gear, mounted) for suit in (*suits, None)]
    worn = max(outfits, key=lambda outfit: _points(list(outfit.values()), mounted))
    pieces = list(worn.values())
    points, shielded = _points(pieces, mounted), any(part.shield for part in pieces)
    unshielded = _points([part for part in pieces if not part.shield], mounted)
    both_hands = any(TWO_HANDED in item.rules for item in carried)
    heavy = any(p.slows == "always" or (p.slows and shielded) for p in pieces)
    return Save(
        usual=_needed(points),
        against_missiles=_needed(points + sum(part.against_missiles for part in pieces)),
        two_handed=_needed(unshielded if both_hands else points),
        sources=tuple(n for n, p in worn.items() if _points([p], mounted) or p.against_missiles),
        wards=tuple((name, part.ward) for name, part in parts.items() if part.ward),
        slowed=heavy and not mounted and not any(part.tireless for part in parts.values()),
    )


def _outfit(
    parts: dict[str, Armour], suit: str | None, gear: set[str], mounted: bool
) -> dict[str, Armour]:
    shields = [name for name, part in parts.items() if part.shield]
    shield = max(shields, key=lambda name: _points([parts[name]], mounted), default=None)
    alone = suit is not None and parts[suit].alone
    return {
        name: part
        for name, part in parts.items()
        if name == suit
        or not (part.save or (part.shield and name != shield) or (alone and name in gear))
    }


def _points(pieces: Sequence[Armour], mounted: bool) -> int:
    """How much better than no save at all."""
    return sum(
        NO_SAVE
        - (piece.save or NO_SAVE)
        + (piece.mounted if mounted and piece.mounted else piece.bonus)
        for piece in pieces
    )


def _needed(points: int) -> int | None:
    return max(NO_SAVE - points, BEST_SAVE) if points > 0 else None
