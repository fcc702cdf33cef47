from django import forms

from accounts import names

from .models import MAX_NAME_LENGTH


class LeagueForm(forms.Form):
    name = forms.CharField(
        label="League name",
        label_suffix="",
        max_length=MAX_NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )

    def clean_name(self) -> str:
        return clean_title(self.cleaned_data["name"])


def clean_title(typed: str) -> str:
    """A league's or a tournament's name."""
    name = names.clean_display_text(typed)
    # Composing lengthens a few characters, so the field's own limit is not enough.
    if len(name) > MAX_NAME_LENGTH:
        raise forms.ValidationError(f"A name has at most {MAX_NAME_LENGTH} characters.")
    if names.is_reserved(name):
        raise forms.ValidationError("That name is reserved. Choose another.", code="reserved")
    return name
