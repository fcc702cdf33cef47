"""Parts of a page that are the same for all who read one language."""

from django import template
from django.conf import settings
from django.template.base import FilterExpression, NodeList, Parser, Token, token_kwargs
from django.template.context import Context

from accounts import languages

register = template.Library()


class OnceNode(template.Node):
    def __init__(self, nodelist: NodeList, arguments: dict[str, FilterExpression]) -> None:
        self.nodelist, self.arguments = nodelist, arguments
        self.rendered: dict[tuple[object, ...], str] = {}

    def render(self, context: Context) -> str:
        values = {name: each.resolve(context) for name, each in self.arguments.items()}
        key = (languages.active(), settings.STATIC_URL, *values.values())
        if key not in self.rendered:
            self.rendered[key] = self.nodelist.render(context.new(values))
        return self.rendered[key]


@register.tag
def once(parser: Parser, token: Token) -> OnceNode:
    """`{% once name=value %}` keeps its content for each language and value, so values must be few.

    The content sees only those values. So, unlike with `{% cache %}`, nobody's name can get in.
    """
    arguments = token_kwargs(token.split_contents()[1:], parser)
    nodelist = parser.parse(("endonce",))
    parser.delete_first_token()
    return OnceNode(nodelist, arguments)
