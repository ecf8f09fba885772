"""What a warband may do between battles because of an achievement or a reward."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.objectives.rules import holdings
from campaign.objectives.rules.book import objective_of, people_of
from campaign.objectives.rules.holdings import BOUNTY, USED, mark, marked, note, points
from scenarios.rules.battle import GAMES_TO_MISS
from scenarios.rules.changes import Change, Kind
from scenarios.rules.dice import Dice
from scenarios.rules.procedure import Procedure, ask, roll
from scenarios.rules.questions import Number, Option, Pick, Step
from scenarios.rules.roster import Member, Roster
from warbands.rules import catalogue, marks
from warbands.rules.ledger_math import applied
from warbands.rules.post_battle import healing
from warbands.rules.post_battle.succession import succession

BOUNTY_PRICE = 20
MOST_BOUNTY = 1000
NO_TRUCE = ("celestial-protectorate", "scion-of-chaos")
Changes = Procedure[list[Change]]


def pick_warband(key: str, prompt: str, rosters: Sequence[Roster]) -> Procedure[Roster]:
    options = [Option(str(each.number), each.name, f"{each.cp} CP") for each in rosters]
    picked = yield from ask(Pick(key=key, prompt=prompt, options=options))
    return next(each for each in rosters if str(each.number) == picked)


def pick_member(key: str, prompt: str, members: Sequence[Member]) -> Procedure[Member]:
    options = [Option(str(each.number), each.name, each.type) for each in members]
    picked = yield from ask(Pick(key=key, prompt=prompt, options=options))
    return next(each for each in members if str(each.number) == picked)


def has_cathayan(roster: Roster) -> bool:
    hired = (catalogue.type_tagged(roster, member, "cathayan") for member in roster.members)
    return people_of(roster) == "battle-monks" or any(hired)


def injuries(roster: Roster) -> dict[str, tuple[Member, str]]:
    return {
        f"{hero.number}/{name}": (hero, name)
        for hero in roster.heroes
        for name in healing.lasting_injuries(hero)
    }


def haven(roster: Roster, others: Sequence[Roster]) -> Changes:
    rule, hurt = "btb/monastery-haven", injuries(roster)
    patient = None
    if hurt:
        options = [Option(key, hero.name, name) for key, (hero, name) in hurt.items()]
        patient = hurt[
            (yield from ask(Pick(key="injury", prompt="Whom do the monks heal?", options=options)))
        ]
    stay = yield from roll("stay", "Battles to miss", Dice.parse("D3+1"))
    if not patient:
        text = f"Monastery Haven: heal one lasting injury; that hero misses {stay.total} battles"
        return [note(roster, rule, text, stay.faces)]
    hero, injury = patient
    away = mark(roster, GAMES_TO_MISS, rule, f"{hero.name} misses {stay.total} battles", stay.total)
    healed = healing.heal(roster, hero, injury, rule, f"Monastery Haven heals {injury}")
    return [*healed, replace(away, warrior=hero.number, dice=stay.faces)]


def driver(roster: Roster, others: Sequence[Roster]) -> Changes:
    rule, skill = "btb/land-train", "Skilled Driver"
    used = mark(roster, USED + "driver", rule)
    if roster.paper:
        return [used, note(roster, rule, f"Land Train: with no Coachman, one hero learns {skill}")]
    hero = yield from pick_member("hero", f"Who learns {skill}?", roster.heroes)
    return [
        used,
        Change(
            warband=roster.number,
            warrior=hero.number,
            kind=Kind.SKILL,
            name=skill,
            amount=1,
            rule=rule,
            text="Land Train",
        ),
    ]


def wanted(
    roster: Roster, others: Sequence[Roster], *, new: bool
) -> dict[str, tuple[Roster, int, str]]:
    """Who can have a price put on him or, failing `new`, who has one already."""
    found = {}
    for other in others:
        heads = {0: "The leader"} if other.paper else {h.number: h.name for h in other.heroes}
        for number, name in heads.items():
            if new or marked(other, f"{BOUNTY}{number}"):
                found[f"{other.number}/{number}"] = (other, number, name)
    return found


def post_bounty(roster: Roster, others: Sequence[Roster]) -> Changes:
    hunted = [other for other in others if other.paper or other.heroes]
    victim = yield from pick_warband("warband", "From which warband?", hunted)
    return (yield from _bounty(roster, wanted(roster, [victim], new=True), BOUNTY_PRICE))


def add_to_bounty(roster: Roster, others: Sequence[Roster]) -> Changes:
    return (yield from _bounty(roster, wanted(roster, others, new=False), 1))


def _bounty(roster: Roster, heads: dict[str, tuple[Roster, int, str]], least: int) -> Changes:
    options = [Option(key, name, victim.name) for key, (victim, _, name) in heads.items()]
    most = MOST_BOUNTY if roster.paper else min(roster.gold, MOST_BOUNTY)
    answers = yield Step(
        [
            Pick(key="hero", prompt="On whose head?", options=options),
            Number(
                key="gold",
                prompt="Gold crowns",
                least=least,
                most=most,
                default=min(BOUNTY_PRICE, most),
            ),
        ]
    )
    (victim, number, name), gold = heads[answers["hero"]], answers["gold"]
    rule, text = "btb/bounty", f"A bounty of {gold} gc on {name} of {victim.name}"
    return [
        Change(warband=roster.number, kind=Kind.GOLD, amount=-gold, rule=rule, text=text),
        mark(victim, f"{BOUNTY}{number}", rule, text, gold),
    ]


def _drawn(key: str, prompt: str, names: Sequence[str]) -> Procedure[int]:
    if len(names) == 1:
        return 0
    order = ", ".join(f"{face}: {name}" for face, name in enumerate(names, 1))
    return (yield from roll(key, f"{prompt} {order}", Dice(1, len(names)))).total - 1


def alter_ego(roster: Roster, others: Sequence[Roster]) -> Changes:
    rule = "btb/alter-ego"
    used = mark(roster, USED + "alter-ego", rule)
    host = others[(yield from _drawn("warband", "Which warband?", [o.name for o in others]))]
    heroes = [hero for hero in host.heroes if not hero.tagged("leader")]
    if roster.paper or not heroes:
        text = f"Alter Ego: a random hero of {host.name}, not its leader, serves you with no upkeep"
        return [used, note(roster, rule, text)]
    hero = heroes[(yield from _drawn("hero", "Which hero?", [h.name for h in heroes]))]
    # His gear stays on his own roster, or selling it twice would mint gold.
    own = {kind: held for kind, held in hero.holdings.items() if kind != Kind.ITEM}
    # As a hired sword he has another track, so his advances are counted from here.
    own[Kind.MARK] = {
        mark: held
        for mark, held in {**hero.held(Kind.MARK), marks.STARTING_XP: hero.xp}.items()
        if held and mark != marks.ADVANCES
    }
    double = replace(hero, number=-1, kind="hired", holdings=own)
    return [used, *double.enlist(roster.number, rule, f"Alter Ego: {hero.name} of {host.name}")]


def assassination(roster: Roster, others: Sequence[Roster]) -> Changes:
    rule, text = "btb/assassination", f"Assassinated by {roster.name}"
    led = [other for other in others if other.paper or other.leader]
    victim = yield from pick_warband("victim", "Whose leader dies?", led)
    used = mark(roster, USED + "assassination", rule, f"Assassinates the leader of {victim.name}")
    if not (leader := victim.leader):
        return [used, note(victim, rule, f"{text}: strike the leader from the roster")]
    return [used, *(yield from death(victim, leader, rule, text))]


def death(roster: Roster, member: Member, rule: str, text: str) -> Changes:
    """One model dies away from the injury rolls. Any artefact passes to whoever then leads."""
    dies = [
        Change(
            warband=roster.number,
            warrior=member.number,
            kind=Kind.MODELS,
            amount=-1,
            rule=rule,
            text=text,
        )
    ]
    dies += yield from succession(roster, dies)
    heir = applied(roster, dies).leader
    passed = [
        holdings.item(roster, name, amount, warrior, rule, f"{name} passes on")
        for name in holdings.ARTEFACTS
        if member.count(Kind.ITEM, name)
        for amount, warrior in ((-1, member.number), (1, heir.number if heir else None))
    ]
    return [*passed, *dies]


def intrigue(roster: Roster, others: Sequence[Roster]) -> Changes:
    options = [
        Option("truce", "Truce", "Another warband gains 1 CP"),
        Option("misinformation", "Misinformation", "Another warband loses 1 CP"),
    ]
    friends = [o for o in others if (objective_of(roster), objective_of(o)) != NO_TRUCE]
    plot = yield from ask(
        Pick(
            key="plot",
            prompt="What do you do with what you learned?",
            help="Either costs you D3 CP.",
            options=options[0 if friends else 1 :],
        )
    )
    truce = plot == "truce"
    other = yield from pick_warband("warband", "Which warband?", friends if truce else others)
    rolled = yield from roll("price", "CP that it costs you", Dice.parse("-D3"))
    rule, name, towards = f"btb/{plot}", plot.capitalize(), "with" if truce else "against"
    return [
        mark(roster, holdings.INTRIGUE, rule, amount=-1),
        points(roster, rolled.total, rule, f"{name} {towards} {other.name}", rolled.faces),
        points(other, 1 if truce else -1, rule, f"{name} from {roster.name}"),
    ]


def hand_over(roster: Roster, others: Sequence[Roster]) -> Changes:
    held = holdings.artefacts_of(roster)
    answers = yield Step(
        [
            Pick(
                key="artefact",
                prompt="Which artefact?",
                options=[Option(name, name) for name in held],
                default=held[0],
            ),
            Pick(
                key="warband",
                prompt="Who gets it?",
                help="By the book, only a Merchant Caravan deals in them. Pay any price by hand.",
                options=[Option(str(other.number), other.name, other.type) for other in others],
            ),
        ]
    )
    taker = next(other for other in others if str(other.number) == answers["warband"])
    return holdings.handed_over(answers["artefact"], roster, taker, "btb/artefact")
