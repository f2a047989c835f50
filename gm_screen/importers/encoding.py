"""Text from files as editors and spreadsheets really save it."""

import codecs
import os
import re
import unicodedata
from pathlib import Path

from gm_screen.domain import limits
from gm_screen.domain.messages import Refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# A general detector misjudges a sheet of five rows. Ours are in Polish or a western language, so the
# code page is the one that gives most of its own language's letters; the earlier wins a tie.
_POLISH, _WESTERN = "ąćęłńóśźżĄĆĘŁŃÓŚŹŻ", "àáâäåæçèéêëíîïóôöøùúûüßÁÄÅÆÉÖØÜ"
_PUNCTUATION = "\xa0–—„“”‘’×"
_CODE_PAGES = {
    "cp1250": _POLISH,
    "iso8859-2": _POLISH,
    "cp1252": _WESTERN,
    "cp852": _POLISH,
    "mac-latin2": _POLISH,
    "mac-roman": _WESTERN,
}
_OTHER_SCRIPTS = ["cp1251", "koi8_r", "cp866", "cp1253", "cp932", "gb18030", "big5", "cp949"]
_SAMPLE = 2**20


def read_text(path: Path) -> str:
    return decode(read_bytes(path))


def read_bytes(path: Path, archive_opening: re.Pattern[bytes] | None = None) -> bytes:
    """Reads a file up to the size limit, which is higher for a whole campaign."""
    try:
        with path.open("rb") as file:
            is_archive = archive_opening and archive_opening.match(file.peek())
            most = limits.ARCHIVE_BYTES if is_archive else limits.FILE_BYTES
            # A pipe has no size to ask for.
            size = os.fstat(file.fileno()).st_size
            data = b"" if size > most else file.read(size or most + 1)
    except FileNotFoundError:
        raise Refusal("no-such-file", path=str(path)) from None
    except OSError as error:
        raise Refusal("cannot-read", path=str(path)) from error
    if max(size, len(data)) > most:
        raise Refusal("file-too-large", n=most // 2**20)
    return data


def decode(data: bytes) -> str:
    if data.startswith(b"%PDF-"):
        raise Refusal("pdf-not-text")
    try:
        text = data.decode(unicode_encoding(data))
    except UnicodeDecodeError:
        if unicode_encoding(data) not in ("utf-8", "utf-8-sig"):
            raise Refusal("not-text") from None
        text = _in_code_page(data.removeprefix(codecs.BOM_UTF8))
    if "\0" in text:
        raise Refusal("not-text")
    return tidied(text)


def tidied(text: str) -> str:
    text = re.sub("[\0\ud800-\udfff]", "\ufffd", text).lstrip("\ufeff")
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def unicode_encoding(data: bytes) -> str:
    """Names the Unicode encoding of the bytes, if they have one."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data.count(0) * 4 > len(data):
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    return "utf-8"


def _in_code_page(data: bytes) -> str:
    """Decodes from a code page, but keeps UTF-8 lines, which another editor may have added."""
    lines = data.splitlines(keepends=True)
    in_utf8 = [_as_utf8(line) for line in lines]
    others = b"".join(line for line, text in zip(lines, in_utf8, strict=True) if text is None)
    page = _code_page(others[:_SAMPLE])
    return "".join(text or line.decode(page, "replace") for line, text in zip(lines, in_utf8, strict=True))


def _code_page(data: bytes) -> str:
    page = max(_CODE_PAGES, key=lambda page: _fitness(data, page))
    high = len(re.findall(rb"[\x80-\xff]", data))
    # In another script whole words are outside ASCII, as in Polish only the odd one is.
    foreign = re.findall(rb"[\x80-\xff][\x80-\xff ]{2,}", data)
    is_polish = _CODE_PAGES[page] == _POLISH and _fitness(data, page) == high
    if is_polish or sum(map(len, foreign)) < 0.8 * high:
        return page
    from charset_normalizer import from_bytes

    matches = from_bytes(b" ".join(re.findall(rb"[\x80-\xff][@-\xff ]*", data)), cp_isolation=_OTHER_SCRIPTS)
    best = matches.best()
    return best.encoding if best else page


def _as_utf8(line: bytes) -> str | None:
    # "ÓŻ" of Windows-1250 is valid UTF-8 too, but for no Latin letter.
    text = line.decode("utf-8", errors="replace")
    return None if re.search("[^\0-\u017f\u2000-\u22ff]", text) else text


def unwrapped(text: str) -> str:
    """Removes the colour codes and code fences that copying from a terminal or a chat adds."""
    return re.sub(r"\x1b\[[0-9;]*m|^[ \t]*```\w*[ \t]*$", "", text, flags=re.MULTILINE)


def _fitness(data: bytes, code_page: str) -> int:
    text = data.decode(code_page, errors="replace")
    return -1 if "\ufffd" in text else sum(map(text.count, _CODE_PAGES[code_page] + _PUNCTUATION))
