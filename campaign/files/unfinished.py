"""The roster that a player is checking, kept in his session so that a reload loses nothing."""

from dataclasses import asdict, astuple, dataclass, field
from secrets import token_hex

from django.core import signing

from campaign.core.request import CampaignRequest
from warbands.rules.importers.draft import RosterColumn
from warbands.rules.importers.files import Row, Worksheet

KEY = "roster-import"


@dataclass(slots=True)
class UnfinishedImport:
    # A builder's file has none, and no columns to read again.
    sheets: list[Worksheet]
    columns: list[RosterColumn] = field(default_factory=list)
    # What he has said that columns hold.
    chosen: dict[str, str] = field(default_factory=dict)
    # The preview's fields, as they were last sent.
    values: dict[str, str] = field(default_factory=dict)
    # Tells it from another file, in another tab.
    token: str = field(default_factory=lambda: token_hex(8))

    def keep(self, request: CampaignRequest, warband: int) -> None:
        kept = asdict(self) | {"sheets": [astuple(sheet) for sheet in self.sheets]}
        request.http.session[KEY] = signing.dumps(kept, salt=_salt(request, warband), compress=True)

    @classmethod
    def of(cls, request: CampaignRequest, warband: int) -> "UnfinishedImport | None":
        try:
            signed = request.http.session.get(KEY, "")
            kept = signing.loads(signed, salt=_salt(request, warband), max_age=24 * 60 * 60)
        except signing.BadSignature:
            return None
        sheets = [Worksheet(name, [Row(*row) for row in rows]) for name, rows in kept["sheets"]]
        return cls(
            **kept | {"sheets": sheets, "columns": [RosterColumn(**c) for c in kept["columns"]]}
        )


def forget(request: CampaignRequest) -> None:
    request.http.session.pop(KEY, None)


def _salt(request: CampaignRequest, warband: int) -> str:
    return f"{KEY}/{request.campaign.pk}/{warband}"
