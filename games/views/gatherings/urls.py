from django.urls import URLPattern, include, path

__all__: list[str] = []

members: list[URLPattern] = []

urlpatterns = [
    path("g/<slug:gathering>/", include((members, "gathering"))),
]
