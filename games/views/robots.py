"""What search engines may read: the home page and the rules."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import get_resolver
from django.views.decorators.http import require_safe

from games.web.middleware import may_be_indexed

__all__: list[str] = []

# These fetch a link that someone has just sent, to draw its preview.
PREVIEWERS = (
    "Discordbot", "facebookexternalhit", "LinkedInBot", "Mastodon", "SkypeUriPreview", "Slackbot",
    "Slackbot-LinkExpanding", "Slack-ImgProxy", "Synapse", "TelegramBot", "Twitterbot", "WhatsApp",
)  # fmt: skip


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    routes = (str(route.pattern) for route in get_resolver("games.urls").url_patterns)
    folders = sorted({f"/{route.partition('/')[0]}/" for route in routes if "/" in route})
    lines = [
        *(f"User-agent: {name}" for name in PREVIEWERS),
        "Allow: /",
        "",
        "User-agent: *",
        *(f"Disallow: {settings.BASE_PATH}{f}" for f in folders if not may_be_indexed(f)),
    ]
    return HttpResponse("\n".join(lines) + "\n", "text/plain; charset=utf-8")
