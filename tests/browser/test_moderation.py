from playwright.sync_api import expect

from tests.support import origins
from tests.support.moderating import logged
from tests.support.origins import picture, svg
from tests.support.pages import button, link
from yolonews.core import pictures
from yolonews.core.background import events
from yolonews.core.text.links import proxy_path

origin = origins.origin


def test_a_report_leads_to_a_removal_and_a_block(browse, post, bob, mona):
    page = browse(post["path"], bob)
    link(page, "report").click()
    page.get_by_label("What is wrong?").fill("An advert.")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Moderators will look at it.")).to_be_visible()

    page.context.add_cookies(
        [{"name": "auth", "value": mona.token, "url": page.url.split("/posts")[0]}]
    )
    page.goto("/moderation")
    expect(page.locator(".reasons")).to_contain_text("An advert.")
    button(page, "Remove").click()
    expect(page.get_by_text("Nothing needs attention")).to_be_visible()

    page.goto("/moderation/users/alice")
    page.get_by_label("Days").fill("2")
    page.get_by_label("Reason").fill("Adverts.")
    button(page, "Apply").click()
    button(page, "Lift").click()
    expect(page.locator(".log li")).to_have_count(3)
    assert logged(bob) == [
        "mona removed post 1: Reported by members.",
        "mona put a 2-day block on alice: Adverts.",
        "mona lifted the block on alice",
    ]


def test_an_admin_uploads_a_logo(browse, ada):
    page = browse("/moderation/site/look", ada)
    logo = {"name": "logo.png", "mimeType": "image/png", "buffer": picture(size=(48, 24))}

    page.get_by_label("Logo", exact=True).set_input_files(logo)
    button(page, "Save").click()
    expect(page.locator(".brand img")).to_have_js_property("naturalWidth", 48)


def test_an_image_appears_once_fetched_and_goes_when_blocked(browse, alice, mona, origin):
    post = alice.submit(text=f"![Tide]({origin.serve('/tide.png', picture())})")
    page = browse("/healthz", mona)
    page.clock.install(time=0), page.clock.pause_at(60)
    page.goto(post["path"])
    image = page.get_by_alt_text("Tide")
    expect(image).to_have_js_property("attempts", 1)

    events.drain(), page.clock.run_for(1000)
    expect(image).to_have_js_property("naturalWidth", 8)
    assert [request.headers["User-Agent"] for request in origin.requests] == ["YOLONews"]

    page.goto("/moderation/images")
    button(page.locator(".gallery"), "Block").click()
    expect(button(page, "Unblock")).to_be_visible()
    with page.expect_response("**/img/**") as response:
        link(page, "/posts/1").click()
    assert response.value.status == 404


def test_an_svg_that_got_past_the_check_still_runs_and_loads_nothing(
    chromium, live_server, alice, origin, monkeypatch
):
    monkeypatch.setattr(pictures, "_is_active", lambda element: False)
    inside = f'<script>document.documentElement.id = "ran"</script><image href="{origin.url}/spy"/>'
    url = origin.serve("/a.svg", svg(inside, 'id="inert"'))
    alice.submit(text=f"![]({url})"), events.drain()

    # Not `browse`, which takes the policy's complaints for faults.
    with chromium.new_context() as context:
        page = context.new_page()
        page.goto(live_server.url + proxy_path(url))
        assert page.evaluate("document.documentElement.id") == "inert"

    assert [request.path for request in origin.requests] == ["/a.svg"]
