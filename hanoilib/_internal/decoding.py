"""From the bytes of a file to its text, whatever program saved it."""

import codecs
import re

# UTF-32 comes first, because its mark begins like that of UTF-16.
_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}
_DOCUMENTS = (b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
# What Windows-1252 makes of å, ä and ö from an old Mac or from DOS.
_MISREAD = re.compile("[a-z][ŒŠ]|[a-z][†„”][a-z]")
_SAVE_AGAIN = "Save it as plain text in UTF-8."


def decode(data: bytes, name: str) -> str:
    """The text, from UTF-8, UTF-16, UTF-32 or Windows-1252.

    >>> decode("fån".encode("utf-16"), "a.txt"), decode(b"f\\xe5n", "a.txt")
    ('fån', 'fån')
    """
    not_text = ValueError(f"{name} is a binary file, not plain text. {_SAVE_AGAIN}")
    encoding = _encoding(data)
    is_narrow = encoding == "utf-8"
    if data.startswith(_DOCUMENTS) or (is_narrow and b"\0" in data):
        raise not_text
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if not is_narrow or _CONTROL.search(data.decode("latin-1")):
            raise not_text from None
        # Line by line, since a list may be two files joined together.
        text = "\n".join(_decode_line(line, name) for line in data.splitlines())
    if _CONTROL.search(text):
        raise not_text
    return text.replace("\N{BYTE ORDER MARK}", "").rstrip("\x1a")  # DOS's end of file


def _encoding(data: bytes) -> str:
    for encoding, marks in _MARKS.items():
        if data.startswith(marks):
            return encoding
    # In UTF-16, every other byte of a text in Latin letters is zero.
    even, odd = data[0:1000:2], data[1:1000:2]
    if odd.count(0) > len(odd) / 2:
        return "utf-16-le"
    if even.count(0) > len(even) / 2:
        return "utf-16-be"
    return "utf-8"


def _decode_line(line: bytes, name: str) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        text = line.decode("cp1252", errors="replace")
    if "\N{REPLACEMENT CHARACTER}" in text or _MISREAD.search(text):
        raise ValueError(
            f"{name} is in an encoding other than UTF-8, UTF-16 and Windows-1252: "
            f"one line comes out as {text[:40]!r}. {_SAVE_AGAIN}"
        )
    return text
