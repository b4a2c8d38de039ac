from tests.support.concurrency import at_once
from tests.support.moderating import logged, remove, sanction
from tests.support.people import Person
from tests.support.reading import refusal_on, texts

ALICE = "/moderation/users/alice"


def set_role(admin, name, role, **options):
    return admin.api("PUT", f"users/{name}/role/", {"role": role, "reason": "Agreed."}, **options)


def test_the_history_has_sanctions_removals_and_notes(mona, max, alice, post):
    remove(mona, "post", post)
    sanction(mona, alice)
    for _ in range(2):
        max.api("POST", "moderation/users/alice/notes/", {"text": "Wrote in."}, Idempotency_Key="a")

    assert logged(mona, "moderation/users/alice/history/") == [
        "mona removed post 1: Spam.",
        "mona put a 3-day block on alice: Rude.",
        "max noted: Wrote in.",
    ]
    assert texts(mona.page(ALICE), ".log .reason") == ["Wrote in.", "Rude.", "Spam."]


def test_notes_are_for_staff_alone(mona, alice, erin):
    mona.send(ALICE, action="note", text="Wrote in.")

    assert logged(alice) == []
    for reader in (alice, erin):
        reader.api("GET", "moderation/users/alice/history/", status=403)
        reader.page(ALICE, status=403)
    assert "Wrote in" not in alice.page("/users/alice").html + alice.page("/modlog").html


def test_the_page_shows_recent_words_and_imposes_and_lifts(mona, alice, post):
    alice.comment(post, "Spring tides too.")

    page = mona.send(ALICE, kind="plonk", days="2", reason="Flooding.")

    assert texts(page, ".posts .title") == ["Tides"]
    assert texts(page, ".thread .prose") == ["Spring tides too."]
    assert texts(page, ".refusal bdi") == ["Flooding."]
    assert texts(mona.send(ALICE, value="plonk"), ".refusal") == []


def test_a_refused_sanction_keeps_what_was_typed(mona, alice):
    page = mona.send(ALICE, kind="plonk", days="", reason="Flooding.", status=400)

    assert texts(page, "[role=alert]") == ["It can last 1 to 3,650 days."]
    assert page.css_first("#field-reason").attributes["value"] == "Flooding."
    assert page.css_first("#field-kind [selected]").attributes["value"] == "plonk"


def test_people_are_found_by_name_or_by_their_sanctions(mona, alice, bob):
    sanction(mona, bob), sanction(mona, alice, "ban")

    assert texts(mona.page("/moderation/users"), ".rows .author") == ["alice", "bob"]
    assert mona.ids("moderation/users/") == [alice.id, bob.id]
    assert texts(mona.page("/moderation/users?name=BOB"), ".profile .title") == ["bob"]
    assert refusal_on(mona.page("/moderation/users?name=nobody")) == "Nobody here has that name."
    mona.page("/moderation/users/nobody", status=404)


def test_only_admins_set_roles_and_they_hold_at_once(ada, mona, alice):
    set_role(mona, "alice", "editor", status=403)

    set_role(ada, "alice", "moderator"), set_role(ada, "mona", "member")

    alice.page("/moderation"), mona.page("/moderation", status=403)
    assert logged(mona) == [
        "ada gave the role of moderator to alice: Agreed.",
        "ada gave the role of member to mona: Agreed.",
    ]


def test_the_role_form_leads_back_to_the_dossier(ada, alice):
    page = ada.send("/users/alice/role", role="editor", next=ALICE)

    assert texts(page, ".dossier [name=role] [selected]") == ["editor"]


def test_the_last_admin_stays_even_if_two_step_down_at_once(ada):
    assert set_role(ada, "ada", "member", status=409)["code"] == "last_admin"
    admins = [ada, Person.join("abe", role=ada.user.role)]

    def step_down(n):
        return admins[n].request("PUT", f"users/{admins[n].name}/role/", {"role": "member"})

    assert sorted(response.status_code for response in at_once(2, step_down)) == [200, 409]


def test_a_banned_user_gets_no_role(ada, bob):
    sanction(ada, bob, "ban")

    assert set_role(ada, "bob", "admin", status=409)["code"] == "banned"
