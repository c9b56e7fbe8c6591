"""HTML, BBCode and MediaWiki tables inside a text. The last two are HTML in another spelling."""

import re
from collections.abc import Iterator
from html import escape

from terrain_analysis.formats.text.markup import plain
from terrain_analysis.formats.unread import GUESSED

_EDGE = re.compile(
    r"(?P<html><table\b)|(?P<bbcode>\[table\b[^\[\]\n]{0,200}\])|(?P<wiki>^[ :]{0,9}\{\|)"
    r"|</table>|\[/table\]|^ {0,9}\|\}",
    re.IGNORECASE | re.MULTILINE,
)
_BBCODE_TAG = re.compile(r"\[(/?(?:table|tr|td|th))\b([^\[\]]{0,200})\]", re.IGNORECASE)
_SPAN = re.compile(r"""(?:row|col)span ?= ?["']?\d{1,12}""", re.IGNORECASE)
_ATTRIBUTES = re.compile(r""" *+(?:[\w-]++ *+= *+(?:"[^"|]*+"|'[^'|]*+'|[^\s|]++);? *+)*+\|(?!\|)""")
_TEMPLATE = re.compile(r"\{\{([^{}|]{1,40})(?:\|([^{}]{0,200}))?\}\}")
_DEEPEST_TEMPLATE = 4
_REFERENCE = re.compile(r"<ref\b[^<>]{0,200}(?:/>|>[^<]{0,2000}</ref>)")


def embedded_tables(text: str) -> Iterator[tuple[int, int, str]]:
    """Where each table starts and ends, and the table as HTML."""
    if not any(sign in text for sign in ("<t", "<T", "[t", "[T", "{|")):
        return
    depth, start, kind = 0, 0, ""
    for edge in _EDGE.finditer(text):
        if edge.lastgroup:
            if not depth:
                start, kind = edge.start(), edge.lastgroup
            depth += 1
        elif depth:
            depth -= 1
            table = text[start : edge.end()] if not depth else ""
            # Markup within one cell of a delimited file is that cell's text.
            if table and text[start - 1 : start] not in ("\t", ",", ";", '"'):
                yield start, edge.end(), {"bbcode": _from_bbcode, "wiki": _from_wiki}.get(kind, str)(table)


def _text(markup: str) -> str:
    return escape(plain(markup)).replace("\n", "<br>")


def _spans(attributes: str) -> str:
    return "".join(" " + re.sub("[\"' ]", "", span) for span in _SPAN.findall(attributes))


def _from_bbcode(table: str) -> str:
    pieces = _BBCODE_TAG.split(table)
    tags = zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True)
    return "".join(f"<{name}{_spans(attributes)}>{_text(text)}" for name, attributes, text in tags)


def _from_wiki(table: str) -> str:
    # Each entry is a tag and the text that follows it.
    entries = [["<table><tr>", ""]]
    table = _REFERENCE.sub(GUESSED, table)
    for _ in range(_DEEPEST_TEMPLATE):
        table = _TEMPLATE.sub(_template, table)
    for line in table.split("\n")[1:-1]:
        line = line.strip()
        if line.startswith("|-"):
            entries.append(["<tr>", ""])
        elif line.startswith("|+"):
            entries[0] = [f"<table><caption>{_text(line[2:].rpartition('|')[2])}</caption><tr>", ""]
        elif line.startswith(("|", "!")):
            name = "th" if line[0] == "!" else "td"
            for cell in re.split(r"\|\||!!" if name == "th" else r"\|\|", line[1:]):
                found = _ATTRIBUTES.match(cell)
                entries.append(
                    [f"<{name}{_spans(found[0]) if found else ''}>", cell[found.end() if found else 0 :]]
                )
        else:
            entries[-1].append(line)
    return (
        "".join(tag + _text("\n".join(lines)) for tag, *lines in entries).replace("<tr><tr>", "<tr>")
        + "</table>"
    )


def _template(found: re.Match[str]) -> str:
    """Each wiki defines its own templates, so all but fractions and raised text are a guess."""
    name = found[1].strip()
    values = [value for value in (found[2] or "").split("|") if value and "=" not in value]
    if name.lower() in ("frac", "sfrac") and values:
        *whole, above, below = values if len(values) > 1 else ["1", *values]
        return " ".join(["", *whole, f"{above}/{below}"])
    if name.lower() == "sup" and values:
        return f"<sup>{values[0]}</sup>"
    # One that clings to a word or figure is a note on it. Others show their last value, after any options.
    clings = found.string[found.start() - 1 : found.start()].isalnum()
    return ("" if clings else [name, *values][-1]) + GUESSED
