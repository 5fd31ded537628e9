from hypothesis import given
from hypothesis import strategies as st

from docinspect.engine.io.pdf import font
from docinspect.engine.io.pdf.lines import wrapped

NUMBERS = ["1518-1524", "12 000", "105063", "3,5", "12r", "30\xa0×\xa031\xa0mm"]
WORDS = ["Petit,", "de", "Allerdurchlauchtigsten", "BnF_Res_btv_", "page-"]
PARTS = st.tuples(
    st.sampled_from(WORDS), st.sampled_from(["", " ", "\n"]), st.sampled_from(NUMBERS)
)


@given(st.lists(PARTS, min_size=1, max_size=5), st.integers(70, 200))
def test_lines_fit_lose_nothing_and_never_break_a_number(parts, width):
    text = " ".join(map("".join, parts))
    lines = wrapped(text, width, 6.5)
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert all(6.5 * font.text_width(line) <= width for line in lines)
    for number in NUMBERS:
        assert sum(line.count(number) for line in lines) == text.count(number)
