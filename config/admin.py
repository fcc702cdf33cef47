from allauth.account.decorators import secure_admin_login
from django.contrib import admin

from accounts.moderation import ModeratorPage


def moderators_site() -> admin.AdminSite:
    """Django's admin with only the moderators' pages, behind the site's own limited sign-in."""
    site = admin.site
    for model, page in list(site._registry.items()):
        if not isinstance(page, ModeratorPage):
            site.unregister(model)
    site.login = secure_admin_login(site.login)  # type: ignore[method-assign]
    site.site_header = site.site_title = "Calculation moderation"
    site.enable_nav_sidebar = False
    site.index_title = "Players and results"
    site.index_template = "admin/moderation.html"
    return site
