"""Readers of creatures, one module a format. The format is found from the content."""

from pathlib import Path

from gm_screen.domain.phrase import Refusal, phrase
from gm_screen.importers import bits_json, loose_json, roster_csv
from gm_screen.importers.findings import Findings
from gm_screen.importers.text_files import read_text, unwrapped
from gm_screen.reference.edition import Edition


def read_file(path: Path, edition: Edition) -> Findings:
    try:
        text = unwrapped(read_text(path))
        read = bits_json.read if loose_json.looks_like(text) else roster_csv.read
        return read(text, path.name, edition)
    except Refusal as refusal:
        raise refusal.at(refusal.place or phrase("in-file", file=path.name)) from None
