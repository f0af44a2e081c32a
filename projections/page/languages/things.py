"""What the major languages call the things that sites list. Each entry is an English noun, and the words for it.

A word that is also English with another meaning is left out, because the glossary is consulted whatever the language.
"""

THINGS = """
album: álbum альбом アルバム 专辑 앨범
albums: alben álbumes álbuns альбомы
article: artikel artículo articolo artigo artykuł článek makale статья 記事 文章 기사 مقال مقالة מאמר लेख บทความ
  bài_viết
articles: artikelen artiklar artículos articoli artigos artykuły články makaleler статьи статей статті مقالات מאמרים
  nachrichten neuigkeiten actualités nouvelles noticias notizie nieuws aktualności nyheter haberler berita новости
  новини ニュース お知らせ 新闻 新聞 资讯 뉴스 أخبار اخبار חדשות समाचार ข่าว tin_tức
book: buch livre libro livro boek książka kniha kitap buku книга 本 書籍 书籍 图书 圖書 도서 책 كتاب ספר पुस्तक
  หนังสือ sách
books: bücher buecher livres libros libri livros boeken książki knihy böcker kitaplar книги книг كتب ספרים
car: fahrzeug voiture véhicule coche vehículo samochód автомобиль 中古車 汽车 자동차 سيارة
cars: fahrzeuge voitures véhicules coches vehículos veicoli veículos samochody автомобили سيارات
course: kurs curso corso cursus курс 講座 课程 課程 강좌 دورة קורס
courses: kurse cursos corsi cursussen kursy курсы دورات קורסים
dataset: datensatz jeu_de_données データセット 数据集
datasets: datensätze jeux_de_données conjuntos_de_datos наборы_данных
document: dokument documento belge документ 文書 資料 文档 문서 وثيقة מסמך
documents: dokumente documentos documenti documenten dokumenty belgeler документы وثائق מסמכים
event: veranstaltung événement evento evenement wydarzenie etkinlik событие мероприятие イベント 活动 活動 행사 فعالية
  אירוע
events: veranstaltungen événements eventos eventi evenementen wydarzenia etkinlikler события мероприятия فعاليات
  אירועים
film: película filme фильм 映画 电影 電影 영화 فيلم סרט
films: películas filmes filmy filmler фильмы أفلام סרטים
forum: foro форум フォーラム 掲示板 论坛 論壇 게시판 منتدى פורום
forums: foren foros форумы منتديات
issue: vorgang incidencia zgłoszenie 課題 议题 이슈
issues: vorgänge incidencias zgłoszenia
job: stelle stellenangebot emploi empleo vaga vacature вакансия 求人 职位 職缺 招聘 채용 وظيفة משרה नौकरी việc_làm
jobs: stellen stellenangebote emplois offres_d'emploi empleos vagas vacatures oferty_pracy offerte_di_lavoro lowongan
  вакансии вакансій вакансії وظائف משרות
listing: anzeige annonce anuncio annuncio advertentie ogłoszenie ilan объявление إعلان מודעה
listings: anzeigen annonces anuncios annunci advertenties ogłoszenia ilanlar объявления إعلانات מודעות
member: mitglied membre miembro membro участник メンバー 会员 會員 회원 عضو
members: mitglieder membres miembros membros membri leden участники أعضاء
offer: angebot offre oferta offerta aanbieding предложение
offers: angebote offres ofertas offerte aanbiedingen oferty предложения عروض
package: paket paquet paquete pacchetto pacote pakket pakiet пакет パッケージ 软件包 패키지
packages: pakete paquets paquetes pacchetti pacotes pakketten pakiety пакеты
page: seite página strona sayfa страница ページ 页面 頁面 페이지 صفحة עמוד
pages: seiten páginas pagine strony sayfalar страницы صفحات
post: beitrag entrada bericht wpis inlägg yazı запись сообщение 投稿 帖子 게시글 게시물 منشور פוסט
posts: beiträge beitraege entradas berichten wpisy yazılar записи сообщения сообщений منشورات פוסטים
product: produkt produit producto prodotto produto produk ürün tuote termék produs προϊόν товар продукт 商品 製品 产品
  產品 상품 제품 منتج محصول מוצר उत्पाद สินค้า sản_phẩm
products: produkte produkten produits productos prodotti produtos producten produkty produktów produkter ürünler
  tuotteet termékek produse zboží προϊόντα товары товаров товари товарів продукты продукция tovary منتجات محصولات
  מוצרים
project: projekt projet proyecto progetto projeto proje проект プロジェクト 项目 專案 프로젝트 مشروع פרויקט
projects: projekte projets proyectos progetti projetos projecten projekty projeler проекты مشاريع פרויקטים
property: immobilie inmueble imóvel woning nieruchomość 物件 房源 매물 عقار
properties: immobilien inmuebles immobili imóveis woningen nieruchomości недвижимость عقارات
publication: publikation publicación pubblicazione publicação публикация 論文 论文 논문
publications: publikationen publicaciones pubblicazioni publicações publicaties publikacje публикации
question: frage pregunta domanda pergunta vraag pytanie soru вопрос 質問 问题 問題 질문 سؤال שאלה
questions: fragen preguntas domande perguntas vragen pytania sorular вопросы أسئلة שאלות
recipe: rezept recette receta ricetta receita recept przepis resep рецепт レシピ 食谱 菜谱 食譜 레시피 وصفة מתכון
recipes: rezepte recettes recetas ricette receitas recepten przepisy recepty tarifler рецепты рецептов وصفات מתכונים
topic: thema tema argomento tópico onderwerp temat konu тема トピック スレッド 主题 主題 话题 주제 موضوع נושא
topics: themen sujets temas argomenti tópicos onderwerpen tematy konular темы مواضيع נושאים
user: benutzer utilisateur usuario utente gebruiker użytkownik kullanıcı пользователь ユーザー 用户 사용자 مستخدم
  משתמש
users: utilisateurs usuarios utenti gebruikers użytkownicy kullanıcılar пользователи مستخدمون משתמשים
video: видео 動画 视频 影片 동영상 فيديو וידאו
"""
