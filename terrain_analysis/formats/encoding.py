"""From bytes to text, whatever program saved them."""

import codecs
import re

from terrain_analysis.model.errors import ChartError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_WIDE_FIGURE = re.compile("[０-９]")
_SAMPLE = 20_000
_WINDOWS_BYTES = {
    ord(sign): byte for byte in range(128, 160) if (sign := bytes([byte]).decode("cp1252", "ignore"))
}
_WESTERN = ("cp1252", "mac_roman", "cp850")
# What Western charts print beyond ASCII: small accented letters in words, capitals at their start, signs
# beside figures. The wrong code page turns these into rare letters, or puts them in the wrong place.
_LIKELY = re.compile(
    r"(?<=[A-Za-z])[àâäáãåæçèéêëíîïñóôöõøùúûüßœ]|[àâäéêèîôöü](?=[a-z])|(?<![A-Za-z])[ÄÖÜÉÎÅ](?=[a-z])"
    r"|(?<=[A-Z])[ÄÖÜÉÈÊÑÓÍÁ](?=[A-Z])|(?<![A-Za-z])[½¼¾×÷±§«»•–—“‘°à\xa0](?![a-z])|[†‡¹²³”…](?![A-Za-z])"
    r"|(?<=[A-Za-z])’(?=[a-zA-Zé])|[─│┼═║]"
)


def decode(data: bytes, declared: str | None = None) -> str:
    """``declared`` is the encoding that the file names. It counts unless the bytes are Unicode."""
    text = _undoubled(_decode(data, declared))
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > max(8, len(sample) // 20):
        raise ChartError(
            "it is not text, a spreadsheet, a Word file or a PDF. Save the chart as CSV or XLSX."
        )
    return text


def _undoubled(text: str) -> str:
    """UTF-8 that was opened as Windows text and saved again has Â½ for ½. Sound text fails to decode so."""
    if text.isascii():
        return text
    try:
        return text.translate(_WINDOWS_BYTES).encode("latin-1").decode("utf-8")
    except UnicodeError:
        return text


def _decode(data: bytes, declared: str | None) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    sample = data[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 8 + 4 * min(even, odd):
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    for encoding in filter(None, ("utf-8", declared)):
        try:
            return data.decode(encoding)
        except (UnicodeError, LookupError):
            continue
    mostly = data.decode("utf-8", "replace")
    if len(mostly) - len(mostly.encode("ascii", "ignore")) > 3 * mostly.count("\ufffd"):
        return mostly
    return data.decode(_code_page(sample), "replace")


def _code_page(sample: bytes) -> str:
    """A chart has too few accents for statistics, so those are kept for other alphabets."""
    scores = {page: len(_LIKELY.findall(sample.decode(page, "replace"))) for page in _WESTERN}
    best = max(scores, key=scores.__getitem__)
    high = sum(byte > 127 for byte in sample)
    if scores[best] < high / 2 and len(_WIDE_FIGURE.findall(sample.decode("cp932", "replace"))) > high / 8:
        return "cp932"
    if scores[best] < high / 2 and len(re.findall(rb"[\x80-\xff]{4}", sample)) > 2:
        from charset_normalizer import from_bytes

        if guess := from_bytes(sample).best():
            return guess.encoding
    return best
