"""Finds English in the source that does not go through gettext.

`python -m tests.support.unmarked PATH...` lists it.
"""

import ast
import re
import sys
from html.parser import HTMLParser
from pathlib import Path

from django.template.base import Lexer, TokenType

SUFFIXES = (".py", ".js", ".css", ".html", ".txt")
WORD = re.compile(r"[A-Za-z]{2,}")
# "Resign", "No card can move." or "you resigned": not a name in code, a selector or a class list.
PROSE = re.compile(
    r"^\W*[A-Z][a-z]+\W*$|^\W*(?:[A-Z][a-z]+|A|I)[,:']? [a-z{]|[a-z}]{2} [a-z]+[.?!…]"
)
READ_ATTRIBUTES = {"alt", "aria-label", "aria-valuetext", "data-confirm", "placeholder", "title"}
BLOCKS_OF_CODE = re.compile(r"block \w*(_class|_data|_attributes)$")
# Read by programs, operators or moderators.
NOT_FOR_PLAYERS_ARGUMENTS = {"description", "help_text", "summary", "verbose_name", "examples"}
NOT_FOR_PLAYERS_CALLS = re.compile(
    r"^(logger\.\w+|\w*Error|ImproperlyConfigured|metrics\.\w+|Counter|Gauge|Histogram|re\.\w+)$"
)
KEYS = {"Arrow", "Backspace", "Dead", "Delete", "Digit", "End", "Enter", "Escape", "Home", "Key"}
KEYS |= {"Process", "Slash", "Space", "Tab", "Unidentified"}
GETTEXT = re.compile(r"^(_|N_|n?p?gettext(_lazy|_noop)?)$")


def in_file(path):
    source = Path(path).read_text()
    finder = {".py": in_python, ".js": in_script, ".css": in_stylesheet}
    return finder.get(Path(path).suffix, in_template)(source)


def in_stylesheet(source):
    values = re.findall(r"(?<![\w-])content:([^;}]*)", source)
    return [text for each in values for text in re.findall(r'"([^"]*)"', each) if WORD.search(text)]


def in_script(source):
    text = r'"(?:[^"\\\n]|\\.)*"'
    source = re.sub(r"(?s)/\*\*.*?\*/|(?<![:\"'`])//[^\n]*|new Error\([^\n]*", "", source)
    source = re.sub(rf"(?<![\w.])(?:_|[np]gettext)\(\s*{text}(?:,\s*{text})?", "(", source)
    # The catalogue could not find a text that is not written out.
    found = re.findall(r"(?<![\w.])(?<!function )(?:_|[np]gettext)\(.{,30}", source)
    texts = (each[1:-1] for each in re.findall(rf"{text}|`[^`]*`", source))
    return found + [each for each in texts if PROSE.search(each) and each not in KEYS]


def in_python(source):
    def walk(node):
        match node:
            case ast.Expr(value=ast.Constant()) | ast.Assert():
                return
            case ast.FunctionDef(name="__str__" | "__repr__"):
                return
            case ast.keyword(arg=name) if name in NOT_FOR_PLAYERS_ARGUMENTS:
                return
            case ast.Call(func=function) if NOT_FOR_PLAYERS_CALLS.match(ast.unparse(function)):
                return
            case ast.Call(func=ast.Name(id=name), args=[first, *_]) if GETTEXT.match(name):
                if isinstance(first, ast.JoinedStr | ast.BinOp):
                    yield ast.unparse(node)
                return
            case ast.JoinedStr(values=values):
                text = "".join(
                    getattr(each, "value", "") if isinstance(each, ast.Constant) else "{x}"
                    for each in values
                )
                if (
                    (PROSE.search(text) and " " in text)
                    or "gettext(" in (code := ast.unparse(node))
                    or "{_(" in code
                ):
                    yield text
                return
            case ast.Constant(value=str(text)) if " " in text and PROSE.search(text):
                yield text
        for child in ast.iter_child_nodes(node):
            yield from walk(child)

    return list(walk(ast.parse(source)))


def in_template(source):
    html, found, ends_at = [], [], None
    for token in Lexer(source).tokenize():
        name = token.contents.partition(" ")[0] if token.token_type is TokenType.BLOCK else ""
        if ends_at:
            ends_at = None if name == ends_at else ends_at
        elif token.token_type is TokenType.TEXT:
            html.append(token.contents)
        elif name in ("blocktranslate", "comment") or BLOCKS_OF_CODE.match(token.contents):
            ends_at = f"end{name}"
        elif name != "translate" and token.token_type is not TokenType.COMMENT:
            html.append(" ")
            code = re.sub(r"""_\(("[^"]*"|'[^']*')\)""", "", token.contents)
            texts = (each[1:-1] for each in re.findall(r""""[^"]*"|'[^']*'""", code))
            found += [each for each in texts if PROSE.search(each) and each != "POST"]
            found += re.findall(r"\|(?:pluralize|date|capfirst|lower|naturaltime)\b", code)
    return found + _Texts("".join(html)).found


class _Texts(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if name in READ_ATTRIBUTES or (name == "content" and PROSE.search(value)):
                self.handle_data(value or "")

    def handle_data(self, text):
        if WORD.search(text):
            self.found.append(" ".join(text.split()))


if __name__ == "__main__":
    for given in map(Path, sys.argv[1:]):
        for path in sorted(given.rglob("*.*")) if given.is_dir() else [given]:
            if path.suffix in SUFFIXES and "migrations" not in path.parts:
                for text in in_file(path):
                    print(f"{path}: {text[:100]}")
