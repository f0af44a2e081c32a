"""The small words of each language: they tell which a text is in, and say nothing of what it is about."""

_BY_LANGUAGE = {
    "en": "the and of to with for from this that your you are our by is all not",
    "de": "der die das und für mit von zu zum zur ist nicht ein eine einen einem einer auf den dem des im aus oder auch"
    " sind wird sie wir ihre unsere nach über sich dass diese",
    "fr": "le la les des du de et un une pour avec dans sur est au aux par pas vous nous votre nos cette sont plus d l",
    "es": "el la los las de del y en un una para con por es que al su sus más como este esta nuestros desde sobre",
    "it": "il lo la le gli di del della delle dei degli e un una per con che è non sono nel nella alla questo più",
    "pt": "o os as de do da dos das e em um uma para com por que não na nas ao mais são seu sua você",
    "nl": "de het een en van voor met op niet zijn naar bij uit ook deze onze je aan wordt",
    "pl": "i w z na do nie się jest dla od że oraz przez jak lub czy które",
    "cs": "na se je pro ve že od nebo jsou jako který které při ze",
    "sv": "och att det som för med är på av till inte ett våra från",
    "da": "og at det som til med er på af ikke et vores fra",
    "fi": "ja on ei että tai kanssa myös ovat sekä kun",
    "hu": "az és egy hogy nem meg vagy csak már",
    "ro": "și în cu pentru din este pe sau care mai",
    "tr": "ve bir bu için ile daha çok olarak veya gibi",
    "id": "dan yang di untuk dengan dari ini tidak ke pada",
    "vi": "và của các có cho là với không được những",
    "ru": "и в на с по для не что из от это как или при все также который",
    "uk": "і в на з та для не що від це як або до також який",
    "bg": "и в на с за не че от това как или се да са",
    "ar": "في من على إلى عن مع هذا هذه التي الذي",
    "fa": "در از به با که این را برای است های",
    "he": "של את על עם זה או לא גם",
    "hi": "का की के में और है से को के लिए पर",
}
PARTICLES_OF = {language: frozenset(words.split()) for language, words in _BY_LANGUAGE.items()}
PARTICLES = frozenset(word for language, words in PARTICLES_OF.items() if language != "en" for word in words)
