from io import BytesIO
from typing import cast

from django.http import FileResponse, HttpResponse

from yolonews.core.http import never_store

from ..models import User
from .models import Export


def download(user: User, with_messages: bool = True) -> HttpResponse:
    content = Export.objects.download(user, with_messages)
    headers = {"Content-Disposition": f'attachment; filename="{user.username}.json"'}
    if isinstance(content, BytesIO):
        return never_store(HttpResponse(content.getvalue(), "application/json", headers=headers))
    response = FileResponse(content, as_attachment=True, filename=f"{user.username}.json")
    return never_store(cast(HttpResponse, response))
