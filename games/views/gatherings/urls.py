from django.urls import include, path

from games.views.gatherings import anthology, opening, organising, people, visiting

__all__: list[str] = []

members = [
    path("", visiting.page, name="page"),
    path("call/", visiting.call, name="call"),
    path("organiser/", organising.page, name="organiser"),
    path("anthology/", anthology.page, name="anthology"),
    path("anthology.epub", anthology.epub, name="anthology-epub"),
    path("anthology/attachment/<slug:token>.jpg", anthology.picture, name="anthology-picture"),
    path("print/", organising.poster, name="poster"),
    path("guests/", people.plan, name="plan"),
    path("guests/<int:guest>/", people.one_guest, name="guest"),
    path("organisers/", people.share, name="organisers"),
    path("settings/", opening.change, name="settings"),
    path("delete/", organising.delete, name="delete"),
]

urlpatterns = [
    path("new/gathering/", opening.create, name="gathering-create"),
    path("code/", visiting.by_code, name="gathering-code"),
    path("gather/<slug:token>/", visiting.join, name="gathering-join"),
    path("organise/<slug:token>/", people.organise, name="gathering-organise"),
    path("g/<slug:gathering>/", include((members, "gathering"))),
]
