from django.urls import path

from campaign.views import live

urlpatterns = [path("poll/<token>/<int:revision>", live.poll, name="poll")]
