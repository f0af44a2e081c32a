"""What the major languages call the commonest fields, filters, units and selections, in the form of `THINGS`."""

LABELS = """
address: adresse dirección indirizzo endereço adres адрес 住所 地址 주소 כתובת
author: autor autorin verfasser auteur autore autora författare yazar penulis автор 著者 作者 投稿者 저자 작성자 مؤلف
  كاتب نویسنده מחבר מאת लेखक ผู้เขียน tác_giả
availability: verfügbarkeit disponibilité disponibilidad disponibilità disponibilidade beschikbaarheid voorraad
  dostępność наличие наявність 在庫 在庫状況 库存 庫存 재고 توفر זמינות
brand: marke hersteller marque marca merk marka märke značka бренд марка производитель ブランド メーカー 品牌 브랜드
  ماركة מותג
category: kategorie rubrik catégorie rubrique categoría kategoria kategori категория рубрика раздел категорія カテゴリ
  カテゴリー 分類 分类 类别 類別 카테고리 분류 فئة تصنيف قسم دسته קטגוריה श्रेणी หมวดหมู่ danh_mục κατηγορία
categories: kategorien categorías categorieën kategoriler категории فئات קטגוריות
city: stadt ville ciudad città cidade stad miasto şehir kota город місто 都市 城市 도시 مدينة شهر עיר
color: farbe couleur colore kleur kolor färg barva renk warna цвет колір 色 カラー 颜色 顏色 색상 لون رنگ צבע
comments: kommentar kommentare commentaire commentaires comentario comentarios commento commenti reactie reacties
  komentarze komentarzy kommentarer yorum yorumlar комментарий комментария комментарии комментариев コメント 评论 評論
  댓글 تعليق تعليقات תגובות
company: firma unternehmen arbeitgeber entreprise société empresa azienda bedrijf företag şirket компания 会社 会社名
  企業 公司 회사 شركة חברה
condition: zustand condizione состояние
country: país paese kraj ülke negara страна країна 国 国家 國家 국가 دولة بلد מדינה
created: erstellt créé creado creato criado aangemaakt utworzono создано создан 作成日 创建时间 작성일
cuisine: küche cocina cucina cozinha keuken kuchnia mutfak кухня 菜系 مطبخ מטבח
date: datum fecha tarih tanggal дата 日付 日時 日期 날짜 تاريخ تاریخ תאריך दिनांक วันที่ ngày ημερομηνία
deadline: frist date_limite fecha_límite scadenza prazo срок 締切 截止日期 마감일
description: beschreibung descripción descrizione descrição beschrijving omschrijving opis beskrivning popis açıklama
  deskripsi описание опис 説明 描述 설명 وصف توضیحات תיאור विवरण
duration: dauer durée duración durata duração duur длительность 所要時間 时长 مدة משך
genre: género genere gatunek жанр ジャンル 장르
height: höhe hauteur altura altezza hoogte wysokość высота 高さ 高度 높이 ارتفاع גובה
image: bild imagen immagine imagem afbeelding изображение 画像 图片 圖片 이미지 صورة תמונה
language: sprache langue idioma lingua taal język språk язык мова 言語 语言 語言 언어 لغة زبان שפה
length: länge longueur lunghezza comprimento lengte długość длина 長さ 长度 길이 طول אורך
location: ort standort ubicación lugar luogo località localização locatie plaats lokalizacja konum lokasi место
  местоположение 場所 勤務地 所在地 地点 地點 위치 지역 موقع مكان מיקום स्थान
material: matière matériau materiale materiaal materiał malzeme материал 素材 材质 材質 소재 مادة חומר
model: modell modèle modelo modello модель 型番 型号 모델 طراز דגם
name: nom nombre nome naam nazwa namn název isim nama название наименование имя назва 名前 名称 名稱 商品名 이름
  상품명 اسم نام שם नाम ชื่อ όνομα
number: nummer numéro numer номер 番号 编号 編號 번호 رقم מספר
old_price: alter_preis ancien_prix precio_anterior старая_цена 定価 原价 原價 정가
price: preis prix precio prezzo preço prijs cena pris hinta preț fiyat harga цена стоимость ціна 価格 値段 料金
  販売価格 价格 價格 售价 售價 가격 판매가 سعر قیمت מחיר कीमत मूल्य ราคา giá τιμή
priority: priorität priorité prioridad priorità prioridade prioriteit priorytet приоритет 優先度 优先级 우선순위
  أولوية
published: veröffentlicht erschienen publié publicado pubblicato gepubliceerd opublikowano publicerad опубликовано
  公開日 投稿日 掲載日 发布时间 发布日期 發布日期 게시일 등록일 تاريخ_النشر פורסם
publisher: verlag éditeur editore editora uitgever wydawnictwo yayınevi издательство 出版社 출판사 ناشر
quantity: menge anzahl quantité cantidad quantità quantidade aantal ilość antal adet количество 数量 數量 수량 كمية
  כמות
rating: bewertung valoración calificación valutazione avaliação beoordeling ocena betyg рейтинг оценка 評価 评分 評分
  평점 تقييم דירוג
replies: antwort antworten réponse réponses respuesta respuestas risposta risposte respostas antwoorden odpowiedzi
  ответ ответа ответы ответов 返信 回复 回覆 답글 ردود
reviews: bewertungen rezensionen avis reseñas opiniones recensioni avaliações opinie отзыв отзыва отзывы отзывов
  レビュー 리뷰 ביקורות
salary: gehalt salaire salario sueldo stipendio salaris wynagrodzenie maaş gaji зарплата 給与 年収 月給 薪资 薪資 급여
  연봉 راتب שכר
size: größe groesse taille talla tamaño taglia tamanho maat rozmiar storlek beden ukuran размер розмір サイズ 尺寸
  尺码 크기 사이즈 حجم مقاس גודל מידה
sku: artikelnummer артикул 品番 商品番号 货号 מקט
sort: sortierung sortieren trier tri ordenar orden ordina ordinamento sorteren sortuj sırala сортировка 並び替え
  並び順 排序 정렬 ترتيب מיון
status: statut état estado stato durum статус 状態 ステータス 状态 狀態 상태 حالة وضعیت סטטוס מצב
summary: zusammenfassung resumen riassunto resumo samenvatting özet аннотация 概要 摘要 简介 요약 ملخص תקציר
tags: schlagwörter schlagworte étiquettes mots_clés etiquetas etichette trefwoorden tagi etiketler теги метки タグ
  标签 標籤 태그 وسوم תגיות
time: zeit uhrzeit heure hora tiempo tijd czas время 時間 时间 시간 وقت זמן
title: titel titre título titolo tytuł başlık judul заголовок タイトル 題名 件名 标题 標題 제목 عنوان כותרת शीर्षक
  tiêu_đề
type: typ tipo soort rodzaj tür jenis тип вид 種類 タイプ 类型 類型 유형 종류 نوع סוג
updated: aktualisiert geändert mis_à_jour modifié actualizado aggiornato atualizado bijgewerkt zaktualizowano
  обновлено 更新日 更新 更新时间 수정일 تحديث עודכן
version: versione versão versie wersja sürüm версия バージョン 版本 버전 إصدار גרסה
views: aufrufe zugriffe vues vistas visitas visualizzazioni visualizações weergaven wyświetlenia просмотр просмотра
  просмотры просмотров 閲覧数 浏览 瀏覽 阅读 조회 조회수 مشاهدات צפיות
votes: stimmen votos voti stemmen głosy голоса голосов 投票 أصوات
weight: gewicht poids peso waga vikt hmotnost ağırlık berat вес вага 重さ 重量 무게 وزن משקל वजन น้ำหนัก
width: breite largeur ancho larghezza largura breedte szerokość ширина 幅 宽度 너비 רוחב
year: jahr année año anno ano jaar rok yıl tahun год рік 年份 연도 سنة سال שנה

minutes: minuten minutos minuti minuty minuter dakika минут минуты мин 分 分钟 分鐘 분 دقيقة دقائق דקות
hours: stunden heures horas godziny часов часа 小时 小時 ساعات שעות
kg: кг 公斤 千克 كغ
g: г 克
cm: см 厘米 سم
km: км 公里 كم

all: alle tous toutes todas tutti tutte wszystkie alla tüm semua все всі すべて 全て 全部 所有 전체 모든 كل جميع כל
last: letzte letzter letztes dernier dernière último última laatste ostatni последний последнее 最終 最后 最後 마지막
  آخر אחרון
recent: neueste aktuelle récents derniers dernières recientes últimos últimas recenti ultimi recentes nieuwste
  najnowsze последние 最新 新着 最近 최신 최근 أحدث אחרונים
new: neue neu nouveaux nouveautés nuevos novedades nuovi novità novos nieuwe nowe nowości новые новинки 新品 جديد
  חדשים
popular: beliebte populaires populares popolari populaire popularne popüler популярные 人気 热门 熱門 인기
featured: empfohlene destacados in_evidenza destaques uitgelicht polecane рекомендуемые おすすめ 推荐 推薦 추천 مميزة
  מומלצים
search: suche suchen recherche rechercher buscar búsqueda busca pesquisa ricerca cerca zoeken szukaj sök поиск пошук
  検索 搜索 搜尋 검색 بحث جستجو חיפוש
results: ergebnisse suchergebnisse treffer résultats resultados risultati resultaten wyniki результаты 結果 结果 결과
  نتائج תוצאות
list: liste übersicht lista listado elenco lijst overzicht список 一覧 列表 목록 قائمة רשימה רשימת
catalog: katalog catálogo catalogus каталог カタログ 目录 קטלוג
contact: kontakt contacto contatti contato контакты お問い合わせ 联系我们 문의
imprint: impressum mentions_légales aviso_legal
privacy: datenschutz confidentialité privacidad privacidade конфиденциальность プライバシー 隐私 개인정보
cart: warenkorb panier carrito carrello carrinho winkelwagen koszyk sepet корзина カート 购物车 장바구니
help: hilfe ayuda aiuto ajuda pomoc помощь ヘルプ 帮助
home: startseite accueil inicio главная ホーム 首页 首頁 홈 رئيسية ראשי
"""
