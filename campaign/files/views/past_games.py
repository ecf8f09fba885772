"""The story so far: paste or upload, a preview with its questions, then one tap."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.utils import timezone
from django.utils.dateformat import format as dated

from campaign.core.format import Feature
from campaign.core.question_form import QuestionForm
from campaign.core.request import Access, CampaignRequest, page
from campaign.core.rules.versions import version_of
from campaign.core.submit import submit, version
from campaign.files.counted_once import Counted
from campaign.files.past_games import (
    Placement,
    already_here,
    import_past_games,
    points_of,
    rounds_in_the_way,
)
from campaign.files.rules.past_games.dates import Order
from campaign.files.rules.past_games.reading import PastGame, Story, as_text
from campaign.files.rules.past_games.tokens import KnownNames
from campaign.files.views.imports import read_source
from campaign.models import Battle
from campaign.models.seats import MOST_SEATS
from campaign.people.actions.seats import seated_in
from campaign.people.rules.names import anyone_meant
from campaign.rounds.actions.inputs import scenarios_of
from scenarios.rules.questions import Option, Pick
from scenarios.rules.refusal import Refusal
from warbands.models import Act
from warbands.rules import catalogue
from warbands.rules.importers.findings import Doubt, Finding, quoted
from warbands.rules.importers.words import Names, key

NEW = "new"
# With more players than this, a stranger's question offers only the likely one.
MOST_OFFERED = 12


@dataclass(frozen=True, slots=True)
class Placed:
    """A line of the standings that the games would leave."""

    player: str
    warband: str
    played: int
    won: int
    cp: int
    # What the games add up to, where a league table's figure stands in its place.
    by_games: int | None


class GamesPreview:
    def __init__(self, request: CampaignRequest, text: str, sent: QueryDict | None) -> None:
        self.request, self.text, self.sent = request, text, sent or QueryDict()
        self.seats = {seat.player: seat.warband for seat in request.seats.values()}
        known = KnownNames(
            {player: (warband.name, warband.type) for player, warband in self.seats.items()},
            (scenario.name for scenario in scenarios_of(request).values()),
            (
                name
                for band in catalogue.warband_types(request.rules)
                for name in (band.name, *band.also)
            ),
        )
        self.story, self.counted = Story(text, known), Counted(request)
        self.questions: list[Pick] = []
        strangers = [name for name in self.story.names if name not in self.seats]
        if len(strangers) > MOST_SEATS:
            raise Refusal(f"That names more than {MOST_SEATS} players.")
        who = {name: self._who_is(name, strangers[:at]) for at, name in enumerate(strangers)}
        order: Order = "month" if self._date_order() == "month" else "day"
        games, self.findings = self.story.games(timezone.localdate(), order, who)
        if stored := already_here(request, games):
            told = f"{len(stored)} of these games {'are' if stored[1:] else 'is'} here already."
            self.findings.append(Finding(Doubt.LEFT_OUT, told))
        self.games = [game for game in games if game not in stored]
        self.findings.sort(key=lambda finding: list(Doubt).index(finding.doubt))
        self.placement = Placement(on_top=self._on_top(), earlier=self._earlier())

    def _ask(self, key: str, prompt: str, options: Sequence[Option], default: str | None) -> str:
        chosen = self.sent.get(key)
        answer = chosen if chosen in [option.value for option in options] else default
        self.questions.append(Pick(key=key, prompt=prompt, options=options, default=answer))
        return answer or ""

    def _who_is(self, name: str, other_strangers: Sequence[str]) -> str:
        meant = anyone_meant(name, seated_in(self.request))
        alike = Names(other_strangers).meant(name)
        likely = meant.seated.player if meant else alike.name if alike else None
        others = list(self.seats) if len(self.seats) <= MOST_OFFERED else []
        if not (offered := list(dict.fromkeys(filter(None, (likely, *others))))):
            return name
        options = [Option(NEW, "A new player"), *(Option(f"is {p}", p) for p in offered)]
        # Whom a near miss means is for the organiser to say.
        default = f"is {likely}" if meant and meant.sure else None if likely else NEW
        answer = self._ask(f"who-{key(name)}", f"Who is {quoted(name)}?", options, default)
        return name if answer == NEW else answer.removeprefix("is ") or likely or name

    def _date_order(self) -> str:
        if (typed := self.story.two_ways) is None:
            return ""
        today = timezone.localdate()
        days = {"day": typed.read("day", today), "month": typed.read("month", today)}
        options = [Option(order, dated(day, "j F Y")) for order, day in days.items() if day]
        return self._ask("order", f"Which day is {quoted(typed.text)}?", options, None)

    def _on_top(self) -> bool:
        players = {player for game in self.games for player in game.players}
        if not any(
            self.seats[p].number in self.counted.within_table for p in players & {*self.seats}
        ):
            return False
        options = [Option("counted", "Yes, so CP stay"), Option("on-top", "No, add their CP")]
        prompt = "Has the league table counted these games?"
        return self._ask("table", prompt, options, "counted") == "on-top"

    def _earlier(self) -> bool:
        if not (here := rounds_in_the_way(self.request, self.games)):
            return False
        after = max(game.round or 0 for game in self.games) + 1
        options = [
            Option("earlier", "They came before it", f"Round {here[0]} becomes round {after}"),
            Option("same", "They belong to the rounds here"),
        ]
        prompt = f"Round {here[0]} has been started here. Where do these games go?"
        return self._ask("rounds", prompt, options, None) == "earlier"

    @property
    def open_question(self) -> Pick | None:
        return next((question for question in self.questions if question.default is None), None)

    @property
    def unreadable(self) -> int:
        return sum(finding.doubt == Doubt.WRONG for finding in self.findings)

    @property
    def version(self) -> int:
        """Stands for what was shown, so that edited lines are seen before they are stored."""
        return version_of([self.text.split(), sorted(self.seats), self.unreadable])

    @cached_property
    def rows(self) -> list[tuple[PastGame, dict[str, int]]]:
        return [(game, points_of(self.request, game)) for game in self.games]

    @cached_property
    def standings(self) -> list[Placed]:
        paid: Counter[str] = Counter()
        for _, points in self.rows:
            paid.update(points)
        played = Counter(player for game in self.games for player in game.players)
        won = Counter(player for game in self.games for player in game.winners)
        playing = [self.request.seats[number].player for number in self.request.playing]
        placed = []
        for player in dict.fromkeys((*playing, *played)):
            warband = self.seats.get(player)
            number, cp = (warband.number, warband.cp) if warband else (0, 0)
            stays = number in self.counted.within_table and not self.placement.on_top
            by_games = self.counted.paid[number] + paid[player] if stays else None
            placed.append(
                Placed(
                    player,
                    warband.name if warband else "",
                    played[player],
                    won[player],
                    cp if stays else cp + paid[player],
                    None if by_games == cp else by_games,
                )
            )
        return sorted(placed, key=lambda row: (-row.cp, -row.won))


@page(Access.ORGANISER, "GET", "POST")
def past_games(request: CampaignRequest) -> HttpResponse:
    request.needs(Feature.ROUNDS)
    sent = request.http.POST if "version" in request.http.POST else None
    form, seen = read_source(request, lambda data: GamesPreview(request, as_text(data), sent))
    if seen is None:
        return request.show("files/past_games.html", form=form)
    if sent and "store" in sent and _store(request, seen):
        return request.go("bring-in")
    return request.show(
        "files/past_games_preview.html",
        preview=seen,
        findings=seen.findings,
        form=QuestionForm(seen.questions, None),
    )


def _store(request: CampaignRequest, seen: GamesPreview) -> bool:
    if not seen.games and not seen.unreadable and seen.story.lines:
        messages.info(request.http, "These games are here already.")
        return True
    if version(request) != seen.version:
        messages.warning(request.http, "That has changed since the preview. Check it, then store.")
        return False
    if question := seen.open_question:
        request.status = 422
        messages.error(request.http, f"Answer this first. {question.prompt}")
        return False
    stored = submit(request, lambda writer: import_past_games(writer, seen.games, seen.placement))
    if stored:
        messages.success(request.http, "The games are stored.")
    return bool(stored)


@page(Access.ORGANISER)
def bring_in(request: CampaignRequest) -> HttpResponse:
    campaign = request.campaign
    games = campaign.battles.standing().filter(kind=Battle.Kind.PAST)
    imports = Act.objects.filter(needed_by__confirmed__in=games).distinct().order_by("number")
    return request.show(
        "files/bring_in.html",
        standings=request.standings(),
        games=games.count(),
        imports=imports,
        on_paper=sum(request.warbands[number].paper for number in request.playing),
    )
