"""In a catalog that has only Cyrillic letters, any Latin word is one that was not translated."""

import re
from io import BytesIO

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po
from selectolax.lexbor import LexborHTMLParser

from tests.support.mail import give_address
from tests.support.people import PASSWORD
from tests.support.village import IMAGE, Village
from tests.test_permissions import COLUMNS, rows
from yolonews.core import wording
from yolonews.core.languages import catalogs, speaking

RUSSIAN = {"Accept-Language": "ru"}
# What members wrote, and what is the same in every language.
THEIRS = """.prose, .title, .author, bdi, .tag, .domain, .words, .reason, .address, .differences, .context,
    textarea, code, pre, [lang]:not(html), [name=time_zone], script"""
NAMES = """alice bob carol dave erin mona ada Harbour UTC YOLONews regatta sea example org spam tide posts github
    token Tide tables Tabs Spaces spaces Tea Yes Ebb Flow Spring walk wet Too rude png https imprint pages forum members
    Pier Cabin Planks Berths Dived Week far headers"""


def disguised(text):
    return re.sub(r"(%\(\w+\)s|</?\w+>)|[A-Za-z]", lambda found: found[1] or "ж", text)


def latin_words(text):
    return set(re.findall("[A-Za-z]{3,}", text)) - set(NAMES.split())


@pytest.fixture(autouse=True)
def pseudo_language(own_catalog):
    catalog = Catalog("ru", fuzzy=False)
    for message in filter(lambda message: message.id, catalogs.read(catalogs.TEMPLATE)):
        text = disguised(catalogs.forms(message.id)[-1])
        catalog.add(
            message.id, (text,) * 3 if message.pluralizable else text, context=message.context
        )
    write_po(content := BytesIO(), catalog)
    own_catalog("ru.po", content.getvalue())


def words_on(content):
    page = LexborHTMLParser(content)
    for theirs in reversed(page.css(THEIRS)):
        theirs.decompose()
    labels = [
        value
        for node in page.css("body *")
        for name, value in node.attributes.items()
        if name in ("title", "alt", "aria-label", "placeholder", "data-empty")
        and value
        and "--" not in value
    ]
    return latin_words(" ".join([page.root.text(separator=" "), *labels]))


def test_no_page_and_no_refusal_has_a_stray(client):
    village, strays = Village(), {}
    ids = village.ids | {"image": IMAGE, "image_hex": IMAGE.encode().hex()}

    for method, path, _, expected in rows():
        # One who may, and one who may not. A write is sent empty, so that it is refused.
        for name in {
            outcome: name for name, outcome in zip(COLUMNS, expected, strict=True)
        }.values():
            if method != "GET" and (
                (expected[COLUMNS.index(name)] == "ok" and "api" not in path) or "logout" in path
            ):
                continue
            client.cookies.clear()
            client.cookies.load(
                {"auth": village.people[name].token} if name in village.people else {}
            )
            response = client.generic(method, path.format(**ids), headers=RUSSIAN)
            if response.get("Content-Type", "").startswith("text/html") and "api/" not in path:
                strays[path] = words_on(response.content)
            elif response.status_code >= 400 and b"detail" in response.content:
                strays[path] = latin_words(
                    re.sub(r"[\w-]+: |: [\w, -]+\.|/\S+", "", response.json()["detail"])
                )

    assert len(strays) > 200
    assert {path: words for path, words in strays.items() if words} == {}


def test_no_sentence_of_a_script_or_the_log_has_a_stray():
    sentences = [
        entry.sentence for name in ("REFUSALS", "LOG") for entry in wording.table(name).values()
    ]
    sentences = [s for s in sentences if not isinstance(s, str)]  # those are for commands
    sentences += [*wording.table("NOTICES").values(), *wording.table("LABELS").values()]

    class AnyFacts(dict):
        def __missing__(self, name):
            return 2

    with speaking("ru"):
        assert latin_words(" ".join(sentence % AnyFacts(days=2) for sentence in sentences)) == set()


def test_no_mail_has_a_stray(alice, visitor, inbox):
    alice.api("PATCH", "me/preferences/", {"language": "ru"})
    give_address(alice, inbox)
    alice.set_email("alice@example.com")
    visitor.api("POST", "auth/password-reset/", {"email": "alice"})
    earlier = inbox.collect()
    alice.api("POST", "me/password/", {"current_password": PASSWORD, "new_password": "another one"})

    texts = [f"{mail['Subject']} {mail.get_content()}" for mail in earlier + inbox.collect()]

    assert len(texts) == 4
    assert latin_words(re.sub(r"http\S+|\S+@\S+", "", " ".join(texts))) == set()
