from django.conf import settings
from django.urls import include, path

from games import urls

__all__ = ["urlpatterns"]

urlpatterns = urls.urlpatterns
if settings.BASE_PATH:
    urlpatterns = [path(f"{settings.BASE_PATH[1:]}/", include(urls))]

handler400 = "games.views.errors.bad_request"
handler403 = "games.views.errors.forbidden"
handler404 = "games.views.errors.not_found"
handler500 = "games.views.errors.server_error"
