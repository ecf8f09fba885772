"""A club's server, its database and its players."""

import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

from tests.rig.clubs import Club, seated, signed_in
from tests.rig.databases import PostgreSQL, SQLite
from tests.rig.phones import Phone
from tests.rig.servers import PATIENCE, Server

FULL = os.environ.get("FAULTS") == "full"
DAGGER, PRICE = "buy||1|Dagger", 2

# Each finds what a write that was only half made would leave behind.
HALF_DONE = {
    "a counter that disagrees with its rows": """
        SELECT 1 FROM warbands_ledger WHERE last_act != (SELECT count(*) FROM warbands_act)
        OR last_entry != (SELECT count(*) FROM warbands_entry)
        OR last_battle != (SELECT count(*) FROM campaign_battle)""",
    "gold that disagrees with its entries": """
        SELECT 1 FROM warbands_warband w WHERE gold !=
        (SELECT sum(amount) FROM warbands_entry WHERE warband = w.number AND kind = 'gold')""",
    "a result without its report or its act": """
        SELECT 1 FROM campaign_battle b WHERE (state = 'confirmed') != (act_id IS NOT NULL)
        OR (state = 'confirmed') !=
        EXISTS (SELECT 1 FROM campaign_report WHERE battle_id = b.id AND state = 'accepted')""",
    "a battle without its sides": """
        SELECT 1 FROM campaign_battle b
        WHERE (SELECT count(*) FROM campaign_side WHERE battle_id = b.id) < 2""",
    "a stage that was posted but not closed": """
        SELECT 1 FROM warbands_act a WHERE battle IS NOT NULL AND owner IS NOT NULL
        AND NOT EXISTS (SELECT 1 FROM campaign_run WHERE act_id = a.id AND state = 'done')""",
}


class Patient(Phone):
    """Does what a player would: when there is no answer, or "try again", tries again."""

    def __init__(self, hall, cookies=()):
        super().__init__(hall.servers[0].port, cookies)
        self.hall = hall

    def tab(self):
        return Patient(self.hall, self.cookies)

    def request(self, method, path, body=""):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                page = super().request(method, path, body)
            except OSError:
                # As a proxy would, when there is another server to turn to.
                ports = [server.port for server in self.hall.servers]
                self.port = ports[(ports.index(self.port) + 1) % len(ports)]
                self.hall.unanswered += method == "POST"
            else:
                if page.status != 503 or method == "POST":
                    return page
                assert "Try again" in page.text
            time.sleep(0.1)
        raise TimeoutError(f"{path} never came back.")

    def post(self, form):
        deadline = time.monotonic() + PATIENCE
        while (page := super().post(form)).status == 503 and time.monotonic() < deadline:
            kept = page.form()
            assert kept.values == {name: sent for name, sent in form.values.items() if sent}
            self.hall.told_to_try_again += 1
            form = kept
            time.sleep(0.1)
        return page


class Hall:
    def __init__(self, home, vendor):
        self.home = home
        self.database = PostgreSQL() if vendor == "postgresql" else SQLite(home)
        self.servers = []
        self.acknowledged, self.purchases = set(), set()
        self.unanswered = self.told_to_try_again = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for server in self.servers:
            server.kill()
        self.database.remove()

    def add_server(self):
        """On PostgreSQL it has a data folder of its own, as on another machine."""
        home = self.home / f"machine-{len(self.servers)}" if self.database.url else self.home
        self.servers.append(Server(home, self.database, "--workers", "2"))
        return self.servers[-1]

    def open(self):
        self.server = self.add_server()
        wanted = ["--warbands", "4", "--rounds", "0", "--seed", "1", "--format", "btb"]
        demo = json.loads(self.server.command("demo", *wanted, "--json"))
        self.server.start()
        players = {p["warband"]: seated(Patient(self), p["link"]) for p in demo["players"]}
        organiser = signed_in(Patient(self), **demo["organiser"])
        self.club = Club(self.database, demo["slug"], organiser, players)

    def next_round(self):
        """Whatever the last test left unplayed is called off, or finished with server dice."""
        club = self.club
        for battle in club.battles():
            club.call_off(battle)
        while finish := club.organiser.get(f"{club.path}dashboard/").form("/finish/"):
            club.organiser.post(finish)
        club.draw()
        self.battle, self.sides = next(iter(club.battles().items()))

    def set_gold(self, warband, gold):
        # Several tables may do this at once, so each has a connection of its own.
        with self.club.organiser.tab() as organiser:
            form = organiser.get(f"{self.club.path}warbands/{warband}/adjust/").form(having="gold")
            if form.values["gold"] != [str(gold)]:
                assert organiser.post(form.filled({"gold": gold, "reason": "A test"})).status == 302

    def purchase(self, warband, phone=None):
        return self.club.trading_post(warband, phone).form(having="order").filled({"order": DAGGER})

    def count(self, rows):
        return self.database.rows(f"SELECT count(*) FROM {rows}")[0][0]

    def daggers_bought(self):
        return self.count(
            "warbands_entry WHERE kind = 'item' AND name = 'Dagger' AND warrior IS NULL"
            " AND amount = 1 AND act_id IN (SELECT id FROM warbands_act WHERE battle IS NULL)"
        )

    def stored_keys(self):
        return {key for (key,) in self.database.rows('SELECT "key" FROM campaign_submission')}

    def audit_ledger(self):
        """Every acknowledged act is there, and none is half there."""
        acknowledged = set(self.acknowledged)
        assert acknowledged - self.stored_keys() == set()
        assert [fault for fault, sql in HALF_DONE.items() if self.database.rows(sql)] == []

    def audit(self):
        assert "Every warband agrees" in self.server.command("audit")

    @contextmanager
    def in_full_swing(self):
        """Battles are played and daggers bought without a pause. Each must take effect once."""
        over, before = Event(), self.daggers_bought()
        self.purchases = set()
        with ThreadPoolExecutor(1) as pool:
            playing = pool.submit(self._play, over)
            try:
                yield lambda: playing.result() if playing.done() else len(self.acknowledged)
            finally:
                over.set()
            playing.result()
        assert self.daggers_bought() - before == len(self.purchases) > 0

    def _play(self, over):
        with ThreadPoolExecutor(4) as tables:
            while not over.is_set():
                battles = self.club.battles()
                for table in [tables.submit(self._table, over, *each) for each in battles.items()]:
                    table.result()
                if not over.is_set():
                    self.acknowledged.add(self.club.draw().form.key)

    def _table(self, over, battle, warbands):
        self._shop(warbands[0])
        for tap in self.club.fight(battle, warbands):
            self.acknowledged.add(tap.form.key)
            if over.is_set():
                return

    def _shop(self, warband):
        form = self.purchase(warband)
        if self.database.rows(
            f"SELECT 1 FROM warbands_warband WHERE number = {warband} AND gold < 10"
        ):
            self.set_gold(warband, 50)
        for _ in range(3):
            form = form.afresh()
            answer = self.club.players[warband].post(form)
            assert answer.status == 302, answer.text
            self.purchases.add(form.key)
            self.acknowledged.add(form.key)
