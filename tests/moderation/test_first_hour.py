import re

import pytest

from accounts.invitations.addresses import clean_addresses
from accounts.models import User
from tests.support.mail import text_of
from tests.support.people import PASSWORD, Person
from yolonews.core import clock


def write(ada, slug, text="Be kind.", **fields):
    return ada.api("PUT", f"site/pages/{slug}/", {"title": slug.title(), "text": text, **fields})


def join(name, status=None, **fields):
    return Person().api(
        "POST", "users/", {"username": name, "password": PASSWORD, **fields}, status=status
    )


def test_the_checklist_follows_the_site(ada):
    def done():
        return [
            step["name"]
            for step in ada.results("site/checklist/")
            if step["done"] and step["name"] != "mail"
        ]

    assert done() == []
    ada.api("PATCH", "site/", {"name": "Harbour", "rules": "No diving."})
    for slug in ("privacy", "terms", "imprint"):
        write(ada, slug)
        ada.submit(slug)
    join("frank")
    assert done() == ["name", "rules", "legal", "posts", "members"]


def test_a_page_has_languages_a_history_and_a_link_in_the_footer(ada, visitor):
    write(ada, "faq", "*One*")
    write(ada, "faq", "Eins", language="de", title="Fragen")
    write(ada, "hidden", in_footer=False)

    german = visitor.browser.get("/pages/faq", headers={"Accept-Language": "de"}).text
    assert "Eins" in german
    assert german.count("Fragen") == 3
    assert visitor.page("/pages/faq").css_first(".prose em").text() == "One"
    assert [a.text() for a in visitor.page("/").css("footer a[href^='/pages']")] == ["Faq"]
    ada.api("PUT", "site/pages/faq/", {"title": "A", "text": "B", "seen": 7}, status=409)
    ada.api("DELETE", "site/pages/faq/")
    visitor.page("/pages/faq", status=404)
    assert [(v["version"], v["author"]) for v in ada.results("site/pages/faq/history/")] == [
        (2, "ada"),
        (1, "ada"),
    ]


def test_on_a_site_for_members_visitors_get_the_legal_pages_alone(ada, visitor):
    write(ada, "terms")
    write(ada, "secrets")
    ada.api("PATCH", "site/", {"access": "members"})

    assert "Be kind." in visitor.page("/pages/terms").text()
    assert "Secrets" not in visitor.page("/pages/secrets").text()
    visitor.api("GET", "site/pages/secrets/", status=401)
    visitor.api("GET", "site/pages/", status=401)


def test_the_accepted_terms_are_those_that_were_shown(ada, visitor):
    write(ada, "terms")
    form = visitor.page("/signup")
    write(ada, "terms", "Be very kind.")
    typed = {"username": "frank", "password": PASSWORD}

    assert form.css("main a[href='/pages/terms']")
    again = visitor.send(
        "/signup",
        **typed,
        seen_terms=form.css_first("[name=seen_terms]").attrs["value"],
        status=409,
    )
    visitor.send("/signup", **typed, seen_terms=again.css_first("[name=seen_terms]").attrs["value"])
    assert ada.api("GET", "moderation/users/frank/")["terms_version"] == 2


def test_the_privacy_page_starts_from_the_settings(ada, settings):
    def draft():
        return ada.page("/moderation/site/pages/privacy").css_first("textarea").text()

    settings.GRAVATAR, settings.READING_LIFETIME = True, 5 * clock.DAY
    assert "Gravatar" in draft()
    assert "each thread: for 5 days" in draft()
    settings.GRAVATAR = False
    assert "Gravatar" not in draft()


def test_a_link_admits_its_number_and_can_be_withdrawn(ada, alice, redis):
    ada.api("PATCH", "site/", {"sign_up": "invitation"})
    alice.api("POST", "me/invitations/", {"uses": 2}, status=403)
    link, other = (ada.api("POST", "me/invitations/", {"uses": 2, "days": days}) for days in (3, 2))

    join("one", invitation=link["code"])
    assert [each["left"] for each in ada.results("me/invitations/open/")] == [1, 2]
    assert 2 * clock.DAY < redis.ttl(f"invitation:{link['id']}") <= 3 * clock.DAY
    join("two", invitation=link["url"])
    join("three", 403, invitation=link["code"])
    ada.api("DELETE", f"me/invitations/open/{other['id']}/")
    join("four", 403, invitation=other["code"])


@pytest.mark.parametrize(
    "pasted",
    [
        "a@example.org\r\nb@example.org\r\n\r\n",
        '"Ames, A." <a@example.org>; B <b@example.org>, A@example.org',
        "\ufeffAmes\ta@example.org\nBee\tmailto:b@example.org\u00a0",
    ],
)
def test_a_list_is_read_as_people_paste_it(pasted):
    assert clean_addresses(pasted) == ["a@example.org", "b@example.org"]


def test_each_address_is_mailed_once_and_a_bad_one_stops_all(ada, inbox):
    def invite(addresses, **options):
        return ada.api("POST", "me/invitations/mail/", {"addresses": addresses}, **options)

    assert "b.example.org" in invite("a@example.org\nb.example.org", status=400)["detail"]
    invite("a@example.org")
    assert invite("a@example.org, b@example.org") == {
        "invited": ["b@example.org"],
        "skipped": ["a@example.org"],
    }

    mails = inbox.collect()
    assert sorted(mail["To"] for mail in mails) == ["a@example.org", "b@example.org"]
    join("frank", invitation=re.search(r"invitation=(\w+)", text_of(mails[0]))[1])
    assert User.objects.named("frank").invited_by == ada.id
