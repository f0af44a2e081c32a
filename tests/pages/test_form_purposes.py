import pytest

from tests.pages.markup import SITE, page
from webmorph.actors.prober.experiments.offers import offered_parameters
from webmorph.projections.page.addresses.risk import acts
from webmorph.projections.page.forms.reading import read_forms
from webmorph.projections.page.markup.dom import Document


def forms(markup, **options):
    return read_forms(Document(page(markup, **options)))


@pytest.mark.parametrize(
    ("markup", "query"),
    [
        ('<form method="post"><input name="szo"><button>Keresés</button></form>', "szo"),
        ('<form><input name="x" placeholder="بحث"></form>', "x"),
        ('<form><input name="x" value="Найти на сайте"></form>', "x"),
        ('<form><input name="x"><input type="image" src="/i/btn_search.gif"></form>', "x"),
        ('<div id="search"><form><input name="x"></form></div>', "x"),
        ('<form method="post"><input name="x"><input type="hidden" name="task" value="search"></form>', "x"),
        ('<form action="/find"><input name="date_from"><input name="town"></form>', "town"),
        ('<form><input name="who" placeholder="Search by name or e-mail"></form>', "who"),
        ('<form method="post" action="/s?csrf=1"><input name="q"></form>', "q"),
        ('<noscript><form><input name="q"></form></noscript>', "q"),
        # No request carries words from these.
        ('<form method="post"><select name="town"><option>Ayr</select><button>Buscar</button></form>', ""),
        ('<form><input id="search"></form>', ""),
        ('<form action="javascript:go()"><input name="q"></form>', ""),
    ],
)
def test_a_search_is_known_in_any_language_and_by_any_method(markup, query):
    (form,) = forms(markup)

    assert (form.kind, form.risk, form.query) == ("search", "read", query)


@pytest.mark.parametrize(
    "markup",
    [
        '<form><select name="size"><option>S</select><button>In den Warenkorb</button></form>',
        '<form><select name="size"><option>S</select><button>カートに入れる</button></form>',
        '<form><select name="size"><option>S</select><input type="hidden" name="product_id" value="3"></form>',
        '<form><select name="size"><option>S</select><a href="#">Add to basket</a></form>',
        '<form><input name="q"><button>Suche speichern</button></form>',
        '<form><input name="number"><button>Maksa lasku</button></form>',
        '<form><input name="number"><input type="hidden" name="form_token" value="1f"></form>',
        '<form><input name="a" class="search-input" value="Votre courriel"></form>',
        '<form id="poll"><input type="radio" name="a" value="1"><input type="radio" name="a" value="2"></form>',
        '<form action="/comment"><input name="text"></form>',
        '<form action="/forgot_password"><input name="who"><button>Search</button></form>',
        '<form method="post" action="/?do=subscribe"><input name="q"></form>',
        '<form><input name="q"><button formaction="/alerts/create">Go</button></form>',
        f'<form method="post"><input id="search"><p>{"All of the page. " * 70}</p></form>',
    ],
)
def test_a_form_that_may_write_is_never_called_read(markup):
    assert [form.risk for form in forms(markup)] == ["write"]


def test_a_search_is_sent_with_its_own_button():
    (form,) = forms(
        '<form><input name="q"><button name="do" value="c">Clear</button><button name="do" value="s">Find</button>'
    )

    assert (form.risk, form.defaults) == ("read", (("do", "s"),))


def test_a_relative_action_follows_the_base_and_a_missing_one_does_not():
    found = forms('<form action="find"></form><form></form>', url=f"{SITE}/things?x=1", head='<base href="/shop/">')

    assert [form.action for form in found] == [f"{SITE}/shop/find", f"{SITE}/things"]


def test_forms_between_the_rows_of_one_table_have_each_their_own_controls():
    row = '<form><tr><td><input name="{}"></td></tr></form>'

    found = forms(f"<table>{row.format('q')}{row.format('email')}</table>")

    assert [(form.risk, len(form.controls)) for form in found] == [("read", 1), ("write", 1)]


def test_a_name_with_brackets_stays_on_the_wire_and_any_is_no_choice():
    found = forms(
        """<form><select name="colours[]"><option value="">Any<option value="1">Red<option value="2">Blue</select>
        <label><input type="checkbox" name="sizes[]" value="s">Small</label>
        <label><input type="checkbox" name="sizes[]" value="l">Large</label></form>"""
    )

    offers = offered_parameters(f"{SITE}/things", [], found, [])

    assert {each.name: (each.key, [option.value for option in each.options]) for each in offers} == {
        "colours": ("colours[]", ["1", "2"]),
        "sizes": ("sizes[]", ["s", "l"]),
    }


@pytest.mark.parametrize(
    "target", ["/beitrag/3/loeschen", "/cerrar-sesion", "/panier/ajouter/3", "/?akcja=1&usun=3", "/товар/3/удалить"]
)
def test_a_url_acts_in_other_languages_too(target):
    assert acts(SITE + target, "")


@pytest.mark.parametrize(
    "label", ["Se déconnecter", "Añadir al carrito", "В корзину", "Çıkış yap", "削除する", "加入购物车", "تسجيل الخروج"]
)
def test_a_label_acts_in_other_languages_too(label):
    assert acts(f"{SITE}/x", label)


@pytest.mark.parametrize("name", ["La Place", "Mark's", "Commander", "Voter", "Konto richtig löschen", "削除の方法"])
def test_a_name_that_resembles_an_order_does_not_act(name):
    assert not acts(f"{SITE}/{name}", name)
