from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nutgraf.text.quotations import quotations_in


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('She said "no" and "never."', [('"no"', True), ('"never."', True)]),
        ("``It was `old','' he said.", [("``It was `old',''", True)]),
        ("‘It isn’t safe,’ the workers’ union said.", [("‘It isn’t safe,’", True)]),
        ("He said: “It goes on", [("“It goes on", False)]),
        ("and it ends,” he said.", [("and it ends,”", False)]),
        ("The '90s were the dockers' best, with 12\" pipes.", []),
        ("She starred in 'Ello Essel for years.", []),
        ("He said: 'It goes on", [("'It goes on", False)]),
        ('They called it " a disgrace ."', [('" a disgrace ."', True)]),
    ],
)
def test_quotations_are_found_with_any_marks(text, expected):
    found = quotations_in(text, 0, len(text))
    assert [(text[begin:end], whole) for begin, end, whole in found] == expected


@given(st.text("\"'`“”‘’ a1,", max_size=30))
def test_quotations_are_in_order_and_apart(text):
    found = quotations_in(text, 0, len(text))
    assert all(0 <= begin < end <= len(text) for begin, end, _ in found)
    assert all(one.end <= other.begin for one, other in pairwise(found))
