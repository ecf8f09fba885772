"""Adjusting a warband or a warrior by hand. Only the fields that were touched count."""

from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict

from campaign.objectives.rules.book import reached
from campaign.rosters.forms.rosters import (
    FLAGS,
    KINDS,
    LONGEST_NAME,
    LONGEST_REASON,
    MOST_XP,
    Characteristic,
    Words,
)
from scenarios.rules.battle import GAMES_TO_MISS
from scenarios.rules.changes import Kind
from scenarios.rules.describe import listed
from scenarios.rules.refusal import Stale
from scenarios.rules.roster import STATS, Member, Roster
from warbands.rules import catalogue, counters, marks
from warbands.rules.dealing.by_hand import Adjustment
from warbands.rules.dealing.market import HIGHEST_RATING
from warbands.rules.dealing.renaming import may_rename
from warbands.rules.dealing.shop import MOST_COPIES, MOST_MODELS
from warbands.rules.ruleset import MOST_GOLD

SALT = "adjusting"
SKILL_LIST = "list"
SLIP = "slip"
SIDES = ("good", "evil", "chaotic", "heretical")
LISTED = (Kind.ITEM, Kind.SKILL, Kind.SPELL, Kind.CONDITION)

# Each figure's label and bounds.
WARBAND_FIGURES = {
    "gold": ("Gold", -MOST_GOLD, MOST_GOLD),
    "shards": ("Shards", -MOST_COPIES, MOST_COPIES),
    "cp": ("Campaign points", 0, 9999),
    "typed_rating": ("Rating", 0, HIGHEST_RATING),
    counters.MAX_SIZE: ("Extra room for warriors", 0, 30),
    counters.RARE_BONUS: ("Bonus on rarity rolls", 0, 12),
}
WARRIOR_FIGURES = {
    "xp": ("Experience", 0, MOST_XP),
    "models": ("Models", 0, MOST_MODELS),
    GAMES_TO_MISS: ("Games to miss", 0, 30),
    counters.UPKEEP: ("Upkeep in gc (0 for his type’s)", 0, MOST_GOLD),
}
MARKED = (counters.MAX_SIZE, counters.RARE_BONUS, GAMES_TO_MISS, counters.UPKEEP)


def _held(holder: Roster | Member) -> dict[str, tuple[Kind, str]]:
    """By field name. A holding keeps its field's name whatever else comes and goes."""
    held = [(kind, name) for kind in LISTED for name in holder.held(kind)]
    held += [(Kind.MARK, n) for n in holder.held(Kind.MARK) if n.startswith(marks.SKILL_LIST)]
    return {f"held-{sha256(ascii(one).encode()).hexdigest()[:10]}": one for one in held}


def _tags(holder: Roster | Member) -> list[str]:
    return sorted(tag for tag in holder.held(Kind.TAG) if not tag.startswith("objective"))


def standing(holder: Roster | Member) -> dict[str, Any]:
    """Every field's value for the holder as it is."""
    values: dict[str, Any] = {"name": holder.name, "tags": _tags(holder)}
    for figure in WARRIOR_FIGURES if isinstance(holder, Member) else WARBAND_FIGURES:
        marked = figure in MARKED
        values[figure] = holder.count(Kind.MARK, figure) if marked else getattr(holder, figure)
    if isinstance(holder, Member):
        values |= {"type": holder.type, "kind": holder.kind}
        for stat in STATS:
            start = holder.profile.get(stat)
            values[stat] = holder.stat(stat) if isinstance(start, int) else start
    return values | {field: holder.count(*one) for field, one in _held(holder).items()}


def _several(written: str, within: catalogue.Within) -> list[str]:
    names = [written] if catalogue.item(written, within) else map(str.strip, written.split(","))
    return [name for name in names if name]


def _number(label: str, least: int, most: int) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most, required=False)


class AdjustForm(forms.Form):
    # What the page showed, so that a figure that has moved since is not overwritten unseen.
    shown = forms.CharField(widget=forms.HiddenInput)
    name = Words(label="Name")
    add_name = Words(
        LONGEST_REASON,
        label="Name of what is added",
        help_text="For several, put commas between them.",
        options="known",
        required=False,
    )
    add_count = _number("How many", 1, MOST_COPIES)
    reason = Words(LONGEST_REASON, label="Reason", required=False)

    def __init__(
        self,
        holder: Roster | Member,
        data: QueryDict | None,
        *,
        organiser: bool,
        typed: dict[str, Any] | None = None,
        within: catalogue.Within = None,
    ) -> None:
        self.holder, self.within = holder, within
        now = standing(holder)
        initial = {
            "shown": signing.dumps(now, salt=SALT),
            "add_kind": Kind.ITEM.value,
            "add_count": 1,
            **now,
            **(typed or {}),
        }
        super().__init__(data, initial=initial)
        self.figure_names = list(self._figure_names(organiser))
        bounds = WARBAND_FIGURES | WARRIOR_FIGURES
        self.fields |= {figure: _number(*bounds[figure]) for figure in self.figure_names}
        for field, (kind, name) in _held(holder).items():
            label = f"{name.removeprefix(marks.SKILL_LIST).title()} skills"
            self.fields[field] = _number(label if kind == Kind.MARK else name, 0, MOST_COPIES)
        self._offer_choices(organiser)
        for field, name in self._renamable.items():
            self.fields[field] = Words(label=f"New name for {name}", required=False)
        self.achievements = reached(holder) if isinstance(holder, Roster) and organiser else []
        if self.achievements:
            self.fields["cp_lost"] = forms.ChoiceField(
                label="If the CP go down, why?",
                choices={SLIP: "To mend a slip", "play": "A loss in play"},
                help_text="A slip takes back the achievements that it gave. A loss keeps them.",
                required=False,
                widget=forms.RadioSelect,
            )

    @property
    def _renamable(self) -> dict[str, str]:
        return {
            f"rename-{field}": name
            for field, (kind, name) in _held(self.holder).items()
            if kind == Kind.ITEM and may_rename(name, self.within)
        }

    def _figure_names(self, organiser: bool) -> Iterator[str]:
        if isinstance(self.holder, Member):
            paid = self.holder.kind == "hired" or self.holder.count(Kind.MARK, counters.UPKEEP)
            yield from (name for name in WARRIOR_FIGURES if paid or name != counters.UPKEEP)
            return
        yield from ["typed_rating"] if self.holder.paper else ["gold", "shards"]
        if organiser:
            yield "cp"
            yield from ["gold", "shards"] if self.holder.paper else MARKED[:2]

    def _offer_choices(self, organiser: bool) -> None:
        kinds = [(Kind.ITEM.value, "Item")]
        usual = FLAGS if isinstance(self.holder, Member) else {tag: tag.title() for tag in SIDES}
        if isinstance(self.holder, Member):
            kinds += [(Kind.SKILL.value, "Skill"), (Kind.SPELL.value, "Spell")]
            kinds += [(Kind.CONDITION.value, "Injury or mutation"), (SKILL_LIST, "Skill list")]
            self.fields["type"] = Words(label="Type", required=False)
            self.fields["kind"] = forms.ChoiceField(choices=KINDS, widget=forms.RadioSelect)
            self.fields |= {stat: Characteristic(label=stat, required=False) for stat in STATS}
        if organiser or isinstance(self.holder, Member):
            kinds.append((Kind.TAG.value, "Flag"))
            held = {tag: tag.replace("-", " ").capitalize() for tag in _tags(self.holder)}
            self.fields["tags"] = forms.MultipleChoiceField(
                label="Flags",
                choices=(usual | held | usual).items(),
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
        self.fields["add_kind"] = forms.ChoiceField(
            label="Add", choices=kinds, required=False, widget=forms.RadioSelect
        )

    @property
    def figures(self) -> list[forms.BoundField]:
        return [self[figure] for figure in self.figure_names]

    @property
    def holdings(self) -> list[forms.BoundField]:
        return [self[field] for field in _held(self.holder)]

    @property
    def profile(self) -> list[forms.BoundField]:
        return [self[stat] for stat in STATS if stat in self.fields]

    @property
    def new_names(self) -> list[forms.BoundField]:
        return [self[field] for field in self._renamable]

    def clean(self) -> None:
        cp = self.cleaned_data.get("cp")
        if cp is None or cp >= self.cleaned_data.get("shown", {}).get("cp", 0):
            return
        at_stake = [each.name for each in self.achievements if each.at > cp]
        if at_stake and not self.cleaned_data.get("cp_lost"):
            self.add_error("cp_lost", f"Say which. {cp} CP are too few for {listed(at_stake)}.")

    @property
    def slip(self) -> bool:
        return self.cleaned_data.get("cp_lost") == SLIP

    @property
    def renames(self) -> dict[str, str]:
        """Each item's new name, by its old one."""
        typed = {old: self.cleaned_data[field] for field, old in self._renamable.items()}
        return {old: new for old, new in typed.items() if new not in ("", old)}

    def clean_shown(self) -> dict[str, Any]:
        try:
            return dict(signing.loads(self.cleaned_data["shown"], salt=SALT))
        except signing.BadSignature as fault:
            raise forms.ValidationError("This form is out of date.") from fault

    def clean_tags(self) -> list[str]:
        return sorted(set(self.cleaned_data["tags"]))

    def clean_add_name(self) -> str:
        name: str = self.cleaned_data["add_name"]
        lists = catalogue.lore(self.within).skills
        for one in _several(name, self.within):
            if len(one) > LONGEST_NAME:
                raise forms.ValidationError(f"A name may have at most {LONGEST_NAME} letters.")
            if self.data.get("add_kind") == SKILL_LIST and one.title() not in lists:
                raise forms.ValidationError(f"The skill lists are {', '.join(lists)}.")
        return name

    @property
    def touched(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {
            field: data[field]
            for field, was in data["shown"].items()
            if data.get(field) not in (None, was)
        }

    @property
    def typed(self) -> dict[str, Any]:
        """What a fresh form keeps of this one."""
        own = ("add_kind", "add_name", "add_count", "reason", "cp_lost", *self._renamable)
        return self.touched | {field: self.cleaned_data.get(field) for field in own}

    def adjustment(self, holder: Roster | Member) -> Adjustment:
        """For the holder as it stands under the lock."""
        touched, now, held = self.touched, standing(holder), _held(self.holder)
        for field in touched:
            if now.get(field) != self.cleaned_data["shown"][field]:
                label = self[field].label
                raise Stale(f"{label} has changed since the page was loaded, to {now.get(field)}.")
        counts = {held[field]: touched.pop(field) for field in held if field in touched}
        counts |= {(Kind.MARK, mark): touched.pop(mark) for mark in MARKED if mark in touched}
        if (tags := touched.pop("tags", None)) is not None:
            counts |= {
                (Kind.TAG, tag): int(tag in tags) for tag in sorted({*tags} ^ {*now["tags"]})
            }
        stats = {stat: touched.pop(stat) for stat in STATS if stat in touched}
        return Adjustment(
            warrior=holder.number if isinstance(holder, Member) else None,
            reason=self.cleaned_data["reason"],
            particulars=touched,
            stats=stats,
            counts=counts | self._added(holder),
        )

    def _added(self, holder: Roster | Member) -> dict[tuple[Kind, str], int]:
        names = _several(self.cleaned_data["add_name"], self.within)
        kind, each = self.cleaned_data["add_kind"] or Kind.ITEM, self.cleaned_data["add_count"] or 1
        if kind == SKILL_LIST:
            return {(Kind.MARK, marks.SKILL_LIST + name.title()): 1 for name in names}
        if kind == Kind.TAG:
            return {(Kind.TAG, name.lower().replace(" ", "-")): 1 for name in names}
        added = Counter(
            (Kind(kind), catalogue.spelt(Kind(kind), name, self.within)) for name in names
        )
        return {one: holder.count(*one) + times * each for one, times in added.items()}
