"""From bytes to text, whatever program saved them."""


def decode(data: bytes) -> str:
    from chardet import EncodingEra, detect

    # Spreadsheets save Windows code pages, which the ISO ones resemble but for ½, ¼ and ¾.
    eras = EncodingEra.ALL & ~EncodingEra.LEGACY_ISO
    found = detect(data, encoding_era=eras, prefer_superset=True, max_bytes=len(data) + 1)
    return data.decode(found["encoding"] or "utf-8", "replace")
