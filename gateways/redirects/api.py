from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role
from yolonews.core.api.serializers import Serializer, text
from yolonews.core.store.paging import Page, page_of_list

from .models import Redirect


class NewRedirect(Serializer):
    path = text(help_text="The old one. `*` is any part of it, and `<number>` a number.")
    to = text(help_text="A path of this site, with `$1` for the first of those.")


class RedirectSerializer(NewRedirect):
    id = serializers.CharField()
    same_as = text(help_text="From an import: another old path, in place of `to`.")


class Redirects(Endpoint):
    @operation("List the redirects", lists=RedirectSerializer, role=Role.ADMIN)
    def get(self) -> Page[Redirect]:
        return page_of_list(Redirect.objects.of(self.member), self.window)

    @operation("Add a redirect", body=NewRedirect, creates=RedirectSerializer, role=Role.ADMIN)
    def post(self) -> Redirect:
        return Redirect.objects.add(self.member, **self.body)


class RedirectDetail(Endpoint):
    @operation("Remove a redirect", role=Role.ADMIN)
    def delete(self, redirect_id: str) -> None:
        Redirect.objects.remove(self.member, redirect_id)
