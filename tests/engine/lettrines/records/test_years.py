import pytest

from docinspect.engine.lettrines.records.years import read_years, short_year


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("1518", (1518, 1518)),
        ("[ca. 1520?]", (1520, 1520)),
        ("1518-24", (1518, 1524)),
        ("1498–1502", (1498, 1502)),
        ("1521/2", (1521, 1522)),
        ("entre 1518 et 1524", (1518, 1524)),
        ("1518-03-24", (1518, 1518)),
        ("12/03/1518", (1518, 1518)),
        ("152-", (1520, 1529)),
        ("1520s", (1520, 1529)),
        ("[15..]", (1500, 1599)),
        ("M.D.L.", (1550, 1550)),
        ("Anno M. D. XLIIII", (1544, 1544)),
        ("m.cccc.lxxxxiij", (1493, 1493)),
        ("CIↃ IↃ LXXX", (1580, 1580)),
        ("MDXX Lyon", (1520, 1520)),
        ("M.D.XVIII - M.D.XXIV", (1518, 1524)),
        ("s.d.", None),
        ("M. Vidal", None),
        ("", None),
    ],
)
def test_a_year_is_read_as_catalogues_and_title_pages_write_it(text, years):
    assert read_years(text) == years


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("M.D.XXIX.", "1529"),
        ("[ca. 1535?]", "[ca. 1535?]"),
        ("before 12 March 1528", "1528…"),
        ("s.d.", "s.d."),
    ],
)
def test_a_card_has_room_for_any_year(text, short):
    assert short_year(text) == short
