"""Fifty submissions at one moment take effect once: the same form, or rival ones."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from threading import Barrier

import pytest

from tests.faults.hall import FULL, PRICE

AT_ONCE = 50 if FULL else 12

pytestmark = pytest.mark.parametrize("rivals", [False, True], ids=["duplicates", "rivals"])


def race(senders, rivals):
    """`senders` are phones with their forms. Duplicates are all the first one's, key and all."""
    if rivals:
        entrants = [(phone, form.afresh()) for phone, form in islice(cycle(senders), AT_ONCE)]
    else:
        entrants = senders[:1] * AT_ONCE
    start = Barrier(AT_ONCE)

    def send(entrant):
        with entrant[0].tab() as phone:
            phone.connect()
            start.wait()
            return phone.post(entrant[1])

    with ThreadPoolExecutor(AT_ONCE) as pool:
        return list(pool.map(send, entrants))


def one_wins(answers, rivals, refusal=409):
    """Duplicates all get the first one's answer; of rivals, all but one are told that they lost."""
    statuses = Counter(answer.status for answer in answers)
    assert statuses == ({302: 1, refusal: AT_ONCE - 1} if rivals else {302: AT_ONCE})
    assert len({answer.headers["location"] for answer in answers if answer.status == 302}) == 1


def test_a_report(hall, rivals):
    club, before = hall.club, hall.count("campaign_report")
    phones = [club.players[warband] for warband in hall.sides]
    pages = [phone.get(f"{club.path}battles/{hall.battle}/report/") for phone in phones]
    forms = [club.guess(page) for page in pages]
    assert forms[0].values["winner"] != forms[1].values["winner"]
    one_wins(race(list(zip(phones, forms, strict=True)), rivals), rivals)
    assert hall.count("campaign_report") == before + 1


def test_a_confirmation(hall, rivals):
    club, (reporter, opponent) = hall.club, hall.sides[:2]
    club.report(hall.battle, reporter)
    accept = club.organiser.get(f"{club.path}battles/{hall.battle}/").form("/accept/")
    confirm = club.confirmation(hall.battle, opponent)
    answers = race([(club.players[opponent], confirm), (club.organiser, accept)], rivals)
    assert {answer.status for answer in answers} == {302}
    paid = (
        "warbands_entry e JOIN warbands_act a ON act_id = a.id"
        f" WHERE a.battle = {hall.battle} AND rule = 'btb/played'"
    )
    assert hall.count(paid) == len(hall.sides)


def test_a_pick(hall, rivals):
    club = hall.club
    for battle in club.battles():
        club.call_off(battle)
    page = club.draw(automatically=False).shown
    while not (form := page.form(having="shown")).values["shown"][0].endswith("/opponent"):
        page = club.organiser.send(club.guess(page, having="shown"))
    [key] = form.values["shown"]
    picker = club.players[int(key.partition("/")[0].removeprefix("warband-"))]
    own = picker.get(page.path).form(having="shown")
    first, second = form.options[key][:2]
    senders = [(picker, own.filled({key: first})), (club.organiser, form.filled({key: second}))]
    answers = race(senders, rivals)
    one_wins(answers, rivals)
    winner = next(at for at, answer in enumerate(answers) if answer.status == 302)
    [(stored,)] = hall.database.rows("SELECT CAST(answers AS text) FROM campaign_drawsheet")
    picks = [answer for question, answer in json.loads(stored) if question == key]
    assert picks == [(first, second)[winner % 2]]


def test_a_roll(hall, rivals):
    club, warband = hall.club, hall.sides[0]
    club.report(hall.battle, warband)
    club.confirm(hall.battle, hall.sides[1])
    taps = club.aftermath(hall.battle, warband)
    while not (page := club.part(hall.battle, warband)).form(having="roll-for-me"):
        next(taps)
    organiser_s = club.guess(club.organiser.get(page.path))
    before = hall.stored_keys()
    senders = [(club.players[warband], club.guess(page)), (club.organiser, organiser_s)]
    one_wins(race(senders, rivals), rivals)
    assert len(hall.stored_keys() - before) == 1
    played = (
        "campaign_run r JOIN campaign_battle b ON battle_id = b.id"
        f" WHERE number = {hall.battle} AND warband = {warband}"
        f" AND stage = '{organiser_s.values['stage'][0]}'"
        f" AND r.version = {organiser_s.values['version'][0]} + 1"
    )
    assert hall.count(played) == 1


def test_a_purchase(hall, rivals):
    club, warband, before = hall.club, hall.sides[0], hall.daggers_bought()
    # Rivals are each a purchase of their own, so they compete for the last coins.
    gold = PRICE if rivals else 100
    hall.set_gold(warband, gold)
    phones = [club.players[warband], club.organiser]
    answers = race([(phone, hall.purchase(warband, phone)) for phone in phones], rivals)
    one_wins(answers, rivals, refusal=422)
    assert hall.daggers_bought() == before + 1
    assert hall.count(f"warbands_warband WHERE number = {warband} AND gold = {gold - PRICE}")


def test_an_undo(hall, rivals):
    club, warband = hall.club, hall.sides[0]
    hall.set_gold(warband, 100)
    club.players[warband].post(hall.purchase(warband))
    [(act,)] = hall.database.rows("SELECT last_act FROM warbands_ledger")
    phones = [club.players[warband], club.organiser]
    answers = race([(p, p.get(f"{club.path}log/{act}/undo/").form()) for p in phones], rivals)
    assert {answer.status for answer in answers} == {302}
    assert hall.count(f"warbands_act WHERE number > {act}") == 1
    assert hall.count(f"warbands_warband WHERE number = {warband} AND gold = 100")
