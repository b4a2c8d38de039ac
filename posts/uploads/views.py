from contextlib import suppress
from typing import cast

from django.conf import settings
from django.contrib import messages
from django.http import FileResponse, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from accounts import avatars
from accounts.http.pages import Request, page
from accounts.models import Role
from yolonews.core.errors import Invalid, NotFound
from yolonews.core.http.forms import Form
from yolonews.core.http.pictures import POLICY, picture_response
from yolonews.core.wording import refusal

from ..images.models import Image
from .models import Upload


def _download(upload: Upload) -> FileResponse:
    """Never under its own type, so that a browser runs nothing of it."""
    try:
        return FileResponse(
            upload.file.open("rb"),
            as_attachment=True,
            filename=Upload.objects.filename_of(upload),
            content_type="application/octet-stream",
            headers={"Content-Security-Policy": POLICY},
        )
    except FileNotFoundError:
        raise refusal("no_such_picture") from None


@page("GET")
def upload(request: Request, name: str) -> HttpResponse:
    """Browsers must ask each time, or a block would not take effect at once."""
    picture, etag = Upload(name), f'"{name}"'
    image = Image.objects.get(picture.path, request.viewer)
    if image.blocked and "avatar" in request.GET:
        return picture_response(avatars.generated_svg(name), "image/svg+xml")
    if image.blocked:
        raise NotFound(_("Moderators have blocked this image."), "image_blocked")
    if name.endswith(".file"):
        return cast(HttpResponse, _download(picture))
    is_known = etag in request.headers.get("If-None-Match", "")
    try:
        content = b"" if is_known else picture.file.read_bytes()
    except FileNotFoundError:
        raise refusal("no_such_picture") from None
    response = picture_response(content, "image/webp", 304 if is_known else 200)
    response["ETag"] = etag
    return response


@page("GET", "POST", role=Role.MEMBER)
def pictures(request: Request) -> HttpResponse:
    form, member = Form(request), request.member
    if form.submitted:
        with form:
            if form["value"] and not form["confirmed"]:
                consequence = _("It will be missing from any text that shows it.")
                return form.ask_first(
                    _("Delete this picture?"), [consequence], _("Delete"), request.path
                )
            if form["value"]:
                with suppress(NotFound):
                    Upload.objects.delete(member.id, form["value"])
            elif file := request.FILES.get("file"):
                Upload.objects.add(member, file.read(), as_avatar=form["action"] == "avatar")
            else:
                raise Invalid.of(file=_("Choose a picture first."))
            messages.success(request, _("It is deleted.") if form["value"] else _("Saved."))
            return HttpResponseRedirect(request.path)
    uploads = Upload.objects.of(member)
    return form.render(
        "posts/pictures.html",
        uploads=uploads,
        used=sum(upload.size for upload in uploads),
        quota=settings.UPLOAD_QUOTA,
    )
