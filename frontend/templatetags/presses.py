"""`{% csrf_token %}` with one more field, so that no form can forget to be safe to press twice."""

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.crypto import get_random_string
from django.utils.html import format_html

# Apart from the CSRF token, which a program may read once and send with many calls.
FORM_KEY = "form_key"

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    field = '{}<input type="hidden" name="{}" value="{}">'
    return format_html(field, CsrfTokenNode().render(context), FORM_KEY, get_random_string(16))
