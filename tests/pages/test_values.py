import pytest
from hypothesis import given
from hypothesis import strategies as st

from webmorph.projections.page.fields import type_of
from webmorph.projections.page.text.dates import read_date
from webmorph.projections.page.text.values import money_in, read_money, read_number


def column(texts, language="en"):
    """A column's values, in the type that the whole of it settles."""
    kind, notation = type_of(texts, language)
    read = {"number": read_number, "money": read_money, "date": lambda text, how: read_date(text, how, language)}
    return [read[kind](text, notation) for text in texts] if kind in read else texts


@pytest.mark.parametrize(
    ("texts", "language", "values"),
    [
        (["1,234", "12"], "en", [1234, 12]),
        (["1,234", "12"], "de", [1.234, 12]),
        (["1.234", "12,5"], "en", [1234, 12.5]),
        (["-3.5", "2"], "en", [-3.5, 2]),
        (["1 reply", "12 replies"], "en", [1, 12]),
        (["£1,200.20", "from £3"], "en", [1200.2, 3]),
        (["1.200,20 €", "3,00 €"], "en", [1200.2, 3]),
        (["CHF 1’200.20"], "de", [1200.2]),
        (["Pack of 6 £5.00", "12:30 £9.50"], "en", [5, 9.5]),
        (["1 250:50 kr", "16:- kr"], "sv", [1250.5, 16]),
        (["12€50", "−3,20 €"], "fr", [12.5, -3.2]),
        (["$.99", "$1.50"], "en", [0.99, 1.5]),
        (["£4", "£5", "Sold out"], "en", [4, 5, None]),
        (["2024-03-03 03:30 PM", "2024-03-03 15:30 UTC"], "en", ["2024-03-03", "2024-03-03T15:30:00+00:00"]),
        (["-$5.00", "$5.00"], "en", [-5, 5]),
        (["2024-01-06", "2024-02-01 10:30:00 +01:00"], "en", ["2024-01-06", "2024-02-01T10:30:00+01:00"]),
        (["March 3rd, 2024", "Edited on 12 Sept 2023, at 9"], "en", ["2024-03-03", "2023-09-12"]),
        (["3. März 2024"], "de", ["2024-03-03"]),
        (["2024年3月9日"], "ja", ["2024-03-09"]),
        (["01/02/2024", "13/02/2024"], "en", ["2024-02-01", "2024-02-13"]),
        (["01/02/2024", "01/13/2024"], "en", ["2024-01-02", "2024-01-13"]),
    ],
)
def test_a_column_settles_how_its_values_are_read(texts, language, values):
    assert column(texts, language) == values


@pytest.mark.parametrize(
    "texts",
    [
        ["01/02/2024", "03/04/2024"],
        ["007", "012"],
        ["1.2.3", "1.4.0"],
        ["1.2k", "3k"],
        ["2 KB", "3 MB"],
        ["3 days ago", "4 days ago"],
        ["May 2015", "May 2016"],
        ["Room 4", "Room 5"],
        ["SKU-12", "SKU-13"],
        ["£5 to £9", "£6 to £8"],
        ["12345678901234567890"],
        ["30 February 2024"],
        ["5 - 9 €", "6-8 €"],
        ["1.299 €", "12 €"],
        ["£10 per month", "£100 per year"],
        ["Gift card £10", "Oak stool"],
        ["<5", "12"],
        ["1000+", "12"],
        ["+44 207 946", "+44 207 111"],
        ["1.9", "1.10"],
        ["3-5 March 2024"],
        ["3 March to 5 April 2024"],
    ],
)
def test_what_is_ambiguous_stays_text(texts):
    assert column(texts) == texts


def test_a_symbol_that_currencies_share_is_not_guessed():
    assert [money_in(text)[1] for text in ("$5", "US$5", "5 €")] == ["$", "USD", "EUR"]


@given(st.integers(0, 10**12))
def test_any_sum_reads_back(cents):
    assert column([f"£{cents / 100:,.2f}"]) == [cents / 100]


@given(st.lists(st.text("0123456789.,-/: £€TZ+Mayk²٣", max_size=24), min_size=1, max_size=4))
def test_no_column_breaks_the_reading(texts):
    assert len(column(texts)) == len(texts)
