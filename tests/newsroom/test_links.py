import pytest

from tests.support.reading import texts
from yolonews.core import caching


def test_a_link_counts_clicks_and_leads_only_to_its_stored_address(redis, draft, visitor, ada):
    link = draft.add_link(lang="fr")
    article = draft.publish(ada)
    visitor.page(article["path"])

    response = visitor.browser.get(f"/links/{link['id']}?url=https://elsewhere.example/")
    visitor.browser.head(f"/links/{link['id']}")

    assert (response.status_code, response["Location"]) == (302, link["url"])
    assert redis.mget(f"links/{link['id']}/url", f"links/{link['id']}/hits") == [link["url"], "1"]
    assert draft.read(visitor)["links"][0]["hits"] == 1
    caching.clear_all()  # for visitors, clicks may lag
    assert texts(visitor.page(article["path"]), ".prose li") == ["Tide tables fr 1 click"]


def test_a_link_follows_its_edits_and_goes_when_removed(draft, alice):
    route, path = f"{draft.route}links/{draft.add_link()['id']}/", "/links/1"

    alice.api("PATCH", route, {"url": "https://example.org/new"})
    assert alice.browser.get(path)["Location"] == "https://example.org/new"
    alice.api("DELETE", route)

    alice.page(path, status=404)


def test_a_deleted_articles_links_lead_nowhere(draft, visitor, alice, ada):
    draft.add_link()
    draft.publish(ada)

    alice.api("DELETE", f"posts/{draft.id}/")

    visitor.page("/links/1", status=404)


@pytest.mark.parametrize(
    "fields", [{"url": "javascript:alert(1)"}, {"url": ""}, {"title": " "}, {"lang": "xx"}]
)
def test_a_link_needs_a_title_a_web_address_and_a_listed_language(draft, fields):
    assert draft.add_link(status=400, **fields)["fields"].keys() == fields.keys()


def test_links_are_limited(settings, draft):
    settings.MAX_ARTICLE_LINKS = 1
    draft.add_link()

    assert draft.add_link(status=409)["code"] == "too_many_links"


def test_admins_edit_the_preset_languages(redis, draft, visitor, mona, ada):
    assert {"code": "fr", "name": "French"} in visitor.results("languages/")
    mona.api("PUT", "languages/eo/", {"name": "Esperanto"}, status=403)
    ada.api("PUT", "languages/epo/", {"name": "Esperanto"}, status=400)

    ada.api("PUT", "languages/eo/", {"name": "Esperanto"})
    assert (redis.lindex("lang", -1), redis.get("lang/eo")) == ("eo", "Esperanto")
    draft.add_link(lang="eo")
    ada.api("DELETE", "languages/eo/")

    draft.add_link(lang="eo", status=400)


def test_editing_a_link_keeps_a_language_that_was_dropped(draft, alice, ada):
    link = draft.add_link(lang="fr")
    ada.api("DELETE", "languages/fr/")
    path = f"{draft.path}/edit/l/{link['id']}"

    assert alice.page(path).css_first("option[selected]").attrs["value"] == "fr"
    alice.send(path, title="Marées", url=link["url"], lang="fr", version=link["version"])

    assert [(each["title"], each["lang"]) for each in draft.read()["links"]] == [("Marées", "fr")]
