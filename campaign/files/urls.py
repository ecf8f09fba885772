from django.urls import path

from campaign.files.views import army_import, exports, imports, past_games, roster_import

ARMY = "battles/<int:battle>/armies/<slug:side>/import/"

pages = [
    path("bring-in/", past_games.bring_in, name="bring-in"),
    path("battles/import/", past_games.past_games, name="import-games"),
    path("warbands/<int:number>/import/", roster_import.roster, name="import-roster"),
    path("players/import/", imports.players, name="import-players"),
    path(ARMY, army_import.army, name="import-army"),
    path(f"{ARMY}undo/", army_import.undo, name="undo-army-import"),
    path("downloads/", exports.exports, name="exports"),
    path("downloads/roster-template.csv", exports.template, name="roster-template"),
    path("downloads/roster-<int:number>.csv", exports.roster, name="export-roster"),
    path("downloads/standings.csv", exports.standings, name="export-standings"),
    path("downloads/battles.csv", exports.battles, name="export-battles"),
    path("downloads/ledger.csv", exports.ledger, name="export-ledger"),
    path("downloads/archive.json", exports.archive, name="archive"),
]

urlpatterns = [
    path("import/", exports.import_archive, name="import-archive"),
]
