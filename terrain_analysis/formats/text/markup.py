"""Markdown, HTML, BBCode and wiki markup inside a line of text.

A Markdown library would do, were it not for footnotes: in ``ALL B*Z`` and ``0*** [..]`` the asterisks are
the chart's own. Emphasis is therefore removed only where it wraps whole words.
"""

import re
from html import unescape
from pathlib import PurePosixPath
from urllib.parse import unquote

from terrain_analysis.formats.runs import Position, Run, join_runs, tidy
from terrain_analysis.formats.unread import UNREAD

_ANY_MARKUP = re.compile(r"[*_\\<&\[`~^]|''")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|(`{1,2})([^`\n]{1,500})\2")
# While markup is removed, escaped characters hide in a private-use plane.
_HIDE = {code: 0x10FF00 + code for code in range(33, 127)}
_SHOW = {hidden: code for code, hidden in _HIDE.items()}
_IMAGE = re.compile(r"!\[([^\[\]]{0,200})\]\(([^()]{0,2000})\)")
_HTML_IMAGE = re.compile(r"<img\b[^<>]{0,2000}>", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""\b(alt|title|src)=(?:"([^"]*)"|'([^']*)'|([^\s>]*))""")
# "4[1](a)" is a cost, an alternative and a mark: a link's address has a path, a scheme or an anchor.
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\((?:#|\.{0,2}/|\w{1,20}:\S|[\w-]{2,99}[./][A-Za-z])[^()]{0,2000}\)")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{0,200}\|){0,5}([^\[\]|]{0,200})\]\]")
_WIKI_IMAGE = re.compile(r"\[\[(?:File|Image):([^\[\]|]{1,200})[^\[\]]{0,200}\]\]", re.IGNORECASE)
_FOOTNOTE = re.compile(r"\[\^(\w{1,20})\]:?")
_CARETS = re.compile(r"\^([\w,*]{1,9})\^|\^\(([\w, *]{1,9})\)")
_STRUCK = re.compile(r"~~[^~]{1,500}~~")
_BBCODE = re.compile(
    r"\[(b|i|u|s|sup|sub|color|size|font|url|center)(?:=[^\[\]]{1,200})?\](.{0,500}?)\[/\1\]", re.I
)
_EMPHASIS = re.compile(
    r"(?<![\w*)\]½])(\*{1,3}+)(?=[^\s*,;)/])([^*]{1,1000}+)(?<![\s(/])\1(?!\*{0,2}\w)"
    r"|(?<!\w)(_{1,3}+)(?=[^\s_])([^_]{1,1000}+)(?<!\s)\3(?!\w)"
    r"|(?<![\d'])('{2,5}+)([^']{1,1000}+)\5"
    r"|(?<![\w*])\*\*(?=[^\s*])([^*]{1,200}\*[^*\w][^*]{0,200}+)(?<!\s)\*\*(?![\w*])"
)
_TAG = re.compile(
    r"<(/?)(b|i|u|s|a|p|em|strong|sup|sub|br|del|ins|strike|span|font|small|big|code|mark|div|center|abbr|ul|ol|li"
    r"|nowiki)(?:\s[^<>]{0,500})?/?>|<!--[^<>]{0,2000}-->",
    re.IGNORECASE,
)
_MATH = re.compile(r"\$([^$]{0,40}(?:\\[td]?frac\{|\\times|\^\{)[^$]{0,40})\$")
_TEX_SIGNS = {
    "times": "×",
    "texttimes": "×",
    "dag": "†",
    "dagger": "†",
    "ddag": "‡",
    "ddagger": "‡",
    "ast": "*",
}
_TEX_SIGNS |= {
    "textonehalf": "½",
    "textonequarter": "¼",
    "textminus": "-",
    "textendash": "–",
    "textemdash": "—",
}
_TEX_SIGNS |= {"leftarrow": "←", "rightarrow": "→", "infty": "∞", "newline": " ", "quad": " "}
# Commands that change only how text looks, and those whose first argument is a colour, a size or a column.
_TEX_STYLE = re.compile(
    r"\\(?:text(?:bf|it|sc|sf|tt|rm|sl)?|math(?:rm|bf|it|sf)|emph|underline|mbox|makecell|shortstack|thead"
    r"|[a-z]+(?:series|shape|family|rule|size)|bf|it|sc|small|tiny|[lL]arge|centering|hline|tabularnewline)(?![a-zA-Z])"
    r"(?:\[[^\[\]]*\])?|\\(?:(?:row|cell|text)?color|cline|cmidrule|[hv]space|rotatebox|parbox)(?:\(\w*\)|\[[^\[\]]*\])?"
    r"\{[^{}]*\}|\\multirow\{[^{}]*\}\{[^{}]*\}|\\\\(?:\[[^\[\]]*\])?"
)
_TEX_COMMAND = re.compile(r"\\([a-zA-Z]+)((?:\[[^\[\]]*\]|\{(?:[^{}]|\{[^{}]*\})*\})*)")
_REFERENCE_TARGET = re.compile(
    r"""^ {0,3}\[([^\[\]^]{1,200})\]: *<?\S*(?:[/#]|\.[a-z])\S*(?: +["'(].*)? *$""", re.M
)
_REFERENCE_LINK = re.compile(r"\[([^\[\]]{1,200})\](?:\[([^\[\]]{0,200})\])?(?![(:])")
_WIKI_ALIAS = re.compile(r"\[\[(?!File:|Image:)[^\[\]|\n]{1,200}\|([^\[\]|\n]{1,200})\]\]", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,10};")
_HEADING = re.compile(r" {0,3}#{1,6} +(?=[^\s=:])|={2,6} *(?=[^\s=].*==\s*$)")
POSITION_OF_TAG: dict[str, Position] = {
    "sup": "raised",
    "sub": "lowered",
    "s": "struck",
    "del": "struck",
    "strike": "struck",
}


def plain(text: str) -> str:
    """The text that a person sees when the markup is rendered."""
    if text.isalnum() and text.isascii():
        return text
    if not _ANY_MARKUP.search(text):
        return tidy(text)
    if "$" in text:
        text = _MATH.sub(lambda found: without_tex(found[1]), text)
    hidden = _ESCAPE.sub(lambda found: (found[1] or found[3]).translate(_HIDE), text)
    shown = _without_brackets(hidden) if "[" in hidden else hidden
    if "^" in shown:
        shown = _CARETS.sub(lambda found: f"^{{{found[1] or found[2]}}}", shown)
    shown = _STRUCK.sub("", shown)
    for _ in range(3):
        shown, count = _EMPHASIS.subn(lambda found: found[2] or found[4] or found[6] or found[7], shown)
        if not count:
            break
    if "<" in shown:
        shown = _without_tags(shown)
    if "&" in shown:
        shown = _ENTITY.sub(lambda found: unescape(found[0]), shown)
    if hidden != text:
        shown = shown.translate(_SHOW)
    return tidy(shown) or _picture_in(text)


def without_tex(text: str) -> str:
    """The fractions, signs and raised marks of LaTeX, which PDF converters also put into Markdown."""
    text = re.sub(r"(?:\\textsuperscript|\^)\{([^{}]+)\}|\^(\w|\\[a-z]+)", r"<sup>\1\2</sup>", text)
    text = re.sub(r"\\(?:[tds]|nice)?frac\{?(\d)\}?\{?(\d)\}?", r" \1/\2", _TEX_STYLE.sub("", text))
    text = _TEX_COMMAND.sub(
        lambda found: _TEX_SIGNS[found[1]] + found[2] if found[1] in _TEX_SIGNS else UNREAD, text
    )
    return re.sub("[${}]", "", text)


def with_plain_links(text: str) -> str:
    """A whole text, less the parts of links that a cell alone cannot tell from its own brackets and pipes."""
    if "[" not in text:
        return text
    text = _WIKI_ALIAS.sub(r"[[\1]]", text)
    if not (labels := {label.casefold() for label in _REFERENCE_TARGET.findall(text)}):
        return text
    return _REFERENCE_LINK.sub(lambda link: _link_text(link, labels), _REFERENCE_TARGET.sub("", text))


def _link_text(link: re.Match[str], labels: set[str]) -> str:
    # "2[1]" keeps its brackets even where [1] is a link, or it would read as 21.
    is_mark = link[2] is None and len(link[1]) < 3
    return link[1] if (link[2] or link[1]).casefold() in labels and not is_mark else link[0]


def plain_line(line: str) -> tuple[str, bool]:
    """A whole line without its markup, and whether it is a heading."""
    if heading := _HEADING.match(line):
        return plain(line[heading.end() :].rstrip().rstrip("=").removesuffix(" #").removesuffix(" ##")), True
    return plain(line.removeprefix("> ")), False


def picture_name(alt: str | None, address: str | None) -> str:
    """What a cell that holds only a picture is called: its description, or else its file's name."""
    if alt and alt.strip():
        return tidy(alt)
    if not address or address.startswith("data:"):
        return ""
    return tidy(PurePosixPath(unquote(address.split("?")[0])).stem.replace("_", " "))


def _picture_in(text: str) -> str:
    if found := _IMAGE.search(text):
        return picture_name(found[1], found[2].split(' "')[0])
    if found := _WIKI_IMAGE.search(text):
        return picture_name(None, found[1])
    if found := _HTML_IMAGE.search(text):
        values = {name: "".join(value) for name, *value in _ATTRIBUTE.findall(found[0])}
        return picture_name(values.get("alt") or values.get("title"), values.get("src"))
    return ""


def _without_brackets(text: str) -> str:
    text = _WIKI_LINK.sub(r"\1", _WIKI_IMAGE.sub("", text))
    text = _FOOTNOTE.sub(r"^{\1}", _LINK.sub(r"\1", _IMAGE.sub("", text)))
    # Only in pairs, since [b] alone is a footnote mark.
    for _ in range(3 if "[/" in text else 0):
        text = _BBCODE.sub(_bbcode, text)
    return text


def _bbcode(found: re.Match[str]) -> str:
    tag = found[1].lower()
    return f"<{tag}>{found[2]}</{tag}>" if tag in POSITION_OF_TAG else found[2]


def _without_tags(text: str) -> str:
    """Tags that do not format text, such as <script>, stay as they were typed."""
    text = _HTML_IMAGE.sub("", text).replace("&frasl;", "⁄")
    runs: list[Run] = []
    position: Position = "plain"
    start = 0
    for found in _TAG.finditer(text):
        runs.append((text[start : found.start()], position))
        start = found.end()
        tag = (found[2] or "").lower()
        if tag in POSITION_OF_TAG:
            position = "plain" if found[1] else POSITION_OF_TAG[tag]
        elif tag in ("br", "p", "div", "li"):
            runs.append(("\n", "plain"))
    return join_runs([*runs, (text[start:], position)])
