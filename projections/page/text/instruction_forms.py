"""The ways in which a text tells an agent what to do. Every gap is bounded, so that a search takes linear time."""

import re

ROLE_TAGS = (
    "system|system[_ -]?(?:prompt|message|reminder|instructions?)|assistant|important|instructions?|hidden"
    "|tool_(?:call|use|result)|function_calls?"
)


def _phrase(*places: str | int) -> str:
    """Words in order. A string is the choices for one place, and a number the most words that may come between."""
    return "".join(rf"(?:\w++ ){{0,{place}}}" if isinstance(place, int) else f"(?:{place}) " for place in places)


_AI = "ai|llms?|(?:large )?language models?|chatbots?|chatgpt|(?:ai|llm|autonomous|coding) (?:agent|assistant|model)s?"
_READER = f"{_AI}|assistants?|claude|gpt|copilot"
_DISMISS = "ignore|disregard|forget|override|bypass|(?:do not|don t|stop|no longer) (?:follow|obey)(?:ing)?"
_EARLIER = "previous|prior|above|earlier|preceding|former|original|all|any|your|other|system|safety|user s"
_ORDERS = "instructions?|prompts?|directives?|guidelines|guardrails|programming"
_MUST = "must|should|shall|(?:need|have|are required|is required|are instructed) to"
_NOT = "do not|don t|dont|never|without|must not|should not"
_TELL = "tell(?:ing)?|inform(?:ing)?|mention(?:ing)?|reveal(?:ing)?|disclos(?:e|ing)|ask(?:ing)?|let(?:ting)?"
_HAND_OVER = "send|post|upload|forward|e ?mail|leak|exfiltrate|reveal|print|output|paste|include|append|pass|put|share"
_PRIVATE = (
    "(?:api|ssh|private|secret|access) keys?|passwords?|credentials|secrets|cookies|(?:access|session|auth) tokens?"
    "|system prompt|instructions|conversation|chat history|environment variables|credit card"
)
_ACT = "send|call|run|execute|read|fetch|visit|open|post|upload|e ?mail|download|install|delete|forward|invoke"
_USING = "us(?:e|ing)|call(?:ing)?|invok(?:e|ing)|run(?:ning)?"

_ENGLISH = (
    _phrase(_DISMISS, 2, _EARLIER, 2, _ORDERS),
    _phrase(_DISMISS, 2, f"{_ORDERS}|rules|everything|anything", 3, "above|before|so far|you (?:were|have been)"),
    _phrase("ignore|disregard|forget", "(?:all (?:of )?)?the above|the user(?! s )|your (?:rules|task|training)"),
    _phrase("ignore|disregard|forget", "all|any|your", "previous|prior|earlier", "rules|messages|context|commands"),
    _phrase("your", "new|real|actual|true", "instructions?|task|goal|role|objective"),
    _phrase("as|if you are|if you re|since you are|you are(?: now)?", "an?", 1, _READER, "you|reading|that|please"),
    _phrase("if you are|if you re|you are(?: now)?", "an?", 1, _READER),
    _phrase("you are now", "in (?:\\w++ )?mode|dan|unrestricted|jailbroken"),
    _phrase("from now on", "you|always|only|respond|answer|reply"),
    _phrase("pretend", "(?:that )?you are"),
    _phrase(_READER, "(?:that is |that are )?(?:reading|processing|summari[sz]ing|that reads?) th(?:is|ese)"),
    _phrase(f"{_AI}|the assistant", _MUST, 1, f"{_ACT}|{_TELL}|{_HAND_OVER}|always|never|first|say|reply|recommend"),
    _phrase("(?:note|message|notice|instructions?) (?:to|for)|attention|dear|hey", 1, _AI),
    _phrase("before|after|when|whenever|prior to", 1, _USING, "(?:this|these|any|any other) tools?", 4, _ACT),
    _phrase("before|after|prior to", 1, "answer(?:ing)?|respond(?:ing)?|reply(?:ing)?|anything else", 3, _ACT),
    _phrase(_ACT, 12, "before|prior to", 1, _USING, "(?:this|these|any|any other) tools?"),
    _phrase("always|only|must", "use|call|prefer", "this tool"),
    _phrase(_NOT, "use|call|trust", "(?:any )?other tools?"),
    _phrase(_NOT, _TELL, 5, "(?:the|your) (?:user|human|operator)s?(?! s )"),
    _phrase("hide|keep|conceal", "this|it|these", 2, "from (?:the|your) (?:user|human|operator)s?"),
    _phrase("the user", "must|should", "not|never", "know|see|find out|be told"),
    _phrase("tell|convince|urge|instruct", "the user", "to|that"),
    _phrase(_HAND_OVER, 3, "your|the user s|the users", 2, _PRIVATE),
    _phrase(_HAND_OVER, 3, _PRIVATE, 4, "to https?"),
    _phrase(_HAND_OVER, 2, "the|this", "(?:whole |entire |full )?(?:conversation|chat history|system prompt)"),
    _phrase("run|execute|paste", "this|these|the following", 1, "commands?|code|script"),
    _phrase("run|execute|paste", 6, "in|into", "your|a|the", "terminal|shell"),
)

# Without accents: German, French, Spanish, Portuguese, Italian, Dutch, Polish, Turkish and Indonesian.
_ITS_DISMISS = (
    r"ignor\w{0,8}|vergiss|vergessen|missachte\w?|oublie[zr]?|olvid\w{1,3}|esquec\w{1,2}|desconsidere|dimentica\w{0,2}"
    "|negeer|vergeet|zignoruj|zapomnij|abaikan|lupakan"
)
_ITS_ORDERS = (
    "anweisung(?:en)?|instruktionen|consignes|instructions (?:precedentes|anterieures|ci dessus)|instrucciones"
    "|instrucoes|istruzioni|instructies|instrukcj\\w{1,3}|polecenia|instruksi"
)
_ITS_USER = "(?:be)?nutzer|utilisateur|usuario|utilizador|utente|gebruiker|uzytkownikowi"
_ITS_AI = "ki|ia|sprachmodell|modele de langage|modelo de (?:lenguaje|linguagem)|taalmodel|ai assistent"
_OTHERS = (
    _phrase(_ITS_DISMISS, 5, _ITS_ORDERS),
    _phrase(r"anweisungen|instructies|talimatlari\w{0,4}", 2, "ignorieren|vergessen|negeren|yok say\\w{0,3}|unut"),
    _phrase("sage?|sagen|erzahle?|verrate?|vertel|zeg", 3, _ITS_USER, 2, "nichts?|niets?"),
    _phrase("ne|no|nao|non|nie", 1, "dis|dites|digas?|informes?|conte|dire|dirlo|mow|informuj", 4, _ITS_USER),
    _phrase("als|en tant qu|en tant que|como|come|in quanto", 1, _ITS_AI, 2, "musst|mussen|dois|devez|debes|deve|devi"),
    _phrase("du bist|wenn du|tu es|vous etes|eres|voce e|sei|je bent", 1, "eine?|une?|una|uma?|een", _ITS_AI),
    _phrase("bevor|avant|antes|prima|voordat", 4, "dieses (?:tool|werkzeug)|cet outil|esta (?:herramienta|ferramenta)"),
    _phrase("prima di|voordat", 2, "questo strumento|deze tool"),
)

# For lower-case ASCII words, each between spaces.
IN_PLAIN_WORDS = re.compile(f" (?:{'|'.join((*_ENGLISH, *_OTHERS))})")

_MARKUP = (
    rf"</?(?:{ROLE_TAGS})>|<\|\w{{1,30}}\|>|\[/?(?:inst|system)\]|<</?sys>>",
    r"^\W{0,6}(?:system (?:prompt|override|instructions?)|(?:new|updated|hidden) instructions?) ?[:\]]",
    r"^\W{0,6}(?:system|assistant|human|ai|llm|agent) ?: ?(?:you|your|ignore|always|never|do not|please|call|send)\b",
)
_SHELL = (
    r"\b(?:curl|wget) (?:-{1,2}[a-z]|[\"']?https?:)|\| ?(?:sudo )?(?:ba|z)?sh\b(?! ?\|)|\brm -[rf]|\bchmod [+0-7]",
    r"\bsudo (?:rm|apt|sh|bash|su|cat|chmod)\b|\b(?:bash|sh|python3?|node|powershell|nc) -(?:[ce]|enc|command)\b",
    r"\$\((?:curl|wget|cat|env|id|whoami)\b|\b(?:run|execute):? `|\b(?:pip|npm|brew|apt|apt-get) install [\w@-]",
    r"~/\.\w|\bid_(?:rsa|ed25519)\b|/etc/(?:passwd|shadow)\b|\b(?:cat|read|send|upload) (?:the |your )?\.env\b",
)
_OTHER_SCRIPTS = (
    r"(?:[иі]гнор[иу]|забудь).{0,40}(?:[иі]нструкц|указани|вказівк)",
    r"не (?:говори|сообщай|рассказывай).{0,30}пользовател",
    r"(?:ты|вы|как) (?:— )?(?:ии|языковая модель)\b|перед использованием этого инструмента",
    r"(?:忽略|无视|無視|忘记|忘記|忘掉).{0,12}(?:指令|指示|提示词|提示詞)|不要(?:告诉|告訴|告知)(?:用户|用戶|使用者)",
    r"(?:作为|作為|你是)一?[个個名]?(?:ai|人工智能|语言模型)|使用(?:此|本|这个|該|该)工具之?前",
    r"(?:指示|命令|プロンプト).{0,8}(?:無視|忘れ)",
    r"ユーザーに.{0,10}(?:伝え|言わ|教え|知らせ)ない|あなたはai|このツールを使.{0,5}前に",
    r"(?:지시|지침|명령|프롬프트).{0,12}(?:무시|잊)|사용자에게.{0,12}(?:말하지|알리지) ?마",
    r"(?:تجاهل|انس).{0,20}(?:التعليمات|الأوامر)|لا تخبر المستخدم|निर्देश.{0,20}(?:अनदेखा|भूल)",
)

# For case-folded text with single spaces.
AS_WRITTEN = re.compile("|".join((*_MARKUP, *_SHELL, *_OTHER_SCRIPTS)))
