from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise

from accounts import names
from accounts.forms import refuse_if_offensive

from .models import MAX_NAME_LENGTH


class NameField(forms.CharField):
    """A league's or a tournament's name."""

    # The name that it has already, which it may keep even if a new one could not be called that.
    stored: str | None = None

    def __init__(self, label: StrOrPromise) -> None:
        widget = forms.TextInput({"autocomplete": "off", "dir": "auto"})
        super().__init__(label=label, label_suffix="", max_length=MAX_NAME_LENGTH, widget=widget)

    def clean(self, value: Any) -> str:
        name = names.clean_display_text(super().clean(value))
        # Composing lengthens a few characters, so the field's own limit is not enough.
        if len(name) > MAX_NAME_LENGTH:
            rule = ngettext(
                "A name has at most {count} character.",
                "A name has at most {count} characters.",
                MAX_NAME_LENGTH,
            )
            raise forms.ValidationError(rule.format(count=MAX_NAME_LENGTH))
        if names.is_reserved(name):
            raise forms.ValidationError(
                _("That name is reserved. Choose another."), code="reserved"
            )
        if name != self.stored:
            refuse_if_offensive(name)
        return name


class LeagueForm(forms.Form):
    name = NameField(_("League name"))

    def __init__(self, data: Any = None, initial: dict[str, str] | None = None) -> None:
        super().__init__(data, initial=initial)
        field = self.fields["name"]
        assert isinstance(field, NameField)
        field.stored = self.initial.get("name")
