"""Today's rosters: the sum of the ledger's entries. Only `LedgerWriter` writes them."""

from django.db import models as db

from warbands.models.ledger import Ledger

COLOURS = 12
LONGEST_NOTES = 1000
EMBLEMS = (
    "skull",
    "comet",
    "sword",
    "tower",
    "moon",
    "flame",
    "eye",
    "crown",
    "hammer",
    "key",
    "star",
)


class Warband(db.Model):
    ledger = db.ForeignKey(Ledger, db.CASCADE, related_name="warbands", db_index=False)
    number = db.PositiveIntegerField()
    name = db.TextField(default="")
    type = db.TextField(default="")
    paper = db.BooleanField(default=False)
    typed_rating = db.IntegerField(default=0)
    gold = db.IntegerField(default=0)
    shards = db.IntegerField(default=0)
    cp = db.IntegerField(default=0)
    holdings = db.JSONField(default=dict)
    # Heraldry and notes are no part of the ledger, so any action may set them.
    colour = db.PositiveSmallIntegerField(default=0)
    emblem = db.CharField(max_length=20, default=EMBLEMS[0])
    notes = db.TextField(max_length=LONGEST_NOTES, default="")

    class Meta:
        ordering = ["number"]
        constraints = [db.UniqueConstraint(fields=["ledger", "number"], name="warband_number")]

    def __str__(self) -> str:
        return self.name


class Warrior(db.Model):
    ledger = db.ForeignKey(Ledger, db.CASCADE, related_name="warriors", db_index=False)
    number = db.PositiveIntegerField()
    warband = db.PositiveIntegerField()
    name = db.TextField()
    type = db.TextField(default="")
    kind = db.CharField(max_length=10)
    models = db.IntegerField()
    xp = db.IntegerField(default=0)
    profile = db.JSONField(default=dict)
    base_rating = db.IntegerField(null=True)
    holdings = db.JSONField(default=dict)
    notes = db.TextField(max_length=LONGEST_NOTES, default="")

    class Meta:
        ordering = ["number"]
        constraints = [db.UniqueConstraint(fields=["ledger", "number"], name="warrior_number")]
        # The fallen outnumber the living in a long campaign, and few pages want them.
        indexes = [
            db.Index(fields=["ledger", "number"], condition=db.Q(models__gt=0), name="living")
        ]

    def __str__(self) -> str:
        return self.name
