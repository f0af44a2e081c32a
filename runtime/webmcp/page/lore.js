// Written by `python -m tests.webmcp.lore` from the Python interpreter's own constants. Do not edit it.

import { Pattern } from "./text/patterns.js";

const words = (/** @type {string} */ text) => new Set(text.split(" "));
/** @template {unknown[]} Parts @param {Parts} parts */
const tuple = (...parts) => parts;

export const ADVERTS = {
  MARKS: words("ad ads advert advertisement advertising anzeige gesponsert patrocinado promo promoted pubblicità publicidad publicité reklama sponsor sponsored sponsorisé werbung реклама 广告 広告"),
};

export const ANSWERS = {
  FRONT_MATTER: new Pattern("---\\s*\\n.{0,5000}?\\n---[ \\r]*\\n", "s"),
  HEADING: new Pattern("^#{1,2} +(.+)", "m"),
  MARKUP: new Pattern("</[a-z]\\w*>|<br ?/?>", "i"),
  NAMED: new Pattern("^title: *(.+)", "m"),
};

export const BOUNDS = {
  BUDGET: 15000,
  RECORD_BUDGET: 6000,
};

export const CAPTIONS = {
  CAPTION_AFTER: new Pattern("[^\\w+]*(?:[^\\W\\d]{1,3}\\b[^\\w+]*)??(?:off|shipping|postage|cashback)(?! *[\\w:])", "i"),
  CAPTION_BEFORE: new Pattern("(?<!free )(?<!\\w)(?:save|savings?|discount|coupon|voucher|sparen|ersparnis|rabatt|[ée]conomi\\w+|ahorr\\w+|risparmi\\w*|sconto|desconto|korting|ušetříte|скидка|экономия|выгода|shipping|delivery|postage|p&p|versand\\w*|lieferung|livraison|env[ií]o|spedizione|frete|entrega|verzend\\w+|dostawa|doprava|доставка|kargo|送料|運費|运费|배송비|over|above|orders? of|spend|up to|under|subtotal|deposit|estimate|est|worth|\\d\\d? ?(?:[x×]|(?:[\\w-]+ )?(?:payments|instal+ments)|cuotas|parcelas|rate|raten)(?: \\w+){0,3})(?!\\w)(?: (?:price|cost|from))?[^\\w+]*(?:[^\\W\\d]{1,3}\\b[^\\w+]*)??$", "i"),
  FORMER_BEFORE: new Pattern("(?<!\\w)(?:was|rrp|msrp|srp|m\\.?r\\.?p|uvp|pvpr|list|regular|reg|originally|original|retail|compare at|previous|old|statt|vorher|bisher|antes|avant|au lieu de|anziché|listino|adviesprijs|původní|старая)(?!\\w)(?: (?:price|cena|цена))?[^\\w+]*(?:[^\\W\\d]{1,3}\\b[^\\w+]*)??$", "i"),
  NET_AFTER: new Pattern("[^\\w+]*(?:[^\\W\\d]{1,3}\\b[^\\w+]*)??(?:(?:ex|excl?|excluding|without|before|exkl|ekskl|zzgl|ohne|hors|sin|sem|senza|bez|brez|fără|без)\\.? ?(?:tax|taxes?|vat|gst|btw|mwst|ust|moms|mva|iva|tva|dph|ddv|pdv|ндс|пдв|ддс)|netto|ht|税抜き?|税別)(?!\\w| *:)", "i"),
  NET_BEFORE: new Pattern("(?<!\\w)(?:(?:ex|excl?|excluding|without|before|exkl|ekskl|zzgl|ohne|hors|sin|sem|senza|bez|brez|fără|без)\\.? ?(?:tax|taxes?|vat|gst|btw|mwst|ust|moms|mva|iva|tva|dph|ddv|pdv|ндс|пдв|ддс)|netto|ht|税抜き?|税別)(?!\\w)[^\\w+]*(?:[^\\W\\d]{1,3}\\b[^\\w+]*)??$", "i"),
  RATE: new Pattern("[^\\w+]*(?:[^\\W\\d]{1,3}\\b[^\\w+]*)??(?:/|per |a |pro |par |al ) ?(?:mo|month|monat|mois|mes|mês|mese|maand|mies\\w*|мес\\w*|\\d* ?(?:kg|g|l|ml|oz|lb|litre|liter|count|fl oz))(?!\\w)", "i"),
};

export const CHALLENGES = {
  DEMAND: new Pattern("^\\W*(just a moment|one more step|attention required|(security|browser|human|bot) (check(point)?|verification))\\W*(\\||$)|(checking|verifying) (your browser|if the site connection|that you are)|pardon our interruption|(verify(ing)?|confirm|prove|mak(e|ing) sure) (that )?you('| a|’)re (a |not a )?(human|robot|bot)|are you a (human|robot)|(human|person),? (and )?not a (ro)?bot|think (that )?you (are|were) a (ro)?bot|unusual traffic|complete the (security check|captcha)|request unsuccessful|client challenge|press (&|and) hold|enable (js|javascript) and (cookies to continue|disable any ad)|ddos[ -](guard|protection by)|you have been blocked|requested url was rejected|access to this page has been denied|access denied.{0,300}(reference|error code|incident|support id|firewall)|dass sie (ein mensch|kein roboter) sind|vous (n['’]êtes pas un robot|êtes (un )?humain)|(eres|es) (un )?(ser )?humano|no (eres|es) un robot|вы не робот|ロボットではない|人机验证", "im"),
  MACHINERY: new Pattern("captcha-delivery\\.|_cf_chl_opt|/challenge-platform/[\\w/]*orchestrate|<iframe[^<>]{0,200}_Incapsula_Resource|gokuProps|px-captcha|sec-(if-)?cpt|sucuri_cloudproxy|/_fs-ch-|anubis_challenge|window\\.KPSDK=.{0,600}/ips\\.js|window\\[.bobcmn.\\]|/\\.well-known/(ddos-guard|sgcaptcha)", "is"),
  WIDGET: "[class*=captcha], [id*=captcha], [id*=challenge], [class*=turnstile]",
  WORDLESS: 200,
};

export const CONVENTIONS = {
  DEFAULT_TAGS: ["", "en", "en-US"],
  MAJOR: ["de", "fr", "es", "it", "pt", "nl", "pl", "ru", "tr"],
  MONTHS_ALSO_OF: new Map([["ar", ["ar-SY", "ar-MA", "ar-DZ"]], ["de", ["de-AT"]]]),
};

export const DATA = {
  MISSING: new Pattern("not ?found|no such|unknown|(does not|doesn't) exist|no \\w+ (found|matches|with)", "i"),
};

export const DATA_VALUES = {
  MESSAGE_KEYS: ["message", "msg", "detail", "description", "error", "errors", "title"],
};

export const DATES = {
  BUDDHIST_LEAD: 543,
  BUDDHIST_YEAR: new Pattern("(?<!\\d)2[45]\\d\\d(?!\\d)", ""),
  COMPACT: new Pattern("((?:19|20)\\d\\d)(\\d\\d)(\\d\\d)T?[012]\\d[0-5]\\d[0-5]\\d(?:\\d{3})?", "a"),
  ERAS: new Map([["令和", 2018], ["平成", 1988], ["昭和", 1925], ["民國", 1911], ["民国", 1911]]),
  ERA_YEAR: new Pattern("(令和|平成|昭和|民國|民国) ?(\\d{1,3}|元) ?(?=年)", ""),
  ISO: new Pattern("(?<![\\d.])(\\d{4}-\\d\\d-\\d\\d)(?:[T ](?>(\\d\\d:\\d\\d(?::\\d\\d)?)(?:\\.\\d+)?)(?! ?[APap]\\.?[Mm]\\b)(?: ?(?:UTC|GMT)?([+-]\\d\\d(?::?\\d\\d)?)| ?(Z|UTC|GMT)\\b(?![+-]))?)?(?!\\d)", ""),
  RANGE: new Pattern("^\\W*(?:[^\\W\\d]+\\W+){0,2}\\d\\d?(?:st|nd|rd|th|\\.)?(?:(?:\\d\\d?\\.| [^\\W\\d]+)(?: - | ?– ?| to | bis | au )| ?– ?| - | to | bis | au |-(?=\\d\\d? ))\\d\\d?\\D", ""),
  WITH_MONTH_NAME: [new Pattern("(?<![\\d:])(?P<day>\\d\\d?)(?:st|nd|rd|th|er|\\.?[º°]|\\.)?[ -](?:of |de |d['’])?(?P<month>[^\\W\\d_](?:[^\\W\\d_]|[̴̵̶̷̸̡̢̧̨̛̖̗̘̙̜̝̞̟̠̣̤̥̦̩̪̫̬̭̮̯̰̱̲̳̹̺̻̼͇͈͉͍͎̀́̂̃̄̅̆̇̈̉̊̋̌̍̎̏̐̑̒̓̔̽̾̿̀́͂̓̈́͆͊͋͌̕̚ͅ͏ְֱֲֳִֵֶַָׇֹֺֻּֽֿׁׂًٌٍؘَؙُؚِّْٰܑ͓͔͕͖͙͚֑֖֛֢֣֤֥֦֧֪ׅٕٖٜٟۣ۪ۭܱܴܷܸܹܻܼܾ݂݄݆݈֚֭֮͐͑͒͗͛ͣͤͥͦͧͨͩͪͫͬͭͮͯ҃҄҅҆҇֒֓֔֕֗֘֙֜֝֞֟֠֡֨֩֫֬֯ׄؐؑؒؓؔؕؖؗٓٔٗ٘ٙٚٛٝٞۖۗۘۙۚۛۜ۟۠ۡۢۤۧۨ۫۬ܰܲܳܵܶܺܽܿ݀݁݃݅݇݉݊͘͜͟͢͝͞͠͡ަާިީުޫެޭޮޯްࣰࣱࣲ߲߽࡙࡚࡛࢙࢚࢛࣏࣐࣑࣒࣓ࣣࣦࣩ࣭࣮࣯ࣶࣹࣺ߫߬߭߮߯߰߱߳ࠖࠗ࠘࠙ࠛࠜࠝࠞࠟࠠࠡࠢࠣࠥࠦࠧࠩࠪࠫࠬ࠭࢘࢜࢝࢞࢟࣊࣋࣌࣍࣎ࣔࣕࣖࣗࣘࣙࣚࣛࣜࣝࣞࣟ࣠࣡ࣤࣥࣧࣨ࣪࣫࣬ࣳࣴࣵࣷࣸࣻࣼࣽࣾࣿऀँंःऺऻ़ािीुूृॄॅॆेैॉॊोौ्ॎॏ॒॑॓॔ॕॖॗॢॣঁংঃ়ািীুূৃৄেৈোৌ্ৗৢৣ৾ਁਂਃ਼ਾਿੀੁੂੇੈੋੌ੍ੑੰੱੵઁંઃ઼ાિીુૂૃૄૅેૈૉોૌ્ૢૣૺૻૼ૽૾૿ଁଂଃ଼ାିୀୁୂୃୄେୈୋୌ୍୕ୖୗୢୣஂாிீுூெேைொோௌ்ௗఀఁంఃఄ఼ాిీుూృౄెేైొోౌ్ౕౖౢౣಁಂಃ಼ಾಿೀುೂೃೄೆೇೈೊೋೌ್ೕೖೢೣഀഁംഃ഻഼ാിീുൂൃൄെേൈൊോൌ്ൗൢൣඁංඃ්ාැෑිීුූෘෙේෛොෝෞෟෲෳัิีึืฺุู็่้๊๋์ํ๎ັິີຶື຺ຸູົຼ່້໊໋໌ໍ༹༘༙༵༷༾༿ཱཱཱིིུུྲྀཷླྀཹེཻོཽཾཿ྄ཱྀྀྂྃ྆྇ྍྎྏྐྑྒྒྷྔྕྖྗྙྚྛྜྜྷྞྟྠྡྡྷྣྤྥྦྦྷྨྩྪྫྫྷྭྮྯྰྱྲླྴྵྶྷྸྐྵྺྻྼ࿆ါာိီုူေဲဳဴဵံ့း္်ျြွှၖၗၘၙၞၟၠၢၣၤၧၨၩၪၫၬၭၱၲၳၴႂႃႄႅႆႇႈႉႊႋႌႍႏႚႛႜႝ׳]|\\.(?=[^\\W\\d_]))+(?: (?!de )[^\\W\\d_](?:[^\\W\\d_]|[̴̵̶̷̸̡̢̧̨̛̖̗̘̙̜̝̞̟̠̣̤̥̦̩̪̫̬̭̮̯̰̱̲̳̹̺̻̼͇͈͉͍͎̀́̂̃̄̅̆̇̈̉̊̋̌̍̎̏̐̑̒̓̔̽̾̿̀́͂̓̈́͆͊͋͌̕̚ͅ͏ְֱֲֳִֵֶַָׇֹֺֻּֽֿׁׂًٌٍؘَؙُؚِّْٰܑ͓͔͕͖͙͚֑֖֛֢֣֤֥֦֧֪ׅٕٖٜٟۣ۪ۭܱܴܷܸܹܻܼܾ݂݄݆݈֚֭֮͐͑͒͗͛ͣͤͥͦͧͨͩͪͫͬͭͮͯ҃҄҅҆҇֒֓֔֕֗֘֙֜֝֞֟֠֡֨֩֫֬֯ׄؐؑؒؓؔؕؖؗٓٔٗ٘ٙٚٛٝٞۖۗۘۙۚۛۜ۟۠ۡۢۤۧۨ۫۬ܰܲܳܵܶܺܽܿ݀݁݃݅݇݉݊͘͜͟͢͝͞͠͡ަާިީުޫެޭޮޯްࣰࣱࣲ߲߽࡙࡚࡛࢙࢚࢛࣏࣐࣑࣒࣓ࣣࣦࣩ࣭࣮࣯ࣶࣹࣺ߫߬߭߮߯߰߱߳ࠖࠗ࠘࠙ࠛࠜࠝࠞࠟࠠࠡࠢࠣࠥࠦࠧࠩࠪࠫࠬ࠭࢘࢜࢝࢞࢟࣊࣋࣌࣍࣎ࣔࣕࣖࣗࣘࣙࣚࣛࣜࣝࣞࣟ࣠࣡ࣤࣥࣧࣨ࣪࣫࣬ࣳࣴࣵࣷࣸࣻࣼࣽࣾࣿऀँंःऺऻ़ािीुूृॄॅॆेैॉॊोौ्ॎॏ॒॑॓॔ॕॖॗॢॣঁংঃ়ািীুূৃৄেৈোৌ্ৗৢৣ৾ਁਂਃ਼ਾਿੀੁੂੇੈੋੌ੍ੑੰੱੵઁંઃ઼ાિીુૂૃૄૅેૈૉોૌ્ૢૣૺૻૼ૽૾૿ଁଂଃ଼ାିୀୁୂୃୄେୈୋୌ୍୕ୖୗୢୣஂாிீுூெேைொோௌ்ௗఀఁంఃఄ఼ాిీుూృౄెేైొోౌ్ౕౖౢౣಁಂಃ಼ಾಿೀುೂೃೄೆೇೈೊೋೌ್ೕೖೢೣഀഁംഃ഻഼ാിീുൂൃൄെേൈൊോൌ്ൗൢൣඁංඃ්ාැෑිීුූෘෙේෛොෝෞෟෲෳัิีึืฺุู็่้๊๋์ํ๎ັິີຶື຺ຸູົຼ່້໊໋໌ໍ༹༘༙༵༷༾༿ཱཱཱིིུུྲྀཷླྀཹེཻོཽཾཿ྄ཱྀྀྂྃ྆྇ྍྎྏྐྑྒྒྷྔྕྖྗྙྚྛྜྜྷྞྟྠྡྡྷྣྤྥྦྦྷྨྩྪྫྫྷྭྮྯྰྱྲླྴྵྶྷྸྐྵྺྻྼ࿆ါာိီုူေဲဳဴဵံ့း္်ျြွှၖၗၘၙၞၟၠၢၣၤၧၨၩၪၫၬၭၱၲၳၴႂႃႄႅႆႇႈႉႊႋႌႍႏႚႛႜႝ׳]|\\.(?=[^\\W\\d_]))+)?|(?:tháng|thg) \\d\\d?)\\.?,?[ -](?:del? |năm |พ\\.ศ\\. )?(?P<year>\\d{4})(?!\\d)", ""), new Pattern("\\b(?P<month>[^\\W\\d_](?:[^\\W\\d_]|[̴̵̶̷̸̡̢̧̨̛̖̗̘̙̜̝̞̟̠̣̤̥̦̩̪̫̬̭̮̯̰̱̲̳̹̺̻̼͇͈͉͍͎̀́̂̃̄̅̆̇̈̉̊̋̌̍̎̏̐̑̒̓̔̽̾̿̀́͂̓̈́͆͊͋͌̕̚ͅ͏ְֱֲֳִֵֶַָׇֹֺֻּֽֿׁׂًٌٍؘَؙُؚِّْٰܑ͓͔͕͖͙͚֑֖֛֢֣֤֥֦֧֪ׅٕٖٜٟۣ۪ۭܱܴܷܸܹܻܼܾ݂݄݆݈֚֭֮͐͑͒͗͛ͣͤͥͦͧͨͩͪͫͬͭͮͯ҃҄҅҆҇֒֓֔֕֗֘֙֜֝֞֟֠֡֨֩֫֬֯ׄؐؑؒؓؔؕؖؗٓٔٗ٘ٙٚٛٝٞۖۗۘۙۚۛۜ۟۠ۡۢۤۧۨ۫۬ܰܲܳܵܶܺܽܿ݀݁݃݅݇݉݊͘͜͟͢͝͞͠͡ަާިީުޫެޭޮޯްࣰࣱࣲ߲߽࡙࡚࡛࢙࢚࢛࣏࣐࣑࣒࣓ࣣࣦࣩ࣭࣮࣯ࣶࣹࣺ߫߬߭߮߯߰߱߳ࠖࠗ࠘࠙ࠛࠜࠝࠞࠟࠠࠡࠢࠣࠥࠦࠧࠩࠪࠫࠬ࠭࢘࢜࢝࢞࢟࣊࣋࣌࣍࣎ࣔࣕࣖࣗࣘࣙࣚࣛࣜࣝࣞࣟ࣠࣡ࣤࣥࣧࣨ࣪࣫࣬ࣳࣴࣵࣷࣸࣻࣼࣽࣾࣿऀँंःऺऻ़ािीुूृॄॅॆेैॉॊोौ्ॎॏ॒॑॓॔ॕॖॗॢॣঁংঃ়ািীুূৃৄেৈোৌ্ৗৢৣ৾ਁਂਃ਼ਾਿੀੁੂੇੈੋੌ੍ੑੰੱੵઁંઃ઼ાિીુૂૃૄૅેૈૉોૌ્ૢૣૺૻૼ૽૾૿ଁଂଃ଼ାିୀୁୂୃୄେୈୋୌ୍୕ୖୗୢୣஂாிீுூெேைொோௌ்ௗఀఁంఃఄ఼ాిీుూృౄెేైొోౌ్ౕౖౢౣಁಂಃ಼ಾಿೀುೂೃೄೆೇೈೊೋೌ್ೕೖೢೣഀഁംഃ഻഼ാിീുൂൃൄെേൈൊോൌ്ൗൢൣඁංඃ්ාැෑිීුූෘෙේෛොෝෞෟෲෳัิีึืฺุู็่้๊๋์ํ๎ັິີຶື຺ຸູົຼ່້໊໋໌ໍ༹༘༙༵༷༾༿ཱཱཱིིུུྲྀཷླྀཹེཻོཽཾཿ྄ཱྀྀྂྃ྆྇ྍྎྏྐྑྒྒྷྔྕྖྗྙྚྛྜྜྷྞྟྠྡྡྷྣྤྥྦྦྷྨྩྪྫྫྷྭྮྯྰྱྲླྴྵྶྷྸྐྵྺྻྼ࿆ါာိီုူေဲဳဴဵံ့း္်ျြွှၖၗၘၙၞၟၠၢၣၤၧၨၩၪၫၬၭၱၲၳၴႂႃႄႅႆႇႈႉႊႋႌႍႏႚႛႜႝ׳]|\\.(?=[^\\W\\d_]))+)\\.? (?P<day>\\d\\d?)(?:st|nd|rd|th|er|\\.?[º°]|\\.)?,? (?P<year>\\d{4})(?!\\d)", ""), new Pattern("(?<!\\d)(?P<year>\\d{4})(?!\\d)\\. (?P<month>[^\\W\\d_](?:[^\\W\\d_]|[̴̵̶̷̸̡̢̧̨̛̖̗̘̙̜̝̞̟̠̣̤̥̦̩̪̫̬̭̮̯̰̱̲̳̹̺̻̼͇͈͉͍͎̀́̂̃̄̅̆̇̈̉̊̋̌̍̎̏̐̑̒̓̔̽̾̿̀́͂̓̈́͆͊͋͌̕̚ͅ͏ְֱֲֳִֵֶַָׇֹֺֻּֽֿׁׂًٌٍؘَؙُؚِّْٰܑ͓͔͕͖͙͚֑֖֛֢֣֤֥֦֧֪ׅٕٖٜٟۣ۪ۭܱܴܷܸܹܻܼܾ݂݄݆݈֚֭֮͐͑͒͗͛ͣͤͥͦͧͨͩͪͫͬͭͮͯ҃҄҅҆҇֒֓֔֕֗֘֙֜֝֞֟֠֡֨֩֫֬֯ׄؐؑؒؓؔؕؖؗٓٔٗ٘ٙٚٛٝٞۖۗۘۙۚۛۜ۟۠ۡۢۤۧۨ۫۬ܰܲܳܵܶܺܽܿ݀݁݃݅݇݉݊͘͜͟͢͝͞͠͡ަާިީުޫެޭޮޯްࣰࣱࣲ߲߽࡙࡚࡛࢙࢚࢛࣏࣐࣑࣒࣓ࣣࣦࣩ࣭࣮࣯ࣶࣹࣺ߫߬߭߮߯߰߱߳ࠖࠗ࠘࠙ࠛࠜࠝࠞࠟࠠࠡࠢࠣࠥࠦࠧࠩࠪࠫࠬ࠭࢘࢜࢝࢞࢟࣊࣋࣌࣍࣎ࣔࣕࣖࣗࣘࣙࣚࣛࣜࣝࣞࣟ࣠࣡ࣤࣥࣧࣨ࣪࣫࣬ࣳࣴࣵࣷࣸࣻࣼࣽࣾࣿऀँंःऺऻ़ािीुूृॄॅॆेैॉॊोौ्ॎॏ॒॑॓॔ॕॖॗॢॣঁংঃ়ািীুূৃৄেৈোৌ্ৗৢৣ৾ਁਂਃ਼ਾਿੀੁੂੇੈੋੌ੍ੑੰੱੵઁંઃ઼ાિીુૂૃૄૅેૈૉોૌ્ૢૣૺૻૼ૽૾૿ଁଂଃ଼ାିୀୁୂୃୄେୈୋୌ୍୕ୖୗୢୣஂாிீுூெேைொோௌ்ௗఀఁంఃఄ఼ాిీుూృౄెేైొోౌ్ౕౖౢౣಁಂಃ಼ಾಿೀುೂೃೄೆೇೈೊೋೌ್ೕೖೢೣഀഁംഃ഻഼ാിീുൂൃൄെേൈൊോൌ്ൗൢൣඁංඃ්ාැෑිීුූෘෙේෛොෝෞෟෲෳัิีึืฺุู็่้๊๋์ํ๎ັິີຶື຺ຸູົຼ່້໊໋໌ໍ༹༘༙༵༷༾༿ཱཱཱིིུུྲྀཷླྀཹེཻོཽཾཿ྄ཱྀྀྂྃ྆྇ྍྎྏྐྑྒྒྷྔྕྖྗྙྚྛྜྜྷྞྟྠྡྡྷྣྤྥྦྦྷྨྩྪྫྫྷྭྮྯྰྱྲླྴྵྶྷྸྐྵྺྻྼ࿆ါာိီုူေဲဳဴဵံ့း္်ျြွှၖၗၘၙၞၟၠၢၣၤၧၨၩၪၫၬၭၱၲၳၴႂႃႄႅႆႇႈႉႊႋႌႍႏႚႛႜႝ׳]|\\.(?=[^\\W\\d_]))+)\\.? (?P<day>\\d\\d?)\\.", "")],
  YEARS: {"start": 1500, "stop": 2400},
  YEAR_FIRST: new Pattern("(?<![\\d./])(\\d{4}) ?[/.年년] ?(\\d\\d?) ?[/.月월] ?(\\d\\d?)(?![\\d/]|\\.\\d)", ""),
  YEAR_LAST: new Pattern("(?<![\\d./-])(\\d\\d?)([/.-]) ?(\\d\\d?)\\2 ?(\\d{4})(?!\\d)", ""),
};

export const DETAILS = {
  LONGEST_HEADING: 80,
  MOST_HEADINGS: 40,
  MOST_PAGES_SEARCHED: 5,
};

export const DETECTION = {
  BY_SCRIPT: new Map([["ja", "ぁ-ゟ"], ["ko", "가-힣"], ["zh", "㐀-鿿"], ["th", "ก-๎"], ["he", "א-ת"], ["ar", "ء-يٮ-ۓ"], ["el", "α-ω"], ["ru", "а-я"], ["hi", "ऄ-ह"]]),
  LEAST_PARTICLES: 3,
  PARTICLES_OF: new Map([["en", words("all and are by for from is not of our that the this to with you your")], ["de", words("auch auf aus das dass dem den der des die diese ein eine einem einen einer für ihre im ist mit nach nicht oder sich sie sind und unsere von wir wird zu zum zur über")], ["fr", words("au aux avec cette d dans de des du est et l la le les nos nous par pas plus pour sont sur un une votre vous")], ["es", words("al como con de del desde el en es esta este la las los más nuestros para por que sobre su sus un una y")], ["it", words("alla che con degli dei del della delle di e gli il la le lo nel nella non per più questo sono un una è")], ["pt", words("ao as com da das de do dos e em mais na nas não o os para por que seu sua são um uma você")], ["nl", words("aan bij de deze een en het je met naar niet onze ook op uit van voor wordt zijn")], ["pl", words("czy dla do i jak jest które lub na nie od oraz przez się w z że")], ["cs", words("jako je jsou které který na nebo od pro při se ve ze že")], ["sv", words("att av det ett från för inte med och på som till våra är")], ["da", words("af at det er et fra ikke med og på som til vores")], ["fi", words("ei että ja kanssa kun myös on ovat sekä tai")], ["hu", words("az csak egy hogy meg már nem vagy és")], ["ro", words("care cu din este mai pe pentru sau în și")], ["tr", words("bir bu daha gibi ile için olarak ve veya çok")], ["id", words("dan dari dengan di ini ke pada tidak untuk yang")], ["vi", words("cho các có của không là những và với được")], ["ru", words("в все для и из или как который на не от по при с также что это")], ["uk", words("або в від для до з на не та також це що як який і")], ["bg", words("в да за и или как на не от с са се това че")], ["ar", words("إلى التي الذي على عن في مع من هذا هذه")], ["fa", words("از است این با برای به در را های که")], ["he", words("או את גם זה לא על עם של")], ["hi", words("और का की के को पर में लिए से है")]]),
  SAMPLE: 5000,
  TAG: new Pattern("([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|\\d{3}))?(?![a-z\\d])", "ia"),
};

export const DOM = {
  BARE_ROWS: new Pattern("\\s*<t(r|body)\\b", "i"),
  CONTROLS: words("button input select textarea"),
  HEADINGS: words("h1 h2 h3 h4 h5 h6"),
  HIDING_CLASS: new Pattern("(\\w+-)?(hidden|sr-only)|d-none|hide|screen-?reader-?(text|only)|visuallyhidden", ""),
  HIDING_STYLE: new Pattern("display\\s*:\\s*none", "i"),
  INLINE: words("a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark q s samp small span strike strong sub sup time tt u var wbr"),
  MAX_DEPTH: 120,
  METHODS: ["data-method", "data-turbo-method"],
  RESPONSIVE_CLASS: new Pattern("(d-)?(sm|md|lg|xl)[-:](block|flex|inline|grid|table)", ""),
  UNSEEN: words("canvas iframe noscript object script style svg template"),
};

export const ESCAPING = {
  FIRST_STAND_IN: 1113600,
};

export const EXCHANGE = {
  HEADERS: new Map([["User-Agent", "WebMorph/0.1.0 (read-only tools for AI agents; obeys robots.txt)"], ["Accept", "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"], ["Accept-Encoding", "gzip, deflate"]]),
  MAX_PAGE_BYTES: 10485760,
  READABLE_TYPE: new Pattern("^$|^text/|html|xml|json|yaml|openapi|linkset", ""),
};

export const FIELDS = {
  LONGEST_BYLINE: 80,
  LONGEST_TEASER: 400,
  LONGEST_TYPED: 100,
  LONGEST_UNLINKED: 4000,
  LONGEST_VALUE: 1500,
  MOST_VALUES: 30,
  READ_MORE: new Pattern("[\\s\\[(]*(continue reading|read more|weiterlesen|lire la suite|leer más|leggi tutto|leia mais|lees meer|читать далее|続きを読む|阅读全文|اقرأ المزيد)\\W*$", "i"),
  VERSION: new Pattern("(?<=\\w)(?:-v?|@| v)(?!\\d+\\.\\d+\\.\\d{4}$)(\\d+(?:\\.\\d+)+(?:[-.+]?(?:a|b|alpha|beta|rc|dev|post)\\.?\\d*)?)$", ""),
};

export const FURNITURE = {
  ABOUT_CONTENT: new Pattern("(category|tag|has|with|no)[-_]", ""),
  PAGE_EDGE: new Pattern("((site|main|global)[-_]?)?(header|footer)|page[-_]?footer", "i"),
  ROLES: words("banner complementary contentinfo dialog menu menubar navigation tablist toolbar"),
  SUGGESTION: new Pattern("you (may|might) also|(related|similar|recommended) \\w+$|also (bought|viewed|liked)|recently viewed", "i"),
  WORDS: words("ads advert breadcrumb breadcrumbs dropdown masthead menu menubar modal nav navbar navigation pager pagination paginator recommendations recommended related share sharing sidebar similar social toc toolbar upsell upsells"),
};

export const GATES = {
  AGREES: new Pattern("\\W*((i )?(accept|agree|allow|consent)|i('| a|’)m (over|\\d\\d)|got it|ok(ay)?\\W*$|(alle[sn]? )?(akzeptieren|zustimmen|annehmen)|einverstanden|(tout |j['’])?accepte|acept|accett|aceit|akkoord)", "i"),
  ANSWERS: new Pattern("\\W*(yes|ja|oui|s[ií])\\b", "i"),
  ASKS_FIRST: new Pattern("before you (continue|go on|proceed|enter)|to (continue|proceed|enter)\\b", "i"),
  LONGEST_QUESTION: 400,
  MOST_LINKS: 4,
  SIGN_IN_FIRST: new Pattern("\\b((log|sign)(ged|ed)? ?(in|on)|subscribe)( or \\w+( \\w+){0,2})? (first )?to (continue|(view|read|see|access) (this\\W*$|(this|the) (full |rest of the )?(page|content|article|story|site|forum|topic)))|\\b(login|sign-?in|authentication) (is )?required|(only|reserved) (available )?(for|to) (registered|logged.in) \\w+|anmeldung erforderlich|connexion requise|inicia sesión para continuar|требуется авторизация|ログインが必要|请先登录", "i"),
  TERMS: new Pattern("cookie|consent|privacy|personal data|terms (of|and)|\\b(18|21) (years|or (older|over))|over (18|21)\\b|legal \\w* ?age|datenschutz|einwillig|zustimm|confidentialité|privacidad|riservatezza|toestemming", "i"),
};

export const GENERATED = {
  FROM_A_LIBRARY: new Pattern("(css|sc|jsx|emotion)-[A-Za-z]{5,8}(-\\w+)?", ""),
  PIECE: new Pattern("[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+|[A-Z]", ""),
  SCOPED: new Pattern("([A-Za-z][A-Za-z-]*_[A-Za-z-]+__|[A-Za-z-]+__[A-Za-z-]+___)(?P<hash>[\\w-]{5,8})|(_[A-Za-z-]+_)(?=[a-z]*\\d)[a-z0-9]{5}_\\d+", ""),
  SHORT_WORDS: words("as at by go id in is js my no of on to ui up"),
  SPEAKABLE: new Pattern("(?!.*[^aeiouy]{5})(?=.*[aeiouy])[a-z]{3,}|btn|txt|lbl|lnk|pnl|msg|hdr|ctl|tbl|grd|lst|frm", ""),
};

export const IMAGES = {
  SOURCES: ["data-src", "data-lazy-src", "data-original", "data-lazy", "data-echo", "data-srcset", "src", "srcset"],
};

export const LABELS = {
  LABEL_THEN_VALUE: new Pattern("([^\\W\\d_][^:：.!?\\d]{0,30}?) ?(?:: |：)(.{1,120})", ""),
  LONGEST_LABEL: 40,
};

export const LINK_HEADER = {
  LINK: new Pattern("<([^<>]*)>((?:\\s*;\\s*[\\w*-]+\\s*(?:=\\s*(?:\"[^\"]*\"|[^\\s\";,]*))?)*)", ""),
  PARAMETER: new Pattern(";\\s*([\\w*-]+)\\s*=\\s*(?:\"([^\"]*)\"|([^\\s\";,]*))", ""),
};

export const MARKDOWN = {
  EMPHASIS: new Map([["b", "**"], ["strong", "**"], ["i", "*"], ["em", "*"], ["del", "~~"], ["s", "~~"]]),
  LABEL: new Pattern("[^\\W\\d_][^:：]{0,30}(: |：)\\S", ""),
  LINE_BREAK: "\u0000",
};

export const MOMENTS = {
  AGE: new Pattern("(\\d{1,3} ?(min|hour|day|week|month|year)(ute)?s?\\.?,? ?){1,2}", ""),
  HOLDS_TIME: new Pattern("datetime|title|content|aria-label|data-.*(time|date|stamp|utc|ts|title|tooltip|since).*", ""),
  MOST_PARTS: 4,
  WITHOUT_CENTURY: new Pattern("(?:\\d\\d?\\.? ([^\\W\\d]{3,9})\\.?|([^\\W\\d]{3,9})\\.? \\d\\d?)(?:,? ['’]?\\d\\d)?", ""),
};

export const NOTHING = {
  BARE_SLACK: 100,
  GONE: new Pattern("\\W*((sorry|oops|error)\\W+)?(404\\W*|(404\\W+)?(\\w+ )?not found\\W*(404\\W*)?|(the|this|that) (\\w+ ){1,6}((could ?n[o'’]t|can(no|['’])t) be found|(was|is) not found|does ?n[o'’]t exist|no longer exists|is no longer available|has been (removed|deleted))\\W*|no such \\w+\\W*|((seite|artikel) nicht gefunden|page (introuvable|non trouvée)|página no encontrada|страница не найдена)\\W*)", "i"),
  PLAIN_DENIAL: new Pattern("(sorry\\W+)?((there (are|were|is) )?(no|0) ((matching |search )?(data|results?|records?|items?|entries|matches)( available)?|(\\w+ ){1,3}(found|to (display|show)|match(es|ed|ing)? (your|the|these|this)( \\w+){1,2}))( (for|matching) [^.]{1,40})?|nothing (was )?(found|to (display|show)))\\W*", "i"),
  STOCK_DENIAL: new Pattern("(there (are|were|is) )?(no|0) (\\w+ ){0,2}(results?|records?|items?|entries|matches|found|yet)\\W*|nothing \\w+\\W*", "i"),
};

export const NOTICES = {
  COMMAND: new Pattern("\\W*(new|add|create|clear|reset|back|go back|return|home|try|advanced|sign|log)\\b", "i"),
  ERROR_CLASSES: words("danger error errorbox errorlist errors exception failure fatal"),
  ERROR_WORDS: new Pattern("\\b(errors?|failed|failure|exception|unavailable|went wrong|timed out|fehler|erreur)\\b", "i"),
  LONGEST_NOTICE: 300,
  LONGEST_NOTICE_PAGE: 800,
  REFUSALS: [tuple(new Pattern("too (many (requests|searches|queries)|quickly|fast|often|soon)|rate.limit|flood (control|protection)|slow down|(again in|wait) (\\w+ ){0,2}\\d+ (more )?seconds?|\\d+ seconds between", "i"), "BLOCKED", "is limiting our requests. Wait, then try again."), tuple(new Pattern("too (\\w+ or )?(short|long|common)|(at least|minimum of|more than|fewer than) \\w+ (characters|letters)|invalid (search|query|input|value|date)|(query|search|value|date) is (invalid|not valid)", "i"), "INPUT_INVALID", "did not accept the input. Change it, then try again."), tuple(new Pattern("(for|under|undergoing|scheduled|planned) maintenance|maintenance mode|be back (shortly|soon)|(temporarily|currently|service|search|index|database) (is )?(unavailable|offline|down|disabled)|(internal|server|database|unexpected) error|an error (has )?occurred|something went wrong|try (again )?later|(could ?n[o']t|can ?no?t|can't|unable to|failed to) connect|too many connections|connection refused|sqlstate", "i"), "RUNTIME_ERROR", "is out of order. Try again later.")],
};

export const PAGERS = {
  BRACKETS: words("> › ❯ ⟩ 〉 ＞"),
  CURRENT: words("act active cur curr current currentpage here now on sel selected this"),
  Clue: {"DOUBLE_ARROW": 1, "ARROW": 3, "ADDRESS": 4, "DECLARED": 5, "CLASS": 6, "NUMBER": 7, "LABEL": 8, "RELATION": 9},
  DAY: new Pattern("(?:\\b(?:19|20)\\d\\d(?:[-/]\\d\\d?[-/]|\\d\\d(?=\\d\\d))|\\bday=)(\\d\\d?)\\b", "i"),
  DOUBLE_BRACKETS: words(">> » ›› ≫"),
  ELSEWHERE: new Pattern("^\\W*(last|first|prev|newer|letzte|derni|[uú]ltim|последн|в конец|最後|[尾末][页頁])", "i"),
  LEFT_ARROWS: words("← ⇐ ◀ ◄"),
  LONGEST_LABEL: 60,
  LONGEST_PAGER: 200,
  NEXT: new Pattern("^\\W*((go |skip )?to (the )?)?(next|older|(show|load|see|view) more|more results|more$|forward$|weiter|(zur )?nächste|ältere|vor$|vorwärts|mehr (laden|anzeigen)|(page |articles |résultats )?suivant|(p[aá]gina )?(siguiente|seguinte|successiv|següent|următoare|urmatoare)|avanti|prossim|pr[oó]xim|volgende|oudere|następn|dalej|starsze|nästa|neste|næste|seuraava|järgmine|další|ďalš|következő|sljedeć|sledeć|naslednj|înainte|sonraki|ileri|selanjutnya|berikutnya|trang (sau|tiếp)|tiếp|επόμεν|след|далее|дальше|впер[её]д|наступн|далі|напред|次|下一?[页頁]|[后後]一?[页頁]|다음|(الصفحة )?التالي|(صفحه )?بعدی?$|(ה?עמוד |לעמוד )?הבא|अगला|ถัดไป|หน้าถัดไป)", "i"),
  OTHER_THING: new Pattern("\\b(post|article|topic|thread|chapter|product|story|day|week|month|year|slide|image|photo|step|beitrag|artikel|thema|monat|sujet|mois|mes|entrada|статья|тема|новость|месяц)\\b|次の(記事|月)", "i"),
  PAGE_LABEL: new Pattern("\\W*(?:(?:page|p[aá]gina|seite|第)\\s*)?(\\d{1,6})\\s*[页頁]?\\W*", "i"),
  RIGHT_ARROWS: words("→ ⇒ ▶ ▸ ►"),
};

export const PAGE_NUMBERS = {
  COUNTER: new Pattern("[/_,.;~-]{0,2}(?:(?:page[sd]?|pagina|pag|pg|seite|sida|side|sivu|strona|strana|stranka|stranica|sayfa|oldal|halaman|trang)(?:[_-]?(?:no|nr|num|number|index))?|index|list|start|offset|[a-z]{1,2})?[=/_:,-]?\\d{1,5}", "i"),
  ENDING: new Pattern("(/(index|default))?(\\.(s?html?|php|aspx?|jsp|cfm))?/?$", "i"),
  NUMBER: new Pattern("(\\d{1,15})", ""),
  NUMBERED_PAGE: new Pattern("(?<![a-z])(?<!per.)(?<!comment.)(?:page[sd]?|pagina|pag|pg|seite|sida|side|sivu|strona|strana|stranka|stranica|sayfa|oldal|halaman|trang)(?:[_-]?(?:no|nr|num|number|index))?[=/_:,-]?(\\d{1,6})(?!\\w)", "i"),
};

export const PAGING = {
  MAY_HAVE_PAGE: new Pattern("(pag|pg|s[eiat]|oldal|halaman|trang)[a-z_-]*[=/:,]?\\d", "i"),
  OUTSPOKEN: new Set([5, 7, 8, 9]),
  PAGE_IN_PATH: new Pattern("/(?:page|pagina|seite|p)[/-]?\\d+(?:/|\\.html?)?$", "i"),
  PAGE_WORD: new Pattern("\\b(page|p[aá]gina|seite|sida|strona|страница)\\b|[页頁]|ページ|\\d ?(of|/|[-–]) ?\\d", "i"),
};

export const PARAMETERS = {
  PAGE_WORDS: words("after before begin continue cursor from next offset p pag page paged pagefrom pageno pagenum pagenumber pageuntil pagina pg seite skip start startwith until"),
  ROUTE_NAMES: words("action controller do mod module option page r route task template title view"),
  SIZE_WORDS: words("count limit max num pagesize per perpage rows size"),
  SORT_WORDS: words("asc desc dir direction order orderby ordering sort sortby sorting"),
};

export const PHRASES = {
  LONGEST_RELATIVE: 40,
  RELATIVE: new Pattern("\\b(vor|il y a|hace|há|före|för|před|acum|πριν|منذ|قبل|לפני)( [^\\W\\d_]+)? (\\d+|an?|one|a few|eine[mr]|une?|una?|uma?|een|en|ett)\\s?[^\\W\\d_]{1,12}\\.?|(\\d+|an?|one|a few|eine[mr]|une?|una?|uma?|een|en|ett)\\s?[^\\W\\d_]{1,12}\\.?[, ]+(ago|fa|atrás|geleden|temu|sedan|siden|sitten|önce|(yang )?lalu|trước|назад|тому|پیش)\\b|\\d ?(秒|分[钟鐘]?|時間|小[时時]|日|天|週間?|周|[かヶ个個]月|年)前|\\d ?(초|분|시간|일|주|개월|달|년) ?전|\\d .{1,12} पहले|^(just now|now|today|yesterday|last (week|month|year)|heute|gestern|aujourd['’]hui|hier|hoy|ayer|oggi|ieri|hoje|ontem|vandaag|gisteren|dzisiaj|wczoraj|сегодня|вчера|今日|昨日|今天|昨天|刚刚|오늘|어제|اليوم|أمس|היום|אתמול)(\\W+(\\w{1,3} )?\\d\\d?:\\d\\d( ?[ap]m)?)?$", "i"),
};

export const POSTBACKS = {
  ONWARD: new Pattern("\\W*(next|older|weiter|nächste|suivant|page suivante|siguiente|successiv|avanti|próxim|volgende|następn|nästa|след|далее|次|下一|다음)(?!.*\\b(step|question|day|week|month|year|image|slide)\\b).{0,30}|[›>→]", "i"),
  SCRIPTED: new Pattern("postback\\w*\\(\\s*(['\"])(?P<target>[^'\"]+)\\1\\s*,\\s*(['\"])(?P<argument>[^'\"]*)\\3", "i"),
};

export const PRICES = {
  BY_THE_WAY: words("saving savings tax unit vat"),
  CENTS: words("cent centavos cents decimal decimals fraction fractional penny"),
  CENTS_MARK: "\u0000",
  FORMER: words("compare crossed msrp old oldprice original previous priceold rrp strike strikethrough uvp was"),
  LONGEST_BOX: 100,
  NET: new Pattern("\\b(ex|excl?|excluding|without|before)\\.? (tax|vat)|\\bsave\\b", "i"),
  SPLIT_SUM: new Pattern("(\\d+(?:[.,'’ ]\\d{3})*) ?(?:[.,]|([^\\w\\s\\0]))? ?\\0(?:[.,]|(€))? ?(\\d\\d)", ""),
  TWO_DIGITS: new Pattern("[.,€]? ?\\d\\d ?[^\\w\\s%]?", ""),
};

export const RISK = {
  ACTS_ON_A_THING: words("block close flag hide lock mark move reserve star"),
  AMBIGUOUS: words("block book close empty flag lock mark move place rate reserve set star update watch"),
  BUTTON_KEYS: words("submit submitx submity"),
  COMMAND_KEYS: words("a act action cmd command do func function method mode op operation task"),
  DRASTIC: words("abbestellen abmelden addtocart afmelden ausloggen deconectare deconnecter deconnexion delete desabonner desconectar desinscrire destroy disconnetti disiscriviti downvote eliminar kijelentkezes loeschen logoff logout loschen odhlasit signout smazat sterge supprimer uitloggen unfollow unstar unsubscribe unvote unwatch upvote usun verwijderen wyloguj видалити отписаться удалить ログアウト 删除 刪除 削除 注销 登出 退出登录 로그아웃 삭제"),
  FILE_ENDINGS: words("asp aspx cfm cgi htm html jsp php"),
  FORGERY_TOKEN: new Pattern("[cx]srf|nonce|sesskey|sectok|authenticity", "i"),
  GRAMMARS: [[words("aanmelden abbestellen abmelden accedi accept activate add addtocart afmelden agree anmelden approve ausloggen ban block book buy cancel checkout clear close confirm connecter connexion consent create deactivate deconectare deconnecter deconnexion del delete desabonner desconectar desinscrire destroy disable disconnetti disiscriviti dismiss donate downvote edit einloggen eliminar empty enable flag follow inloggen join kijelentkezes kirjaudu like lock loeschen login logoff logon logout loschen mark move oauth odhlasit pay place prihlasit publish purchase purge rate register registrarse registrati registreren registrieren reject remove rename reopen reply reserve reset restore revert revoke rollback save send set signin signout signup smazat sso star sterge submit subscribe supprimer toggle uitloggen undo unfollow unstar unsubscribe unvote unwatch update upload upvote usun verwijderen vote watch write wyloguj zaloguj zarejestruj видалити войти зарегистрироваться отписаться увійти удалить ログアウト ログイン 删除 刪除 削除 注册 注销 登入 登出 登录 註冊 退出登录 로그아웃 로그인 삭제 회원가입"), words("a account all an and as bag basket cart comment comments compare comparison cookie cookies do down entry favorite favorites favourite favourites file for i in issue it item items lang language list me message my new newsletter now or order page password payment post product profile read record review special the this thread to topic up user wish wishlist yes your")], [words("aanmelden abbestellen abmelden abonner abonneren abonnieren abstimmen accedi accepteren accetta accetto aceitar aceptar acheter acquista addtocart adicionar afmelden aggiungi agregar ajouter akceptuje akzeptieren anadir anmelden apagar assinar ausloggen bearbeiten bestellen bewerken bezahlen borrar cadastrar cancella comprar connecter connexion deconectare deconnecter deconnexion delete desabonner desconectar desinscrire destroy disconnetti disiscriviti dodaj downvote editar edytuj einloggen ekle elimina eliminar enregistrer entfernen esci excluir glosuj guardar hinzufuegen hinzufugen inloggen inschrijven inscrever inscrire iscriviti kaufen kijelentkezes kirjaudu kjop kopen koupit kup kupuje loeschen login logoff logon logout loschen modifica oauth objednat odhlasit opslaan pagar poista prenumerera pridat prihlasit quitar radera register registrarse registrati registreren registrieren retirer rimuovi sair salir salvar signin signout signup smazat speichern sso sterge stornieren supprimer suscribete suscribir suscribirse tilaa tilmeld toevoegen torles uitloggen unfollow unstar unsubscribe unvote unwatch upvote usun verwijderen vota votar wyloguj zaloguj zamow zapisz zarejestruj zustimmen αποσύνδεση διαγραφή видалити вийти войти выйти выход голосовать добавить додати заказать зарегистрироваться купити купить оплатить отписаться подписаться принять проголосовать редактировать сохранить увійти удалить התנתק מחק حذف خروج ログアウト ログイン 删除 刪除 削除 投票 注册 注销 登入 登出 登录 立即购买 編輯 編集 编辑 訂閱 註冊 订阅 購入 購読 購買 购买 退会 退出 退出登录 구독 구매 로그아웃 로그인 삭제 투표 회원가입"), words("a aan account agora ahora ai al all alle an and ao artikel as au aux bag basket beitrag carrello carrinho carrito cart ce cesta comment comments compare comparison compte conta cookie cookies cuenta do down entry favoris favorite favorites favoritos favourite favourites file for i in issue it item items jetzt kommentar konto koszyka la lang language le les list maintenant me merkliste message mi mon my new newsletter now nu or ora order page panier password payment post preferiti product profile read record review s se sepete sie special teraz the this thread to todo topic tout tutti ulubionych up user warenkorb winkelwagen wish wishlist yes your zum zur в все из избранное комментарий корзины сейчас товар")]],
  OPENS_ORDER: words("aanmelden abbestellen abmelden abonner abonneren abonnieren abstimmen accedi accept accepter accepteren accetta accetto aceitar aceptar acheter acquista activate add addtocart adicionar afmelden aggiungi agree agregar ajouter akceptuje akzeptieren anadir anmelden apagar approve assinar ausloggen ban bearbeiten bestellen bewerken bezahlen block book borrar buy cadastrar cancel cancella checkout clear close commander comprar confirm connecter connexion consent create deactivate deconectare deconnecter deconnexion del delete desabonner desconectar desinscrire destroy disable disconnetti disiscriviti dismiss dodaj donate downvote edit editar edytuj einloggen ekle elimina eliminar empty enable enregistrer entfernen esci excluir flag follow glosuj guardar hinzufuegen hinzufugen inloggen inschrijven inscrever inscrire iscriviti join kaufen kijelentkezes kirjaudu kjop kob kop kopen koupit kup kupuje like lock loeschen login logoff logon logout loschen mark modifica modifier move oauth objednat odhlasit opslaan order pagar pay place poista post prenumerera pridat prihlasit publish purchase purge quitar radera rate register registrarse registrati registreren registrieren reject remove remover rename reopen reply reserve reset restore retirer revert revoke rimuovi rollback sair salir salvar save send signin signout signup sil smazat speichern sso star sterge stornieren subscribe supprimer suscribete suscribir suscribirse tilaa tilmeld toevoegen toggle torles uitloggen undo unfollow unstar unsubscribe unvote unwatch upload upvote usun verwijderen vota votar vote voter watch write wyloguj zaloguj zamow zapisz zarejestruj zustimmen αποσύνδεση διαγραφή видалити вийти войти выйти выход голосовать добавить додати заказать зарегистрироваться купити купить оплатить отписаться подписаться принять проголосовать редактировать сохранить увійти удалить התנתק מחק حذف خروج ログアウト ログイン 删除 刪除 削除 投票 注册 注销 登入 登出 登录 立即购买 編輯 編集 编辑 訂閱 註冊 订阅 購入 購読 購買 购买 退会 退出 退出登录 구독 구매 로그아웃 로그인 삭제 투표 회원가입"),
  PHRASES: [tuple(new Pattern("\\b(log|sign) (in|on|up|out|off)\\b", ""), "\\1\\2"), tuple(new Pattern("\\b(iniciar (sesion|sessao)|logga? inn?|giris yap)\\b|تسجيل الدخول", ""), "login"), tuple(new Pattern("\\b((cerrar|terminar) (sesion|sessao)|logga? u[td]|kirjaudu ulos|cikis yap)\\b|تسجيل الخروج", ""), "logout"), tuple(new Pattern("^in den (waren|einkaufs)?(korb|wagen)( legen)?$", ""), "addtocart"), tuple(new Pattern("^(in winkel(wagen|mand)\\w*|do (koszyka|kosiku)|lagg i varukorg\\w*)$", ""), "addtocart"), tuple(new Pattern("^(в корзину|カートに(入れる|追加)|加入[购購]物[车車]|장바구니 담기|[أا]ضف (إلى ا|ل)لسلة|הוסף לסל)$", ""), "addtocart"), tuple(new Pattern("(?<=\\w)(する|하기)$", ""), "")],
  ROUTE_KEYS: words("controller module page path r route title view"),
  SCREEN_KEYS: words("panel screen"),
  SIGN_IN: words("aanmelden accedi anmelden connecter connexion einloggen inloggen kirjaudu login logon oauth prihlasit register registrarse registrati registreren registrieren signin signup sso zaloguj zarejestruj войти зарегистрироваться увійти ログイン 注册 登入 登录 註冊 로그인 회원가입"),
};

export const SALES = {
  LONGEST_BOX: 60,
};

export const SCRIPTS = {
  SIGNS: new Map([[1643, 46], [1644, 8217], [1642, 37], [65292, 44], [65294, 46], [65295, 47], [65293, 45], [65306, 58], [65285, 37], [65284, 36], [65509, 165], [65510, 8361], [65505, 163], [1548, 44]]),
};

export const SECTIONS = {
  ACCENTS: new Pattern("[̀-ͯ]", ""),
  ENTRY: new Pattern("\\n(?=[-*+] |\\d+\\. )", ""),
  FENCE: new Pattern(" {0,3}(`{3,}|~{3,})", ""),
  GAP: "[…]",
  HEADING: new Pattern("(#{1,6}) +\\S", ""),
  LINK: new Pattern("\\[([^\\[\\]]*)\\]\\(\\S*\\)", ""),
  LINK_TARGET: new Pattern("\\]\\(https?://\\S*\\)", ""),
  RULE: "---",
  SHORT: 600,
  TABLE_RULE: new Pattern("\\|[ :|-]+", ""),
  UNDERLINE: new Pattern("={3,}|-{3,}", ""),
};

export const SELECTORS = {
  STATE: new Pattern("(.*[-_])?(odd|even|first|last|active|current|selected|disabled|checked|alt|sticky|featured|highlight(ed)?)|(is|has|no)-.*", "i"),
  STEADY_NAME: new Pattern("[A-Za-z][A-Za-z_-]*", ""),
};

export const STATEMENTS = {
  ASKED: "_",
  DASHES: words("- ~ ‐ ‑ ‒ – — … − 〜 ～"),
  IN_HEADER: new Pattern("(?:.*/)?(\\d{1,12})", ""),
  MOST_TOKENS: 40,
  NUMBER: "{n}",
  STEM: 4,
  TOKEN: new Pattern("(?:\\d{1,3}(?:[,.\\s'’٬]\\d{3}){1,3}|\\d{1,12})(?![.,:/]?\\d)|\\d+(?:[.,:/]\\d+)*|[^\\W\\d]+|\\S", ""),
  WHOLE: "\\d{1,3}(?:[,.\\s'’٬]\\d{3}){1,3}|\\d{1,12}",
};

export const TAKING = {
  WAY_UP: new Pattern("\\.\\./?|parent (directory|folder)/?", "i"),
};

export const TEMPLATES = {
  ENDING: new Pattern("\\.(html?|php|aspx?|jsp|xml|gz|txt|json)$", ""),
  NAMESPACE: new Pattern("[^\\W\\d_]+:(?=.)|[@~](?=.)|#(?=[^!])", ""),
  PATTERNS: new Map([["{n}", "\\d+"], ["{}", "[^/]+"], ["{...}", ".+"]]),
};

export const TOOL = {
  OWN_INPUTS: words("cursor fields find limit"),
};

export const TOOLS = {
  TIMEOUT: 30.0,
};

export const UNCLOSED = {
  BLOCKS: words("dd div dl dt h1 h2 h3 h4 li ol p table td tr ul"),
  FORMATTING: ["b", "em", "font", "i", "small", "strong", "u"],
  TAG: new Pattern("<(script|style)\\b.*?(?:</\\1|\\Z)|<!--.*?(?:-->|\\Z)|<(?P<end>/?)(?P<name>[a-z][a-z0-9]*)", "is"),
};

export const URLS = {
  MAX_URL_LENGTH: 4000,
  PAIRS: new Pattern("#\\w+=[^&?/]*(&\\w+=[^&?/]*)+", ""),
  PATH_SESSION: new Pattern("^(\\w+://[^/]*)|;jsessionid=[^/]*", "i"),
  VIEW_PAIR: new Pattern("[#&](action|mode|module|page|panel|route|screen|section|view)=(?!Fit)[^\\W\\d]", ""),
  VISITOR_KEY: new Pattern("(utm|mtm)_\\w+|(fb|g|d|y|tt|tw)clid|msclkid|[gw]braid|srsltid|_g[al]|_hs(enc|mi)|mc_[ce]id|mkt_tok|igshid|phpsessid|jsessionid|cf(id|token)|sess(ion)?_?id", "i"),
  VISITOR_PAIR: new Pattern("s(id)?=([0-9a-f]{32}|REDACTED)", "i"),
};

export const VALUES = {
  GROUPED: new Map([["standard", new Pattern("([1-9]\\d{0,2}(,\\d{3})+|\\d{1,2}(,\\d\\d)+,\\d{3}|\\d{1,3}([ '’]\\d{3})+|\\d+)(\\.\\d+)?", "")], ["decimal_comma", new Pattern("([1-9]\\d{0,2}([. '’]\\d{3})+|\\d+)(,\\d+)?", "")]]),
  INEXACT: new Pattern("[<>≤≥~≈] ?\\d|\\d[+-](?!\\w)|\\+\\d+ \\d", ""),
  MONEY: new Pattern("(?P<minus>(?<![\\w\\s])[-−])?(?<![A-Za-zÀ-žА-яḀ-ỹ])(?!円|元|원|đ|[Ee]uro|руб|lei)(?P<before>рублей|euros|рубля|تومان|Euro|euro|ريال|درهم|US\\$|CA\\$|AU\\$|NZ\\$|HK\\$|NT\\$|MX\\$|RMB|руб|грн|lei|บาท|ש״ח|ש\"ח|ر\\.س|د\\.إ|ج\\.م|AED|ARS|AUD|BGN|BRL|CAD|CHF|CLP|CNY|COP|CZK|DKK|EGP|EUR|GBP|HKD|HUF|IDR|ILS|INR|ISK|JPY|KRW|MXN|MYR|NGN|NOK|NZD|PLN|RON|RUB|SAR|SEK|SGD|THB|TRY|TWD|UAH|USD|VND|ZAR|C\\$|A\\$|R\\$|zł|Kč|S\\$|лв|Ft|TL|Rp|kr|Rs|£|€|₹|₩|₽|₺|₪|₴|₫|฿|円|元|원|₱|₦|đ|\\$|¥)\\.? ?(?P<leading>-?(?>\\d+(?:[.,'’٫٬，．]\\d+| \\d{3}(?!\\d))*))(?![kKmMbB]|(?:[kKmMbB]\\b| ?(?i:thousand|[mb]illion\\w*|bn|mln|mio|mrd|tsd|milliard\\w*|mill[oó]n\\w*|mil(?:h\\w+|ion\\w*|joen|a)?|lakhs?|crores?|тыс|млн|млрд|juta|triệu|ألف|مليون|אלף|מיליון)\\b| ?[百千万萬億亿천만억]))|(?<![\\d.,百千万萬億亿천만억])(?P<trailing>(?:(?<!\\w)[-−]|^–)?(?>\\d+(?:[.,'’٫٬，．]\\d+| \\d{3}(?!\\d))*))(?:[,.][-–])?(?! (?:рублей|euros|рубля|تومان|Euro|euro|ريال|درهم|US\\$|CA\\$|AU\\$|NZ\\$|HK\\$|NT\\$|MX\\$|RMB|руб|грн|lei|บาท|ש״ח|ש\"ח|ر\\.س|د\\.إ|ج\\.م|AED|ARS|AUD|BGN|BRL|CAD|CHF|CLP|CNY|COP|CZK|DKK|EGP|EUR|GBP|HKD|HUF|IDR|ILS|INR|ISK|JPY|KRW|MXN|MYR|NGN|NOK|NZD|PLN|RON|RUB|SAR|SEK|SGD|THB|TRY|TWD|UAH|USD|VND|ZAR|C\\$|A\\$|R\\$|zł|Kč|S\\$|лв|Ft|TL|Rp|kr|Rs|£|€|₹|₩|₽|₺|₪|₴|₫|฿|円|元|원|₱|₦|đ|\\$|¥)(?>\\d+(?:[.,'’٫٬，．]\\d+| \\d{3}(?!\\d))*)(?! ?(?:рублей|euros|рубля|تومان|Euro|euro|ريال|درهم|US\\$|CA\\$|AU\\$|NZ\\$|HK\\$|NT\\$|MX\\$|RMB|руб|грн|lei|บาท|ש״ח|ש\"ח|ر\\.س|د\\.إ|ج\\.م|AED|ARS|AUD|BGN|BRL|CAD|CHF|CLP|CNY|COP|CZK|DKK|EGP|EUR|GBP|HKD|HUF|IDR|ILS|INR|ISK|JPY|KRW|MXN|MYR|NGN|NOK|NZD|PLN|RON|RUB|SAR|SEK|SGD|THB|TRY|TWD|UAH|USD|VND|ZAR|C\\$|A\\$|R\\$|zł|Kč|S\\$|лв|Ft|TL|Rp|kr|Rs|£|€|₹|₩|₽|₺|₪|₴|₫|฿|円|元|원|₱|₦|đ|\\$|¥))) ?(?P<after>рублей|euros|рубля|تومان|Euro|euro|ريال|درهم|US\\$|CA\\$|AU\\$|NZ\\$|HK\\$|NT\\$|MX\\$|RMB|руб|грн|lei|บาท|ש״ח|ש\"ח|ر\\.س|د\\.إ|ج\\.م|AED|ARS|AUD|BGN|BRL|CAD|CHF|CLP|CNY|COP|CZK|DKK|EGP|EUR|GBP|HKD|HUF|IDR|ILS|INR|ISK|JPY|KRW|MXN|MYR|NGN|NOK|NZD|PLN|RON|RUB|SAR|SEK|SGD|THB|TRY|TWD|UAH|USD|VND|ZAR|C\\$|A\\$|R\\$|zł|Kč|S\\$|лв|Ft|TL|Rp|kr|Rs|£|€|₹|₩|₽|₺|₪|₴|₫|฿|円|元|원|₱|₦|đ|\\$|¥)(?![A-Za-zÀ-žА-яḀ-ỹ])", ""),
  MOST_DIGITS: 15,
  MULTIPLIER: "(?:[kKmMbB]\\b| ?(?i:thousand|[mb]illion\\w*|bn|mln|mio|mrd|tsd|milliard\\w*|mill[oó]n\\w*|mil(?:h\\w+|ion\\w*|joen|a)?|lakhs?|crores?|тыс|млн|млрд|juta|triệu|ألف|مليون|אלף|מיליון)\\b| ?[百千万萬億亿천만억])",
  MYRIADS: new Pattern("(?<![\\d.,])(?=\\d)(?:(\\d{1,3}(?:,\\d{3})?(?:\\.\\d{1,4})?|\\d{4}(?:\\.\\d{1,4})?) ?[億亿억] ?)?(?:(\\d{1,3}(?:,\\d{3})?(?:\\.\\d{1,4})?|\\d{4}(?:\\.\\d{1,4})?) ?[万萬만] ?)?(?:(\\d{1,3}(?:,\\d{3})?(?:\\.\\d{1,4})?|\\d{4}(?:\\.\\d{1,4})?) ? ?)?(?=[円元원])", ""),
  NUMBER: new Pattern("(?:(?<![\\w.,])[-−]|^–)?(?<![\\d.,])(?>\\d+(?:[.,'’٫٬，．]\\d+| \\d{3}(?!\\d))*)", ""),
  ODD_CENTS: [tuple(new Pattern("(?<=\\d):(\\d\\d|[-–])(?= ?(kr|SEK)\\b)", ""), ",\\1"), tuple(new Pattern("(?<![\\d.,])(\\d+)€(\\d\\d)(?![\\d.,]| ?€)", ""), "\\1,\\2 €"), tuple(new Pattern("(?<=[$£€])\\.(?=\\d)", ""), "0.")],
  PART_OF_MORE: new Pattern("\\d(?: ?[-–] ?|:)(?>\\d+(?:[.,'’٫٬，．]\\d+| \\d{3}(?!\\d))*) ?(?:рублей|euros|рубля|تومان|Euro|euro|ريال|درهم|US\\$|CA\\$|AU\\$|NZ\\$|HK\\$|NT\\$|MX\\$|RMB|руб|грн|lei|บาท|ש״ח|ש\"ח|ر\\.س|د\\.إ|ج\\.م|AED|ARS|AUD|BGN|BRL|CAD|CHF|CLP|CNY|COP|CZK|DKK|EGP|EUR|GBP|HKD|HUF|IDR|ILS|INR|ISK|JPY|KRW|MXN|MYR|NGN|NOK|NZD|PLN|RON|RUB|SAR|SEK|SGD|THB|TRY|TWD|UAH|USD|VND|ZAR|C\\$|A\\$|R\\$|zł|Kč|S\\$|лв|Ft|TL|Rp|kr|Rs|£|€|₹|₩|₽|₺|₪|₴|₫|฿|円|元|원|₱|₦|đ|\\$|¥)(?!\\d)|\\d ?€ \\d\\d$", ""),
  SYMBOLS: new Map([["US$", "USD"], ["CA$", "CAD"], ["C$", "CAD"], ["AU$", "AUD"], ["A$", "AUD"], ["NZ$", "NZD"], ["HK$", "HKD"], ["R$", "BRL"], ["£", "GBP"], ["€", "EUR"], ["₹", "INR"], ["₩", "KRW"], ["₽", "RUB"], ["₺", "TRY"], ["₪", "ILS"], ["₴", "UAH"], ["₫", "VND"], ["฿", "THB"], ["zł", "PLN"], ["Kč", "CZK"], ["円", "JPY"], ["元", "CNY"], ["원", "KRW"], ["NT$", "TWD"], ["MX$", "MXN"], ["S$", "SGD"], ["RMB", "CNY"], ["руб", "RUB"], ["грн", "UAH"], ["лв", "BGN"], ["lei", "RON"], ["Ft", "HUF"], ["TL", "TRY"], ["Rp", "IDR"], ["₱", "PHP"], ["₦", "NGN"], ["đ", "VND"], ["บาท", "THB"], ["ש״ח", "ILS"], ["ש\"ח", "ILS"], ["ر.س", "SAR"], ["د.إ", "AED"], ["ج.م", "EGP"], ["Euro", "EUR"], ["euros", "EUR"], ["euro", "EUR"], ["рублей", "RUB"], ["рубля", "RUB"], ["$", "$"], ["¥", "¥"], ["kr", "kr"], ["Rs", "Rs"], ["ريال", "ريال"], ["درهم", "درهم"], ["تومان", "تومان"]]),
  THOUSANDTHS: new Pattern("-?[1-9]\\d{0,2}[.,]\\d{3}", ""),
};

export const VISITORS = {
  FEWEST_LINKS: 3,
  SESSION: new Pattern("[?&]((\\w*(?:sid|sess\\w*)|zenid)=(?:(?=[a-z]*\\d)[a-z\\d,-]{16,}|REDACTED))(?![^&#])", "i"),
};

export const WALLS = {
  CONSENT_LENGTH: 3000,
  WALL_LENGTH: 800,
};

export const WIRE = {
  ARRAY: "|array",
  LITERAL: "|literal",
  LITERAL_VALUE: new Pattern("true|false|-?(0|[1-9]\\d{0,19})(\\.\\d{1,20})?(e[+-]\\d\\d)?", "a"),
  SEVERAL: "\u0000",
};

export const WORDS = {
  CAMEL_HUMP: new Pattern("(?<=[a-z])(?=[A-Z])", ""),
  INVISIBLE: new Pattern("[\u0000-\b\u000e-\u001b\u007f-\u0084\u0086-\u009f\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]", ""),
  WORD: new Pattern("[^\\W\\d_](?:[^\\W\\d_]|[̴̵̶̷̸̡̢̧̨̛̖̗̘̙̜̝̞̟̠̣̤̥̦̩̪̫̬̭̮̯̰̱̲̳̹̺̻̼͇͈͉͍͎̀́̂̃̄̅̆̇̈̉̊̋̌̍̎̏̐̑̒̓̔̽̾̿̀́͂̓̈́͆͊͋͌̕̚ͅ͏ְֱֲֳִֵֶַָׇֹֺֻּֽֿׁׂًٌٍؘَؙُؚِّْٰܑ͓͔͕͖͙͚֑֖֛֢֣֤֥֦֧֪ׅٕٖٜٟۣ۪ۭܱܴܷܸܹܻܼܾ݂݄݆݈֚֭֮͐͑͒͗͛ͣͤͥͦͧͨͩͪͫͬͭͮͯ҃҄҅҆҇֒֓֔֕֗֘֙֜֝֞֟֠֡֨֩֫֬֯ׄؐؑؒؓؔؕؖؗٓٔٗ٘ٙٚٛٝٞۖۗۘۙۚۛۜ۟۠ۡۢۤۧۨ۫۬ܰܲܳܵܶܺܽܿ݀݁݃݅݇݉݊͘͜͟͢͝͞͠͡ަާިީުޫެޭޮޯްࣰࣱࣲ߲߽࡙࡚࡛࢙࢚࢛࣏࣐࣑࣒࣓ࣣࣦࣩ࣭࣮࣯ࣶࣹࣺ߫߬߭߮߯߰߱߳ࠖࠗ࠘࠙ࠛࠜࠝࠞࠟࠠࠡࠢࠣࠥࠦࠧࠩࠪࠫࠬ࠭࢘࢜࢝࢞࢟࣊࣋࣌࣍࣎ࣔࣕࣖࣗࣘࣙࣚࣛࣜࣝࣞࣟ࣠࣡ࣤࣥࣧࣨ࣪࣫࣬ࣳࣴࣵࣷࣸࣻࣼࣽࣾࣿऀँंःऺऻ़ािीुूृॄॅॆेैॉॊोौ्ॎॏ॒॑॓॔ॕॖॗॢॣঁংঃ়ািীুূৃৄেৈোৌ্ৗৢৣ৾ਁਂਃ਼ਾਿੀੁੂੇੈੋੌ੍ੑੰੱੵઁંઃ઼ાિીુૂૃૄૅેૈૉોૌ્ૢૣૺૻૼ૽૾૿ଁଂଃ଼ାିୀୁୂୃୄେୈୋୌ୍୕ୖୗୢୣஂாிீுூெேைொோௌ்ௗఀఁంఃఄ఼ాిీుూృౄెేైొోౌ్ౕౖౢౣಁಂಃ಼ಾಿೀುೂೃೄೆೇೈೊೋೌ್ೕೖೢೣഀഁംഃ഻഼ാിീുൂൃൄെേൈൊോൌ്ൗൢൣඁංඃ්ාැෑිීුූෘෙේෛොෝෞෟෲෳัิีึืฺุู็่้๊๋์ํ๎ັິີຶື຺ຸູົຼ່້໊໋໌ໍ༹༘༙༵༷༾༿ཱཱཱིིུུྲྀཷླྀཹེཻོཽཾཿ྄ཱྀྀྂྃ྆྇ྍྎྏྐྑྒྒྷྔྕྖྗྙྚྛྜྜྷྞྟྠྡྡྷྣྤྥྦྦྷྨྩྪྫྫྷྭྮྯྰྱྲླྴྵྶྷྸྐྵྺྻྼ࿆ါာိီုူေဲဳဴဵံ့း္်ျြွှၖၗၘၙၞၟၠၢၣၤၧၨၩၪၫၬၭၱၲၳၴႂႃႄႅႆႇႈႉႊႋႌႍႏႚႛႜႝ])*|\\d+", ""),
};

export const LETTERS = new Map(Object.entries({"¡": "!", "¢": "c", "£": "gbp", "¤": "$", "¥": "y", "¦": "|", "§": "s", "¨": "\"", "©": "(c)", "«": "<<", "¬": "!", "®": "(r)", "¯": "-", "°": "deg", "±": "+-", "´": "'", "µ": "u", "¶": "p", "·": "-", "¸": ",", "»": ">>", "¼": "1/4", "½": "1/2", "¾": "3/4", "¿": "?", "×": "*", "ß": "ss", "æ": "ae", "ð": "d", "÷": "/", "ø": "o", "þ": "th", "đ": "d", "ħ": "h", "ı": "i", "ĸ": "q", "ŀ": "l", "ł": "l", "ŉ": "'n", "ŋ": "ng", "œ": "oe", "ŧ": "t", "ƀ": "b", "ƃ": "b", "ƅ": "6", "ƈ": "c", "ƌ": "d", "ƍ": "z", "ƒ": "f", "ƕ": "hw", "ƙ": "k", "ƚ": "l", "ƛ": "l", "ƞ": "n", "ƣ": "gh", "ƥ": "p", "ƨ": "2", "ƪ": "sh", "ƫ": "t", "ƭ": "t", "ƴ": "y", "ƶ": "z", "ƹ": "`", "ƺ": "zh", "ƻ": "dz", "ƽ": "5", "ƾ": "ts", "ƿ": "w", "ǀ": "c", "ǁ": "x", "ǂ": "qc", "ǃ": "q", "ǝ": "e", "ǣ": "ae", "ǥ": "g", "ǯ": "zh", "ǽ": "ae", "ǿ": "o", "ȝ": "y", "ȡ": "d", "ȣ": "ou", "ȥ": "z", "ȴ": "l", "ȵ": "n", "ȶ": "t", "ȷ": "j", "ȸ": "db", "ȹ": "qp", "ȼ": "c", "ȿ": "s", "ɀ": "z", "ɂ": "'", "ɇ": "e", "ɉ": "j", "ɋ": "q", "ɍ": "r", "ɏ": "y", "ͱ": "h", "ͳ": "s", "ʹ": "'", "͵": ",", "ͷ": "w", "ͺ": "i", "ͻ": "s", "ͼ": "s.", "ͽ": "s.", "΄": "'", "΅": "\"'", "·": ";", "ΐ": "i", "ά": "a", "έ": "e", "ή": "i", "ί": "i", "ΰ": "y", "α": "a", "β": "v", "γ": "g", "δ": "d", "ε": "e", "ζ": "z", "η": "i", "θ": "th", "ι": "i", "κ": "k", "λ": "l", "μ": "m", "ν": "n", "ξ": "x", "ο": "o", "π": "p", "ρ": "r", "ς": "s", "σ": "s", "τ": "t", "υ": "y", "φ": "f", "χ": "ch", "ψ": "ps", "ω": "o", "ϊ": "i", "ϋ": "y", "ό": "o", "ύ": "y", "ώ": "o", "ϐ": "b", "ϑ": "th", "ϒ": "y", "ϓ": "y", "ϔ": "y", "ϕ": "ph", "ϖ": "p", "ϗ": "&", "ϙ": "q", "ϛ": "st", "ϝ": "w", "ϟ": "q", "ϡ": "s", "ϣ": "sh", "ϥ": "f", "ϧ": "x", "ϩ": "h", "ϫ": "j", "ϭ": "c", "ϯ": "ti", "ϰ": "k", "ϱ": "r", "ϲ": "s", "ϳ": "j", "ϵ": "e", "϶": "e", "ϸ": "sh", "ϻ": "s", "ϼ": "r.", "а": "a", "б": "b", "в": "v", "г": "g", "д": "d", "е": "e", "ж": "zh", "з": "z", "и": "i", "й": "y", "к": "k", "л": "l", "м": "m", "н": "n", "о": "o", "п": "p", "р": "r", "с": "s", "т": "t", "у": "u", "ф": "f", "х": "kh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "shch", "ъ": "'", "ы": "y", "ь": "'", "э": "e", "ю": "yu", "я": "ya", "ѐ": "e", "ё": "e", "ђ": "dj", "ѓ": "g", "є": "ie", "ѕ": "dz", "і": "i", "ї": "i", "ј": "j", "љ": "lj", "њ": "nj", "ћ": "c", "ќ": "k", "ѝ": "i", "ў": "u", "џ": "dzh", "ѡ": "o", "ѣ": "e", "ѥ": "ie", "ѧ": "e", "ѩ": "ie", "ѫ": "o", "ѭ": "io", "ѯ": "ks", "ѱ": "ps", "ѳ": "f", "ѵ": "y", "ѷ": "y", "ѹ": "u", "ѻ": "o", "ѽ": "o", "ѿ": "ot", "ҁ": "q", "҂": "1000", "҃": ".", "҄": "", "҅": "", "҆": "", "҇": ".", "҈": "100000", "҉": "1000000", "ҋ": "jh", "ҍ": "'", "ҏ": "rh", "ґ": "g", "ғ": "gh", "ҕ": "gh", "җ": "j", "ҙ": "z", "қ": "q", "ҝ": "g", "ҟ": "q", "ҡ": "q", "ң": "ng", "ҥ": "ng", "ҧ": "ph", "ҩ": "w", "ҫ": "s", "ҭ": "th", "ү": "u", "ұ": "u", "ҳ": "h", "ҵ": "ts", "ҷ": "j", "ҹ": "c", "һ": "h", "ҽ": "ch", "ҿ": "ch", "ӂ": "gi", "ӄ": "q", "ӆ": "lh", "ӈ": "ng", "ӊ": "nh", "ӌ": "dzh", "ӎ": "mh", "ӏ": "h", "ӑ": "a", "ӓ": "a", "ӕ": "ae", "ӗ": "e", "ә": "a", "ӛ": "e", "ӝ": "dzh", "ӟ": "j", "ӡ": "dz", "ӣ": "i", "ӥ": "i", "ӧ": "o", "ө": "o", "ӫ": "y", "ӭ": "a", "ӯ": "u", "ӱ": "u", "ӳ": "u", "ӵ": "tsh", "ӷ": "gh", "ӹ": "y", "ӻ": "xh", "ӽ": "x", "ӿ": "h", "ԁ": "d", "ԃ": "dj", "ԅ": "zj", "ԇ": "dz", "ԉ": "lj", "ԋ": "nj", "ԍ": "sj", "ԏ": "tj", "ԑ": "a", "ԓ": "l", "ԕ": "lkh", "ԗ": "rkh", "ԙ": "a", "ԛ": "q", "ԝ": "w", "ԟ": "q", "ԡ": "l", "ԣ": "n", "ԥ": "ph", "ԧ": "'", "ԩ": "ny", "ԫ": "dzh", "ԭ": "dch", "ԯ": "l", "ẚ": "a'", "ẜ": "s.", "ẝ": "s.", "ẟ": "d", "ỻ": "ll", "ỽ": "v", "ỿ": "y", "‐": "-", "‑": "-", "‒": "-", "–": "-", "—": "-", "―": "-", "‖": "||", "‗": "_", "‘": "'", "’": "'", "‚": "'", "‛": "'", "“": "\"", "”": "\"", "„": "\"", "‟": "\"", "†": "+", "‡": "++", "•": "*", "‣": "*", "₠": "ce", "₡": "c", "₢": "cr", "₣": "f", "₤": "l", "₥": "m", "₦": "n", "₧": "pts", "₨": "rs", "₩": "w", "₪": "nis", "₫": "d", "€": "eur", "₭": "k", "₮": "t", "₯": "dr", "₰": "pf", "₱": "p", "₲": "g", "₳": "a", "₴": "hrn", "₵": "c", "₶": "lt", "₷": "sm", "₸": "t", "₹": "rs", "₺": "tl", "₻": "m", "₼": "manat", "₽": "rb", "₾": "lari", "₿": "btc"}));
