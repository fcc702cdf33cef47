"""What makes the site an app that can be installed, and that opens without a network."""

import json
from functools import cache
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from ..templatetags.language import language_tag, text_direction

KEPT_OFFLINE = {".css", ".js", ".svg"}
FELT = "#17493a"


def manifest(request: HttpRequest) -> HttpResponse:
    """A browser asks for it without cookies, so the page's link names the language."""
    icons = [
        {"src": static(f"img/icon-{side}.png"), "sizes": f"{side}x{side}"}
        | {"type": "image/png", "purpose": "any maskable"}
        for side in (192, 512)
    ]
    app = {
        "id": "/",
        "start_url": "/",
        "name": settings.SITE_NAME,
        "short_name": settings.SITE_NAME,
        "description": _("The solitaire of skill: one deal a day, the same for everyone."),
        "lang": language_tag(),
        "dir": text_direction(),
        "display": "standalone",
        "background_color": FELT,
        "theme_color": FELT,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """A browser installs it anew whenever a byte differs, so it is the same for all who read
    one language.
    """
    # In development a file changes under its address, so none may be kept.
    script = "" if settings.DEBUG else _script(settings.STATIC_URL, language_tag())
    return HttpResponse(script, "text/javascript; charset=utf-8")


@cache
def _script(static_url: str, language: str) -> str:
    """Made once, since a browser asks for it again with each page that it opens."""
    # The page is part of the script, so that it and its files are of one release.
    release = {
        "version": settings.STATIC_VERSION,
        "files": [static_url + name for name in _static_files()],
        "page": render_to_string("offline.html"),
        "headers": {
            "Content-Type": "text/html; charset=utf-8",
            "Content-Security-Policy": settings.CONTENT_SECURITY_POLICY,
        },
    }
    worker = json.dumps(static("js/offline/worker.js"))
    return f"self.release = {json.dumps(release)};\nimportScripts({worker});\n"


def _static_files() -> list[str]:
    folder = Path(apps.get_app_config("frontend").path, "static")
    kept = (path for path in folder.rglob("*") if path.suffix in KEPT_OFFLINE)
    return sorted(path.relative_to(folder).as_posix() for path in kept)
