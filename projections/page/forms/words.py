"""The words by which a form shows its purpose, in the web's common languages. They match lower-case text."""

import re

from webmorph.projections.page.text.words import vocabulary


def _any_of(alternatives: str) -> re.Pattern[str]:
    return re.compile("|".join(alternatives.split()))


SEARCH = _any_of(
    r"""(?<!\bre)search \bsrch \bfind(er)?\b (?<!j)query keyword \blook\s?up locator
    suche \bsuch(?!\b) \bfinden\b cherch \btrouver\b busca b[uú]squeda buscador pesquis \bprocurar?\b
    \b(ri)?cerca(r|dor)?\b \btrova\b zoek \bs[oöø]k\b \bsök søg \bhae\b haku\b \betsi\b \botsi \bleita?\b
    szuk hled h[lľ]ad keres \bc[aă]ut[aă] pretra \btra[zž]i\b iskanje \bišči meklē ieško paiešk
    \bara(ma)?\b \bcari\b pencarian t[iì]m\s?ki[eế]m αναζ[ηή]τ поиск \bpoisk найти искать пошук знайти шукати търс
    претра بحث جستجو חיפוש חפש खोज ค้นหา 検索 探す さがす 搜 查[询詢找] [检檢]索 关键[字词] 關鍵[字詞] キーワード 검색"""
)
# Usual for the box of a search, though a comment's may be called so too.
QUERY_NAMES = vocabulary("s k kw qs qt qry wd term terms text words word keys phrase")
FILTER = _any_of(r"filt(er|r) refine facet \bsort \border\s?by suodat szűr фильтр фільтр 絞 [筛篩][选選] 필터")
# All that the button of a filter may say. They say nothing of what it does, but an order would say more.
NEUTRAL_CAPTIONS = vocabulary(
    """all apply browse display go list ok refresh results show submit update view
    anzeigen los zeigen afficher appliquer voir aplicar ir mostrar ver applica mostra vai toon pokaż visa vis
    показать применить 表示 显示"""
)

# A field that asks for one of these is part of no search.
PRIVATE_FIELD = _any_of(
    r"""\be?\s?mail(?!\s?(box|ing)) @\w+\s\w courriel \bcorreo posta\s?elettronica \be\s?posta?\b sähköposti почт[аыу]
    メール 邮箱 郵箱 이메일 بريد ایمیل אימייל passw \bpwd\b kennwort contraseña mot\sde\spasse \bsenha\b парол hasło
    card\s?n \bcvv\b \biban\b newsletter subscri captcha coupon voucher promo\s?code quantit \bqty\b \bmenge\b
    cantidad"""
)
# These may be a directory's search terms, so they count only where nothing says "search".
PERSONAL_FIELD = _any_of(
    r"""phone \btel\b tel[eé]fon mobile телефон 电话 電話 전화 \buser\s?(name|id)\b \blog\s?[io]n\b логин open\s?id
    \b(first|last|full|your|sur|nick)\s?name \b(vor|nach)name \bpr[eé]nom apellido cognome \bимя фамилия
    \bmessage\b \bamount\b \bpin\b \botp\b"""
)
# A form for a lost password often offers to "search" for the account.
RECOVERY = _any_of(r"passw forgot \brecover vergessen oubli olvid esqueci")
# What a form that writes is called, in its markup, its address or its buttons.
WRITING = _any_of(
    r"""\blog\s?(in|on|out)\b \bsign\s?(in|on|up)\b regist(er|r(?!y)) \bauth\b o\s?auth open\s?id
    newsletter subscri mailing \bopt\s?in\b abonn iscri[vz] [is]nscri suscri подпис рассылк nieuwsbrief nyhe[dt]sbrev
    \b[ck]onta[ck]t(o|ti|us)?\b feedback enquir inquir call\s?back \bcomment\b \breply\b \binvite\b
    cart\b basket checkout warenkorb panier carrito carrello carrinho koszyk winkelwagen корзин \bbuy\b purchase
    \bpay(ment|pal)?\b donat wish\s?list \bpoll\b \bvot(e|ing)\b survey \brating\b \bupload"""
)
# A hidden field by which a form says what is to be bought.
MERCHANDISE = _any_of(r"\b(product|prod|variant|article)\s?(id)?$ \bsku\b \bqty\b quantit \bprice$ \bamount\b")
DATE_FIELD = _any_of(r"date \bcheck\s?(in|out)\b \b(dd|mm|yy(yy)?)\b")
