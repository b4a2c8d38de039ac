from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from accounts.avatars import gravatar
from posts.images.models import Image as Proxied
from tests.support.people import PASSWORD, Person
from tests.support.village import picture
from yolonews.core.background import events


def files(settings):
    return list(Path(settings.UPLOAD_DIR).glob("*/*"))


def test_a_photo_is_turned_upright_scaled_down_and_stripped(alice, visitor, settings):
    settings.UPLOAD_SIDE = 100
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Secret Camera"

    upload = alice.upload(picture((400, 200), kind="JPEG", exif=exif))

    content = visitor.browser.get(upload["path"]).content
    stored = Image.open(BytesIO(content))
    assert (stored.format, stored.size) == ("WEBP", (50, 100))
    assert b"Secret" not in content
    assert not stored.getexif()


@pytest.mark.parametrize("content", [b"<svg/>", picture((99, 99))[:60]], ids=["svg", "cut short"])
def test_what_is_no_picture_is_refused(alice, content, settings):
    assert "file" in alice.upload(content, status=400)["fields"]
    assert files(settings) == []


def test_a_member_has_a_quota_which_a_repeat_does_not_use(alice, settings):
    first = alice.upload(picture())
    settings.UPLOAD_QUOTA = first["size"] + 1

    assert alice.upload(picture())["name"] == first["name"]
    assert alice.request("POST", "uploads/", picture(colour="red")).status_code >= 400
    assert len(files(settings)) == 1


def test_a_new_avatar_replaces_the_old_one(alice, visitor, settings):
    alice.api("PUT", "me/avatar/", picture())
    second = alice.api("PUT", "me/avatar/", picture(colour="red"))

    shown = visitor.page("/users/alice").css_first(".avatar").attributes["src"]

    assert shown.startswith(second["path"])
    assert len(files(settings)) == 1


def test_uploads_are_exported_and_erased(alice, visitor, settings):
    upload = alice.upload(picture())
    assert upload["name"] in str(alice.api("GET", "me/export/"))

    alice.api("DELETE", "me/", {"password": PASSWORD, "erase": True})
    events.drain()

    assert (files(settings), visitor.browser.get(upload["path"]).status_code) == ([], 404)


def test_a_purge_blocks_them(alice, mona, visitor):
    upload = alice.upload(picture())

    mona.api("POST", "moderation/users/alice/purge/", {"reason": "Spam."})
    events.drain()

    assert visitor.browser.get(upload["path"]).status_code == 404


def test_without_gravatar_no_avatar_comes_from_there(visitor, settings, redis):
    settings.GRAVATAR = False
    Person.join("dave", email="dave@example.org")

    assert visitor.page("/users/dave").css_first(".avatar").attributes["src"] == "/avatars/dave.svg"
    assert not Proxied.objects.get(gravatar("dave@example.org"), None).needs_fetching
