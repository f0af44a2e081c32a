"""Turns of phrase in the major languages, as patterns."""

import re

# Part of a sentence which says that nothing was found. English is the reader's own affair.
DENIALS = (
    r"\b(kein\w*|nichts?|aucune?|rien|introuvable|pas de|ning[uú]n\w*|nada|sin resultados|non|nessun\w*|não|nenhum\w*"
    r"|geen|niets?|nie|brak|nic|žádn\w+|nenalezen\w*|nebyl\w*|inga|inget|ingen|ikke|ei|nincs|nem|niciun|nu|tidak|không"
    r"|bulunamadı|yok|δεν|не|нет|ничего|нічого|немає|няма|لا|لم|ليس|هیچ|نشد|לא|אין)\b"
    r"|नहीं|ไม่พบ|ไม่มี|ません|該当なし|見つから|[没沒]有|未找到|找不到|[暂暫]?[无無](结果|結果|相关|相關|数据|记录)|없습니다|없음|없어요"
)

_SPAN = r"(\d+|an?|one|a few|eine[mr]|une?|una?|uma?|een|en|ett)\s?[^\W\d_]{1,12}\.?"
_RELATIVE = re.compile(
    rf"\b(vor|il y a|hace|há|före|för|před|acum|πριν|منذ|قبل|לפני)( [^\W\d_]+)? {_SPAN}"
    rf"|{_SPAN}[, ]+(ago|fa|atrás|geleden|temu|sedan|siden|sitten|önce|(yang )?lalu|trước|назад|тому|پیش)\b"
    r"|\d ?(秒|分[钟鐘]?|時間|小[时時]|日|天|週間?|周|[かヶ个個]月|年)前"
    r"|\d ?(초|분|시간|일|주|개월|달|년) ?전|\d .{1,12} पहले"
    r"|^(just now|now|today|yesterday|last (week|month|year)|heute|gestern|aujourd['’]hui|hier|hoy|ayer|oggi|ieri|hoje"
    r"|ontem|vandaag|gisteren|dzisiaj|wczoraj|сегодня|вчера|今日|昨日|今天|昨天|刚刚|오늘|어제|اليوم|أمس|היום|אתמול)"
    r"(\W+(\w{1,3} )?\d\d?:\d\d( ?[ap]m)?)?$",
    re.I,
)
_LONGEST_RELATIVE = 40

# After a number, these make it another number.
MULTIPLIER = (
    r"(?:[kKmMbB]\b| ?(?i:thousand|[mb]illion\w*|bn|mln|mio|mrd|tsd|milliard\w*|mill[oó]n\w*|mil(?:h\w+|ion\w*|joen|a)?"
    r"|lakhs?|crores?|тыс|млн|млрд|juta|triệu|ألف|مليون|אלף|מיליון)\b| ?[百千万萬億亿천만억])"
)


def is_relative_time(text: str) -> bool:
    """Such as "3 days ago" or "yesterday"."""
    return len(text) <= _LONGEST_RELATIVE and bool(_RELATIVE.search(text))
