import pytest
from pypdf import PdfReader

from gm_screen.printing.pdf import write_pdf


@pytest.fixture(autouse=True)
def _fonts(qapp):
    pass


@pytest.fixture
def read(tmp_path):
    def through_a_pdf(sheets):
        write_pdf(tmp_path / "out.pdf", sheets)
        return PdfReader(tmp_path / "out.pdf").pages

    return through_a_pdf
