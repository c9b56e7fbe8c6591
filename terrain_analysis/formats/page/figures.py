"""Settle what OCR read in a cell by what the rest of its column holds."""

import re
from collections import Counter

from terrain_analysis.formats.placing import Box, Boxes

_AS_DIGITS = str.maketrans("lI|Oo", "11100")
_BESIDE_FIGURE = re.compile(r"(?<=[-+−–×/\d])[lI|O](?![^\W\d]|/[^\W\d])|(?<!\w)[lI|O](?=/?\d|½| ?MPs?\b)")
_IN_CODE = re.compile(r"(?<=\b[xLR])[lI|]\b|\b[lI](?=[LR]\b)")
_CODE = re.compile(r"\b(?:[xLR]\d|\d[LR])\b")
_LONE = {"l": "1", "|": "1", "I": "1", "O": "0", "o": "0", "%": "½"}
_WHOLE = re.compile(r"[-+−–x×LR]?(\d+)[LR]?")
_GUESSED = "OCR read {!r}, which was taken for {} among figures. Compare it with the picture."
_DASHED = "A dash on a line of its own may be a piece of a rule. Compare the cell with the picture."
_UNSIGNED = "Most figures of its column are negative, and OCR may have missed a faint minus sign."
_OUTLIER = (
    "The figure is far above the rest of its column: a fraction or a footnote may have been read as a digit."
)


def settled(boxes: Boxes) -> Boxes:
    columns: dict[int, list[str]] = {}
    for (_, column), box in boxes.items():
        columns.setdefault(column, []).extend([box.text] if box.text else [])
    return {position: _settled(box, columns[position[1]]) for position, box in boxes.items()}


def _settled(box: Box, column: list[str]) -> Box:
    text = _BESIDE_FIGURE.sub(lambda found: found[0].translate(_AS_DIGITS), box.text)
    text = re.sub(r"\bN[Il1]A\b", "N/A", text)
    text = re.sub(r'(?<=[\d½])[°"”]$', "*", text)
    # LI is L1 only among such codes, and is light infantry elsewhere.
    text = _IN_CODE.sub("1", text) if any(map(_CODE.search, column)) else text
    has_figures = sum(bool(re.match(r"\W?[\d½]", other)) for other in column) > len(column) / 3
    if has_figures and text in _LONE:
        # An I or an O may be the chart's own abbreviation.
        is_plain = text in "l|" or Counter(column)[_LONE[text]] > Counter(column)[text]
        doubt = None if is_plain and text not in "I%" else _GUESSED.format(text, _LONE[text])
        return box._replace(text=_LONE[text], doubt=box.doubt or doubt)
    if "\n" in text and any(not line.strip("-— ") for line in text.split("\n")):
        return box._replace(text=text, doubt=box.doubt or _DASHED)
    signs = [other[0] in "-−–" for other in column if re.match(r"[-+−–]? ?[1-9]", other)]
    if re.match("[1-9]", text) and sum(signs) > max(1, 0.6 * len(signs)):
        return box._replace(text=text, doubt=box.doubt or _UNSIGNED)
    figures = sorted(int(found[1][:9]) for other in column if (found := _WHOLE.fullmatch(other)))
    own = _WHOLE.fullmatch(text)
    if own and len(figures) > 3 and int(own[1][:9]) > max(10, 3.5 * figures[len(figures) * 3 // 4 - 1]):
        return box._replace(text=text, doubt=box.doubt or _OUTLIER)
    return box._replace(text=text)
