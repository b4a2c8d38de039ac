import pytest
from django.core.management import CommandError

from tests.support.people import PASSWORD
from tests.support.processes import living_groups, one_line


@pytest.mark.parametrize(
    ("options", "role", "karma"),
    [([], "member", 1), (["--role", "admin"], "admin", 1), (["--karma", 0], "member", 0)],
)
def test_the_account_can_sign_in(yolonews, visitor, options, role, karma):
    said = yolonews("createuser", "Dora", *options, "--password-stdin", stdin=f" {PASSWORD} \n")

    credentials = {"username": "dora", "password": f" {PASSWORD} "}
    user = visitor.api("POST", "auth/login/", credentials)["user"]
    assert (user["username"], user["role"], user["karma"]) == ("Dora", role, karma)
    assert said == f"Created the {role} Dora.\n"


@pytest.mark.parametrize(
    ("arguments", "password", "reason"),
    [
        (["ALICE", "--password-stdin"], PASSWORD, "taken"),
        (["do ra", "--password-stdin"], PASSWORD, "letters"),
        (["dora", "--password-stdin"], "short", "8"),
        (["dora", "--password-stdin", "--role", "king"], PASSWORD, "moderator"),
        (["dora", "--password-stdin", "--karma", 10**30], PASSWORD, "karma"),
        (["dora"], PASSWORD, "--password-stdin"),
    ],
)
def test_a_refusal_says_why(yolonews, alice, visitor, arguments, password, reason):
    with pytest.raises(CommandError, match=reason):
        yolonews("createuser", *arguments, stdin=password)

    visitor.api("GET", "users/dora/", status=404)


def test_without_serve_it_starts_redis_keeps_the_account_and_stops_redis(new_site):
    site = new_site()
    arguments = ["createuser", "dora", "--password-stdin"]

    assert site.command(*arguments, stdin=PASSWORD).returncode == 0

    assert site.pid_of("redis") not in living_groups()
    assert "taken" in one_line(site.command(*arguments, stdin=PASSWORD))
