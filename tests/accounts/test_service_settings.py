import pytest
from aiosmtpd.smtp import AuthResult
from django.core.exceptions import ImproperlyConfigured

from tests.support.mail import link_in, smtp_server
from tests.support.reading import texts
from tests.support.services import read_services, use_mail, use_providers
from tests.support.sites import eventually
from yolonews.core.background import events


def test_mail_is_printed_by_default(alice, settings, capsys):
    use_mail(settings)

    alice.set_email("alice@example.org")
    events.drain()

    assert "confirmed" in alice.send(link_in(capsys.readouterr().out)).text()


def test_a_real_worker_sends_by_the_address_in_its_environment(alice, settings, new_site):
    logins = []

    def check(server, session, envelope, mechanism, given):
        logins.append((given.login, given.password))
        return AuthResult(success=True)

    with smtp_server(authenticator=check, auth_require_tls=False) as inbox:
        new_site(
            REDIS_URL=settings.REDIS_URL,
            EMAIL_URL=inbox.url.replace("//", "//news%40example.org:p%2Fw+1@"),
            EMAIL_FROM="Tide News <news@example.org>",
            SITE_URL="https://news.example.org",
        ).serve("--only", "worker")
        alice.set_email("alice@example.org")
        (mail,) = eventually(lambda: inbox.mails)

    assert logins == [(b"news@example.org", b"p/w+1")]
    assert (mail["From"], mail["To"]) == ("Tide News <news@example.org>", "alice@example.org")
    assert "https://news.example.org/confirm/" in mail.get_content()


@pytest.mark.parametrize(
    ("url", "port", "starts_tls", "is_tls"),
    [
        ("smtp://mail.example.org", 25, False, False),
        ("smtp+tls://mail.example.org", 587, True, False),
        ("smtp+ssl://mail.example.org", 465, False, True),
        ("smtp+tls://mail.example.org:2525", 2525, True, False),
    ],
)
def test_the_scheme_sets_encryption_and_the_usual_port(url, port, starts_tls, is_tls):
    read = read_services(EMAIL_URL=url)

    assert (read["EMAIL_HOST"], read["EMAIL_PORT"]) == ("mail.example.org", port)
    assert (read["EMAIL_USE_TLS"], read["EMAIL_USE_SSL"]) == (starts_tls, is_tls)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"EMAIL_URL": "mail.example.org"}, "EMAIL_URL"),
        ({"EMAIL_URL": "smtp://"}, "EMAIL_URL"),
        ({"EMAIL_URL": "smtp://[mail"}, "EMAIL_URL"),
        ({"EMAIL_URL": "smtp://name:hush/hush@mail.example.org"}, "EMAIL_URL"),
        ({"EMAIL_URL": "smtp://name:12#hush@mail.example.org"}, "EMAIL_URL"),
        ({"GITHUB_CLIENT_ID": "a"}, "GITHUB_CLIENT_SECRET"),
        ({"OIDC_CLIENT_ID": "a", "OIDC_CLIENT_SECRET": "hush"}, "OIDC_ISSUER"),
        ({"OIDC_ISSUER": "id.example.org"}, "OIDC_ISSUER"),
        ({"GITHUB_URL": "github.example.org"}, "GITHUB_URL"),
    ],
)
def test_a_wrong_setting_is_named_without_its_secret(options, named):
    with pytest.raises(ImproperlyConfigured, match=f"YOLONEWS_{named}") as refusal:
        read_services(**options)

    assert "hush" not in str(refusal.value)


@pytest.mark.parametrize("ending", ["", "/", "/.well-known/openid-configuration"])
def test_an_issuer_is_understood_however_it_is_pasted(ending):
    read = read_services(
        OIDC_CLIENT_ID="a", OIDC_CLIENT_SECRET="b", OIDC_ISSUER=f"https://id.example.org/x{ending}"
    )

    discovery = read["SIGN_IN_PROVIDERS"]["oidc"]["server_metadata_url"]
    assert discovery == "https://id.example.org/x/.well-known/openid-configuration"


def test_each_provider_is_switched_on_by_its_own_settings(settings, visitor):
    use_providers(settings, GOOGLE_CLIENT_ID="a", GOOGLE_CLIENT_SECRET="b")

    for path in ("/login", "/signup"):
        assert texts(visitor.page(path), "a[href^='/login/with/']") == ["Continue with Google"]
