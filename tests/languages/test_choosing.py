import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from tests.support.articles import Draft
from tests.support.people import PASSWORD, Person
from tests.support.reading import texts
from yolonews.core import clock
from yolonews.core.caching import pages


def asking(person, header):
    person.browser.defaults["HTTP_ACCEPT_LANGUAGE"] = header
    return person


def language_of(person, path="/"):
    return person.page(path).css_first("html").attributes["lang"]


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("fr-CA,fr;q=0.9", "fr"),
        ("es, DE;q=0.5, fr;q=0.4", "de"),
        ("fr;q=0", "en"),
        ("*", "en"),
        (";;é", "en"),
        ("", "en"),
    ],
)
def test_a_visitor_gets_the_best_language_that_their_browser_asks_for(header, language):
    assert language_of(asking(Person(), header)) == language


def test_the_member_overrules_the_footer_which_overrules_the_header(alice, settings):
    settings.LANGUAGE = "de"
    assert language_of(alice) == "de"
    assert language_of(asking(alice, "fr")) == "fr"

    back = alice.browser.get("/language/en", headers={"Referer": "http://testserver/latest?a=1"})
    assert (back.url, language_of(alice)) == ("/latest?a=1", "en")

    alice.api("PATCH", "me/preferences/", {"language": "de"})
    assert language_of(alice) == "de"


def test_only_what_an_admin_offers_can_be_had(ada, alice):
    french = asking(Person(), "fr, de;q=0.5")
    assert language_of(french) == "fr"

    assert ada.api("PATCH", "site/", {"languages": ["de"]})["languages"] == ["de", "en"]

    assert [language_of(french) for _ in range(2)] == ["de", "de"]
    assert (
        "language"
        in alice.api("PATCH", "me/preferences/", {"language": "fr"}, status=400)["fields"]
    )


def test_many_spellings_of_the_header_share_a_cached_page_for_each_language(alice, monkeypatch):
    alice.submit()
    stored, put = [], pages._pages.put
    monkeypatch.setattr(
        pages._pages, "put", lambda key, *rest: (stored.append(key), put(key, *rest))
    )

    for n in range(99):
        language, word = [("en", b"discuss"), ("fr", b"discuter"), ("de", b"diskutieren")][n % 3]
        response = Client().get("/", headers={"Accept-Language": f"{language}-x{n},xx;q=0.{n}"})
        assert b">%s<" % word in response.content

    assert len(stored) == 3
    assert "Accept-Language" in response["Vary"]


def test_cached_comments_come_in_each_readers_language_and_time_zone(alice, bob, carol):
    with clock.at(1_800_000_000):  # 08:00 UTC on 15 January 2027
        alice.comment(post := alice.submit())
    bob.api("PATCH", "me/preferences/", {"language": "de", "time_zone": "Europe/Berlin"})
    carol.api("PATCH", "me/preferences/", {"language": "de", "time_zone": "Asia/Tokyo"})

    with clock.at(1_800_000_000 + 7200):
        times = [p.page(post["path"]).css_first(".comment time") for p in (bob, carol, alice)]

    assert [time.text() for time in times] == ["vor 2 Stunden", "vor 2 Stunden", "2 hours ago"]
    assert [time.attributes["title"] for time in times[:2]] == [
        "15.01.2027, 09:00 CET",
        "15.01.2027, 17:00 JST",
    ]


def test_a_refusal_is_translated_but_not_its_code_and_nor_is_what_follows(visitor, alice):
    refusal = visitor.api("GET", "posts/9/", status=404, **{"Accept-Language": "fr"})

    assert refusal == {"code": "not_found", "detail": "Cette publication n’existe pas."}
    assert visitor.api("GET", "posts/9/", status=404)["detail"] == "There is no such post."


def test_the_log_a_notice_and_a_revision_are_worded_for_their_reader(alice, mona):
    draft = Draft(alice)
    draft.submit()
    mona.api("POST", f"moderation/posts/{alice.submit()['id']}/remove/", {"reason": "No."})
    asking(alice, "fr")

    assert "mona a retiré la publication 2" in alice.page("/modlog").text()
    assert texts(alice.page(draft.path), ".said") == ["alice a soumis la dépêche."]
    assert "création du brouillon par alice" in alice.page(f"{draft.path}/history").text()
    assert texts(alice.page("/posts/2"), "h1") == ["[publication retirée]"]
    assert alice.results("moderation/log/")[0]["action"] == "removed"


def test_mail_follows_the_browser_that_signed_up(inbox):
    fields = {"username": "dave", "password": PASSWORD, "email": "dave@example.org"}
    asking(Person(), "de").send("/signup", **fields)

    (mail,) = inbox.collect()

    assert mail["Subject"] == "YOLONews: Bestätige deine E-Mail-Adresse"


def test_an_operator_rewords_a_sentence_and_adds_a_language(own_catalog, caplog):
    own_catalog(
        "fr.po",
        '\ufeffmsgid "Board"\r\nmsgstr "Bouchot & co"\r\n\r\nmsgid "Polls"\r\nmsgstr "Votes"'.encode(),
    )
    own_catalog(
        "en.po", b'msgid "Polls"\nmsgstr "Surveys"\n\nmsgid "About %(name)s"\nmsgstr "On %(nom)s"'
    )
    own_catalog("ar.po", 'msgid "Polls"\nmsgstr "استطلاعات"'.encode())

    french, arabic = (asking(Person(), code).page("/") for code in ("fr", "ar"))

    assert texts(french, ".sections a")[-3:] == ["Bouchot & co", "Rédaction", "Votes"]
    assert (arabic.css_first("html").attributes["dir"], texts(arabic, ".sections a")[-1]) == (
        "rtl",
        "استطلاعات",
    )
    assert texts(Person().page("/about"), "h1, .sections a:last-child") == [
        "Surveys",
        "About YOLONews",
    ]
    assert "skipped for its placeholders" in caplog.text


def test_a_broken_file_is_named(own_catalog):
    with pytest.raises(ImproperlyConfigured, match=r"es\.po is not a \.po file in UTF-8"):
        own_catalog("es.po", 'msgid "Top"\nmsgstr "Página"'.encode("utf-16"))


def test_the_sites_own_words_come_in_the_readers_language_or_else_as_given(ada):
    french = {"name": "Le Port", "rules": "Soyez aimables."}
    ada.api(
        "PATCH",
        "site/",
        {
            "name": "Harbour",
            "about": "By the sea.",
            "rules": "Be kind.",
            "translations": {"fr": french},
        },
    )

    def read(code):
        reader = asking(Person(), code)
        return texts(reader.page("/rules"), ".brand, .prose") + texts(
            reader.page("/about"), ".prose"
        )

    assert read("fr") == ["Le Port", "Soyez aimables.", "By the sea."]
    assert read("de") == ["Harbour", "Be kind.", "By the sea."]
    assert ada.api("GET", "site/")["translations"] == {"fr": french}
