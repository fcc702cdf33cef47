"""A page's POST forms, sent as a browser sends them."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urlencode

from django.urls import reverse


@dataclass
class Form:
    page: str
    action: str
    fields: dict = field(default_factory=dict)

    def send(self, client, follow=False, **typed):
        return client.post(
            self.action,
            urlencode(self.fields | typed),
            content_type="application/x-www-form-urlencoded",
            headers={"Referer": f"http://testserver{self.page}", "Accept": "text/html"},
            follow=follow,
        )


class _Reader(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.page, self.forms, self.form, self.select = page, [], None, None

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "form" and has.get("method", "").lower() == "post":
            self.form = Form(self.page, has.get("action") or self.page)
            self.forms.append(self.form)
        elif not self.form:
            return
        elif tag == "select":
            self.select = has.get("name")
        elif tag == "option" and ("selected" in has or self.select not in self.form.fields):
            self.form.fields[self.select] = has["value"]
        elif tag == "button" and has.get("name") == "reason":
            self.form.fields.setdefault("reason", has["value"])
        elif tag == "input" and "name" in has:
            if "checked" in has:
                self.form.fields[has["name"]] = has.get("value", "on")
            elif has.get("type") not in ("radio", "checkbox"):
                self.form.fields[has["name"]] = has.get("value", "")

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None


def forms_on(client, page):
    return forms_in(client.get(page, headers={"Accept": "text/html"}), page)


def own_forms_on(client, page):
    """Without the language menu, which every page has."""
    return [form for form in forms_on(client, page) if form.action != reverse("language")]


def forms_in(response, page):
    reader = _Reader(page)
    if response.get("Content-Type", "").startswith("text/html"):
        reader.feed(response.text)
    return reader.forms


def form_on(client, page, action=None):
    return next(form for form in forms_on(client, page) if form.action == (action or page))
