from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from accounts import avatars
from accounts.http.pages import Request, go_back, page
from accounts.models import Role
from yolonews.core.errors import NotFound
from yolonews.core.http.pictures import picture_response
from yolonews.core.languages.sentences import stored_sentence

from .models import Image


@page("GET")
def proxied(request: Request, encoded: str, name: str = "") -> HttpResponse:
    """Browsers must ask each time, or a block would not take effect at once."""
    try:
        image = Image.objects.get(bytes.fromhex(encoded).decode(), request.viewer)
    except ValueError:
        raise NotFound(_("There is no such image.")) from None
    if content := Image.objects.content_of(image):
        etag = f'"{image.checksum}"'
        is_known = etag in request.headers.get("If-None-Match", "")
        response = picture_response(
            b"" if is_known else content, image.type, 304 if is_known else 200
        )
        response["ETag"] = etag
        return response
    if image.url.startswith(avatars.GRAVATAR):
        return picture_response(avatars.generated_svg(image.url), "image/svg+xml")
    if image.blocked:
        raise NotFound(_("Moderators have blocked this image."), "image_blocked")
    if image.failure or not (image.needs_fetching or image.checksum):
        detail = _("This image can't be shown. %(reason)s") % {
            "reason": stored_sentence(image.failure)
        }
        raise NotFound(detail.strip(), "image_failed")
    return HttpResponse(
        _("This image is being fetched."), "text/plain", 202, headers={"Retry-After": "2"}
    )


@page("POST", role=Role.MEMBER)
def retry(request: Request) -> HttpResponse:
    Image.objects.retry(request.member, request.POST.get("value", ""))
    messages.success(request, _("It is being fetched again."))
    return go_back(request)
