from django import forms
from django.utils.translation import gettext_lazy as _

from .. import names
from .models import MAX_LABEL_LENGTH, Token


class TokenForm(forms.Form):
    name = forms.CharField(
        # Translators: the label of the field for a new token's name.
        label=_("What is it for?"),
        label_suffix="",
        max_length=MAX_LABEL_LENGTH,
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )

    def clean_name(self) -> str:
        label = names.clean_display_text(self.cleaned_data["name"])
        # Composing lengthens a few characters, so the form's own limit is not enough.
        Token._meta.get_field("label").run_validators(label)
        return label
