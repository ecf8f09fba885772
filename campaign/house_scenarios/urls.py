from django.urls import path

from campaign.house_scenarios.views import editor, files, publishing, shelf

pages = [
    path("scenarios/", shelf.shelf, name="house-scenarios"),
    path("scenarios/new/", shelf.new, name="new-scenario"),
    path("scenarios/copy/", shelf.copy, name="copy-scenario"),
    path("scenarios/upload/", files.upload, name="upload-scenario"),
    path("scenarios/<int:number>/", shelf.read, name="house-scenario"),
    path("scenarios/<int:number>/download/", shelf.download, name="download-scenario"),
    path("scenarios/<int:number>/delete/", shelf.delete, name="delete-scenario"),
    path("scenarios/<int:number>/file/", files.as_file, name="scenario-file"),
    path("scenarios/<int:number>/publish/", publishing.publish, name="publish-scenario"),
    path("scenarios/<int:number>/revert/", publishing.drop_changes, name="revert-scenario"),
    path("scenarios/<int:number>/edit/", editor.edit, name="edit-scenario"),
    path("scenarios/<int:number>/edit/<slug:step>/", editor.edit, name="edit-step"),
    path(
        "scenarios/<int:number>/edit/tables/<slug:table>/",
        editor.edit,
        {"step": "tables"},
        name="edit-table",
    ),
]
