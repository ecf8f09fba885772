from campaign.dashboard import urls as dashboard
from campaign.season import urls as season

pages = [*dashboard.pages, *season.pages]
urlpatterns = dashboard.urlpatterns
