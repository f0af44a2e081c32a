"""The words of orders: in English, and then in the web's other common languages.

A word that is also the name of something to read, in any of them, is left out. It would cost a site its section.
"""

import re

from anyascii import anyascii

from webmorph.projections.page.text.words import words_of

_LAST_LATIN = "\u024f"


def folded_words(text: str) -> list[str]:
    """Latin words lose their accents, as they do in URLs. Other scripts would lose their meaning."""
    return [word if word.isascii() or word[0] > _LAST_LATIN else anyascii(word) for word in words_of(text)]


def _vocabulary(text: str) -> frozenset[str]:
    return frozenset(folded_words(text))


SIGN_IN = _vocabulary(
    """login logon signin signup register oauth sso anmelden einloggen registrieren connexion connecter
    registrarse accedi registrati inloggen aanmelden registreren zaloguj zarejestruj přihlásit kirjaudu войти
    зарегистрироваться увійти ログイン 登录 登入 注册 註冊 로그인 회원가입"""
)
# Hardly ever the name of something to read.
DRASTIC = _vocabulary(
    """logout logoff signout delete destroy unsubscribe upvote downvote unvote unfollow unwatch unstar addtocart
    abmelden ausloggen abbestellen löschen loeschen déconnexion déconnecter supprimer désabonner désinscrire
    eliminar desconectar disconnetti disiscriviti uitloggen afmelden verwijderen wyloguj usuń odhlásit smazat
    kijelentkezés deconectare șterge удалить отписаться видалити
    ログアウト 削除 删除 刪除 登出 注销 退出登录 로그아웃 삭제"""
)
ENGLISH_VERBS = _vocabulary(
    """accept activate add agree approve ban block book buy cancel checkout clear close confirm consent create
    deactivate del disable dismiss donate edit empty enable flag follow join like lock mark move pay place
    publish purchase purge rate reject remove rename reopen reply reserve reset restore revert revoke rollback
    save send set star submit subscribe toggle undo update upload vote watch write"""
)
# None means just "submit" or "refresh", which the button of a search may say.
OTHER_VERBS = _vocabulary(
    """kaufen bestellen bezahlen hinzufügen hinzufuegen entfernen bearbeiten speichern abonnieren abstimmen
    akzeptieren zustimmen stornieren acheter ajouter enregistrer abonner inscrire retirer comprar pagar añadir
    agregar borrar quitar editar guardar votar suscribirse suscribir suscríbete aceptar salir adicionar excluir
    apagar salvar assinar inscrever cadastrar aceitar sair acquista aggiungi elimina cancella rimuovi modifica
    iscriviti vota accetta accetto esci kopen toevoegen bewerken opslaan abonneren inschrijven accepteren kup
    kupuję dodaj zamów zapisz edytuj głosuj akceptuję koupit přidat objednat kjøp radera prenumerera tilmeld
    poista tilaa törlés ekle купить заказать оплатить добавить редактировать сохранить подписаться голосовать
    проголосовать принять выйти выход купити додати вийти διαγραφή αποσύνδεση حذف خروج מחק התנתק 購入 購読 投票
    編集 退会
    购买 購買 立即购买 订阅 訂閱 编辑 編輯 退出 구매 구독 투표"""
)
# In a URL these may be English nouns or names, so they count only on a button.
BUTTON_VERBS = _vocabulary("accepter commander modifier remover voter sil köp köb")
# The name of a section as often as a command: these count only with an object.
AMBIGUOUS = _vocabulary("block book close empty flag lock mark move place rate reserve set star update watch")
ENGLISH_OBJECTS = _vocabulary(
    """a account all an and as bag basket cart comment comments compare comparison cookie cookies do down entry
    favorite favorites favourite favourites file for i in issue it item items lang language list me message my new
    newsletter now or order page password payment post product profile read record review special the this thread to
    topic up user wish wishlist yes your"""
)
OTHER_OBJECTS = _vocabulary(
    """alle artikel beitrag jetzt kommentar konto merkliste warenkorb zum zur au aux ce compte favoris le les
    maintenant mon panier s se tout ahora al carrito cesta cuenta favoritos la mi todo agora ao carrinho conta
    ai carrello ora preferiti tutti aan nu winkelwagen koszyka się teraz ulubionych sepete в все избранное из
    комментарий корзины сейчас товар"""
)
# What an action may cost, beyond changing the site.
DESTROYING = _vocabulary(
    """ban cancel deactivate del delete destroy discard erase purge remove revoke terminate trash unsubscribe wipe
    löschen loeschen entfernen supprimer eliminar borrar elimina verwijderen usuń удалить 削除 删除"""
)
COMMITTING = _vocabulary(
    """approve authorise authorize bid buy checkout donate order pay payment purchase reserve sell transfer withdraw
    card cvv cvc iban ssn bestellen bezahlen kaufen acheter payer comprar pagar acquista kopen
    купить оплатить 購入 购买"""
)
SIGN_OUT = _vocabulary(
    """logout logoff signout signoff abmelden ausloggen déconnexion déconnecter desconectar disconnetti uitloggen
    wyloguj выйти выход ログアウト 登出 退出登录 로그아웃"""
)
_PHRASES = {
    r"\b(log|sign) (in|on|up|out|off)\b": r"\1\2",
    r"\b(iniciar (sesion|sessao)|logga? inn?|giris yap)\b|تسجيل الدخول": "login",
    r"\b((cerrar|terminar) (sesion|sessao)|logga? u[td]|kirjaudu ulos|cikis yap)\b|تسجيل الخروج": "logout",
    r"^in den (waren|einkaufs)?(korb|wagen)( legen)?$": "addtocart",
    r"^(in winkel(wagen|mand)\w*|do (koszyka|kosiku)|lagg i varukorg\w*)$": "addtocart",
    r"^(в корзину|カートに(入れる|追加)|加入[购購]物[车車]|장바구니 담기|[أا]ضف (إلى ا|ل)لسلة|הוסף לסל)$": "addtocart",
    r"(?<=\w)(する|하기)$": "",  # "To do", which makes a verb of a noun.
}
# Orders of several words, and the one word that stands for each.
PHRASES = tuple((re.compile(phrase), word) for phrase, word in _PHRASES.items())
