import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm_screen.commands.tokens import quoted, tokenize
from gm_screen.domain.messages import Refusal
from gm_screen.domain.names import one_line


@pytest.mark.parametrize(
    ("line", "texts"),
    [
        (" hurt\t'Orc 1'\xa03 ", ["hurt", "Orc 1", "3"]),
        ("show „Orc 1” “Orc 2”", ["show", "Orc 1", "Orc 2"]),
        ("show D'Arcy # the tall one's sheet", ["show", "D'Arcy"]),
        ('set a notes="x # y" player=Ola#1', ["set", "a", "notes=x # y", "player=Ola#1"]),
        ('fight "Orc 1"=12 ""', ["fight", "Orc 1=12", ""]),
        ("# only a comment", []),
    ],
)
def test_a_line_is_split_at_spaces_outside_quotes_up_to_its_comment(line, texts):
    assert [token.text for token in tokenize(line)] == texts


def test_a_pair_is_parted_at_its_first_unquoted_equals_sign():
    [token] = tokenize('"a=b"=c=d')
    assert (token.name, token.value) == ("a=b", "c=d")


def test_an_open_quote_is_refused():
    with pytest.raises(Refusal, match="open-quote"):
        tokenize('show "Orc 1')


@given(st.text("ab '\"“”„‘’#=:", min_size=1, max_size=8).map(one_line).filter(bool))
def test_any_name_can_be_quoted_as_one_word(name):
    assert [(token.text, token.equals_at) for token in tokenize(quoted(name))] == [(name, None)]


def test_a_line_longer_than_any_note_is_refused():
    with pytest.raises(Refusal, match="too-long"):
        tokenize("note " + "x" * 100_000)
