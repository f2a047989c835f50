from random import Random

from gm_screen.gui.journal.paragraph_view import Paragraph, ParagraphView

_MARKUP = (
    "plain",
    "<b>bold</b>",
    'a <a href="x">link</a>',
    "two<br>lines",
    '<span style="color:red">red</span>',
)


def looks(view):
    block, found = view.document().begin(), []
    while block.isValid():
        runs = [(run.start, run.length, run.format.properties()) for run in block.textFormats()]
        found.append((block.text(), block.blockFormat().topMargin(), block.blockFormat().leftMargin(), runs))
        block = block.next()
    return found


def test_after_any_changes_it_looks_as_if_written_afresh(qtbot):
    random, edited = Random(1), ParagraphView()
    choices = [Paragraph(text, place, 3 * place) for place, text in enumerate(_MARKUP)]
    for _ in range(200):
        paragraphs, fresh = random.choices(choices, k=random.randint(1, 7)), ParagraphView()
        edited.display(paragraphs)
        fresh.display(paragraphs)
        assert looks(edited) == looks(fresh)
        assert [each[1] for each in looks(edited)] == [each.above for each in paragraphs]
