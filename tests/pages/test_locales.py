import pytest

from tests.pages.markup import each, items_of, page
from tests.pages.test_values import column
from webmorph.projections.page.data.columns import columns_in, fields_of
from webmorph.projections.page.data.values import json_value
from webmorph.projections.page.fields import type_of
from webmorph.projections.page.markup.dom import Document
from webmorph.projections.page.markup.furniture import read
from webmorph.projections.page.refusals.nothing import NONSENSE, learn_nothing, says_nothing
from webmorph.projections.page.text.keywords import telling_words
from webmorph.projections.page.text.values import currency_in
from webmorph.projections.page.text.words import identifier


@pytest.mark.parametrize(
    ("text", "language", "value"),
    [
        ("١٬٢٣٤٫٥٠ ر.س", "ar", 1234.5),
        ("۱۲۳ تومان", "fa", 123),
        ("￥１，２００", "ja", 1200),
        ("1,200円（税込）", "ja", 1200),
        ("1億2,500万円", "ja", 125_000_000),
        ("3.5万元", "zh", 35_000),
        ("1만 2000원", "ko", 12_000),
        ("₹१,२३,४५६", "hi", 123_456),
        ("1 299,50 руб.", "ru", 1299.5),
        ("Rp 15.000", "id", 15_000),
        ("12,- Kč", "cs", 12),
        ("1.234", "de-CH", 1.234),
        ("0.125", "de", 0.125),
        ("１２件", "ja", 12),
        ("03/04/2024", "fr", "2024-04-03"),
        ("03/04/2024", "en-GB", "2024-04-03"),
        ("٣ مارس ٢٠٢٤", "ar", "2024-03-03"),
        ("3 كانون الثاني 2024", "ar", "2024-01-03"),
        ("3 במרץ 2024", "he", "2024-03-03"),
        ("3 марта 2024 г.", "ru", "2024-03-03"),
        ("1º de maio de 2024", "pt-BR", "2024-05-01"),
        ("3 d’abril de 2024", "ca", "2024-04-03"),
        ("2024. március 3.", "hu", "2024-03-03"),
        ("3 tháng 4, 2024", "vi", "2024-04-03"),
        ("3 मार्च 2024", "hi", "2024-03-03"),
        ("3 มีนาคม 2567", "th", "2024-03-03"),
        ("3 มี.ค. 2567", "th", "2024-03-03"),
        ("令和６年３月９日", "ja", "2024-03-09"),
        ("2024년 3월 9일", "ko", "2024-03-09"),
        ("3. März 2024", "en", "2024-03-03"),
        ("3 listopada 2024", "pl", "2024-11-03"),
        ("3. listopada 2024.", "hr", "2024-10-03"),
    ],
)
def test_a_value_is_read_as_its_locale_writes_it(text, language, value):
    assert column([text], language) == [value]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("$1.2k", "en"),
        ("$1.2 million", "en"),
        ("€ 1,2 Mio.", "de"),
        ("1.2万", "zh"),
        ("3千500円", "ja"),
        ("Rp 15.000", "en"),
        ("Euro 2024", "de"),
        ("03/04/2024", "en-US"),
        ("03/04/2024", "ja"),
        ("3 out 2024", "en"),
        ("۱۴۰۲/۱۲/۱۳", "fa"),
        ("3/3/2567", ""),
        ("3 дня назад", "ru"),
        ("3日前", "ja"),
        ("3 gün önce", "tr"),
    ],
)
def test_what_a_locale_does_not_settle_stays_text(text, language):
    assert column([text], language) == [text]


def test_the_column_outranks_the_language():
    assert column(["03/04/2024", "03/14/2024"], "de") == ["2024-03-04", "2024-03-14"]


def test_a_column_of_small_numbers_is_ready_for_a_large_one():
    assert type_of(["12", "980"], "de") == ("number", "decimal_comma")


def test_the_sign_of_the_yuan_is_not_the_yuan_everywhere():
    assert [currency_in("120元", language) for language in ("zh-CN", "zh-TW")] == ["CNY", "元"]


@pytest.mark.parametrize(
    ("declared", "text", "language"),
    [
        ("pt_br", "Hello", "pt-BR"),
        ("en", "Die Kanne ist aus Kupfer und wird mit einem Deckel geliefert", "de"),
        ("en-GB", "The van de Graaff generator is on sale for you, with Les Paul and La Paz", "en-GB"),
        ("", "銅のやかんです", "ja"),
        ("", "Медный чайник", "ru"),
        ("", "Kettle", ""),
    ],
)
def test_the_text_tells_the_language_where_the_page_does_not(declared, text, language):
    assert Document(page(text, language=declared)).language == language


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("Größe", "size"),
        ("Цена", "price"),
        ("السعر", "price"),
        ("מחיר", "price"),
        ("कीमत", "price"),
        ("ราคา", "price"),
        ("商品価格", "product_price"),
        ("件のコメント", "comments"),
        ("Mis à jour le", "updated"),
        ("categoria", "category"),
        ("Preis pro Nacht", "preis_pro_nacht"),
        ("日本", "riben"),
        ("todos", "todos"),
    ],
)
def test_common_labels_are_named_in_english(label, name):
    assert identifier(label) == name


def test_markup_names_what_could_only_be_transliterated():
    rows = each('<li><a href="/t/{n}">{name}</a><p>焙煎度：<span class="roast">R{n}</span></p><p>{n}件のコメント</p>')
    assert items_of(f"<ul>{rows}</ul>", language="ja")[1] == {
        "title": "Oak stool",
        "url": "https://shop.example/t/2",
        "roast": "R2",
        "comments": 2,
    }


@pytest.mark.parametrize(
    ("title", "words"),
    [
        ("Чайник из меди", ["Чайник", "меди"]),
        ("銅製のケトルと急須", ["銅製", "ケトル", "急須"]),
        ("구리 주전자", ["구리", "주전자"]),
        ("כוס על שולחן", ["כוס", "שולחן"]),
        ("तांबे की केतली", ["तांबे", "केतली"]),
        ("Eine Kanne oder Tasse", ["kanne", "tasse"]),
    ],
)
def test_search_words_are_whole_words_of_any_script(title, words):
    assert telling_words([title]) == words


@pytest.mark.parametrize(
    ("markup", "value"),
    [
        ('<span title="2024-03-0{n} 10:00">vor {n} Tagen</span>', "2024-03-02T10:00:00"),
        ('<abbr data-timestamp="170{n}000000">{n}日前</abbr>', "2023-12-08T01:46:40+00:00"),
        ('<span title="2024-03-0{n} 10:00">1{n} months</span>', "2024-03-02T10:00:00"),
        ('<span title="Click here">{n} days ago</span>', "2 days ago"),
    ],
)
def test_a_relative_time_is_a_date_only_if_the_markup_has_one(markup, value):
    rows = each(f'<li><a href="/t/{{n}}">{{name}}</a> {markup}')
    assert items_of(f"<ul>{rows}</ul>")[1]["date"] == value


@pytest.mark.parametrize(
    ("key", "texts", "name", "values"),
    [
        ("preis", ["1.299,00 €", "12,50 €"], "price", [1299, 12.5]),
        ("prix", ["1 299,00", "12,50"], "price", [1299, 12.5]),
        ("price", ["1.299 €", "12 €"], "price", ["1.299 €", "12 €"]),
        ("fecha", ["03/04/2024", "13/04/2024"], "date", ["2024-04-03", "2024-04-13"]),
        ("datum", ["3. März 2024", "1. Mai 2024"], "date", ["2024-03-03", "2024-05-01"]),
        ("date", ["03/04/2024", "05/04/2024"], "date", ["03/04/2024", "05/04/2024"]),
    ],
)
def test_strings_in_json_are_settled_by_their_column(key, texts, name, values):
    objects = [{"title": f"No. {n}", key: text} for n, text in enumerate(texts)]
    field = fields_of(columns_in(objects), "/title", "", 5)[0]
    assert (field.name, [json_value(each, field, page("")) for each in objects]) == (name, values)


@pytest.mark.parametrize(
    "notice", ["无结果", "「{}」に一致する商品は見つかりません", "لم يتم العثور على {}", "النتائج: ٠"]
)
def test_no_hits_is_learnt_in_any_script(notice):
    empty, later = (read(page(f"<main><p>{notice.format(word)}</p></main>")) for word in (NONSENSE, "茶"))
    full = read(page("<main><p>النتائج: ١٢</p></main>"))
    nothing = learn_nothing([empty], [full])
    assert (says_nothing(later, nothing), says_nothing(full, nothing)) == (True, False)
