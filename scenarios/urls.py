from django.urls import path

from scenarios import views

app_name = "scenarios"
urlpatterns = [
    path("", views.library, name="library"),
    path("<slug:slug>/", views.scenario, name="scenario"),
    path("<slug:slug>.toml", views.download, name="download"),
]
