from django import forms

from .. import names
from .models import MAX_LABEL_LENGTH, Token


class TokenForm(forms.Form):
    name = forms.CharField(
        label="What is it for?",
        max_length=MAX_LABEL_LENGTH,
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )

    def clean_name(self) -> str:
        label = names.clean_display_text(self.cleaned_data["name"])
        # Composing lengthens a few characters, so the form's own limit is not enough.
        Token._meta.get_field("label").run_validators(label)
        return label
