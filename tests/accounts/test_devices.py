import pytest

from tests.support.authenticator import Authenticator
from tests.support.people import PASSWORD, Person
from tests.support.reading import refusal_on, texts

PAGE = "/settings/devices"
FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Safari/604.1"


def holder_of(token):
    person = Person()
    person.token = token
    return person


def sign_in(device):
    body = {"username": "alice", "password": PASSWORD}
    return holder_of(Person().api("POST", "auth/login/", body, **{"User-Agent": device})["token"])


def test_a_named_token_is_shown_once_and_works_until_it_is_revoked(alice):
    made = alice.api(
        "POST", "me/tokens/", {"name": " Backup script ", "scopes": ["account", "read"]}
    )
    script = holder_of(made["token"])

    (listed,) = [token for token in script.results("me/tokens/") if token["kind"] == "api"]
    assert (listed["id"], listed["name"]) == (made["id"], made["name"])
    assert made["token"] not in str(listed) + alice.page(PAGE).html
    holder_of(made["id"]).api("GET", "me/", status=401)

    alice.api("DELETE", f"me/tokens/{made['id']}/")
    script.api("GET", "me/", status=401)
    alice.api("DELETE", f"me/tokens/{made['id']}/", status=404)


def test_the_page_makes_and_revokes_a_token_with_two_factor_on(alice):
    Authenticator(alice)

    page = alice.send(PAGE, name="<b>bot</b>")
    bot = holder_of(*texts(page, "[role=status] .secret"))
    assert bot.api("GET", "me/")["username"] == "alice"
    assert "<b>bot</b>" in texts(page, ".rows bdi")

    alice.send(PAGE, value=page.css(".rows button")[-1].attributes["value"])
    bot.api("GET", "me/", status=401)


@pytest.mark.parametrize("name", [" ", "x" * 201])
def test_a_token_needs_a_short_name(alice, name):
    assert "name" in alice.api("POST", "me/tokens/", {"name": name}, status=400)["fields"]
    assert "name" in refusal_on(alice.send(PAGE, name=name, status=400))


def test_devices_are_listed_in_plain_words_and_signed_out_one_by_one(alice):
    laptop, phone = sign_in(FIREFOX), sign_in(IPHONE)

    rows = {row.css_first("bdi").text(): row for row in alice.page(PAGE).css(".rows li")}
    assert set(rows) == {"Firefox on Linux", "Safari on iPhone", "Unknown device"}
    assert [name for name, row in rows.items() if "this one" in row.text()] == ["Unknown device"]
    alice.send(PAGE, value=rows["Safari on iPhone"].css_first("button").attributes["value"])

    phone.api("GET", "me/", status=401)
    laptop.api("GET", "me/")


def test_signing_out_this_device_leads_to_the_sign_in_page(alice):
    (own,) = alice.ids("me/tokens/")

    assert texts(alice.send(PAGE, value=own), "h1") == ["Sign in"]


def test_nobody_revokes_the_token_of_another(alice, ada):
    (hers,) = alice.ids("me/tokens/")

    ada.api("DELETE", f"me/tokens/{hers}/", status=404)
    ada.send(PAGE, value=hers)

    assert alice.ids("me/tokens/") == [hers]


def test_many_sign_ins_push_out_no_named_token(alice, settings):
    settings.MAX_TOKENS = 3
    script = holder_of(
        alice.api("POST", "me/tokens/", {"name": "script", "scopes": ["account"]})["token"]
    )

    for _ in range(4):
        sign_in(FIREFOX)

    assert len(script.results("me/tokens/")) == 3


def test_named_tokens_leave_room_for_the_device_that_makes_them(alice, settings):
    settings.MAX_TOKENS = 4

    for status in (201, 201, 409):
        alice.api("POST", "me/tokens/", {"name": "script"}, status=status)

    assert len(alice.results("me/tokens/")) == 3
