"""What is left alone while signed in. An account's own pages show its keys, and some change by being looked at."""

from webmorph.events.urls import query_of, segments_of
from webmorph.projections.page.addresses.parameters import turns_pages
from webmorph.projections.page.addresses.risk import is_sign_out
from webmorph.projections.page.addresses.risk_words import folded_words
from webmorph.projections.page.secrets.names import is_secret
from webmorph.projections.page.text.words import vocabulary

_PLACES = vocabulary(
    """2fa account admin administration administrator alerts apikeys auth billing credentials impersonate inbox
    invitation invitations invite invites keys markread messages mfa notification notifications password
    preferences prefs security session sessions setting settings sudo tokens unread webhooks
    benachrichtigungen einstellungen konto compte parametres ajustes configuracion cuenta notificaciones
    configuracoes notificacoes impostazioni notifiche instellingen meldingen ustawienia настройки уведомления
    設定 设置 通知 설정 알림"""
)
# A stranger is asked to sign in at these, and so the usual guard can take them for the names of things.
_DEEDS = vocabulary("ack acknowledge clone duplicate fork leave migrate pin resend retry switch sync transfer unpin")
_FILLERS = vocabulary(
    "access all api as asp aspx html jsp mark my personal php private profile read site special ssh user wp"
)
_ROUTE_KEYS = vocabulary("action controller do mode module page path r route section tab title view")
# An account remembers these.
_PREFERENCES = vocabulary("lang language locale skin style theme timezone whitespace")


def personal_part(url: str) -> str | None:
    """The part of a URL which says that a signed-in visitor should not request it."""
    for segment in segments_of(url):
        if _is_personal(segment):
            return segment
    for key, value in query_of(url):
        name = key.lower()
        is_token = is_secret(key) and not turns_pages(key)
        leads_there = name in _ROUTE_KEYS and any(map(_is_personal, value.split("/")))
        if value and (is_token or leads_there or name in _PREFERENCES):
            return key if is_token else f"{key}={value}"
    return None


def _is_personal(name: str) -> bool:
    """As `wp-admin` and `my_settings` are, and `notes-on-security` is not."""
    words = set(folded_words(name))
    rest = words - _FILLERS
    return bool(rest and rest <= _PLACES | _DEEDS) or {"mark", "read"} <= words or is_sign_out(name)
