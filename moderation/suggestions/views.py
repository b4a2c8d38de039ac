from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from accounts.http.pages import Request, page
from accounts.models import Role
from posts.models import Post
from yolonews.core.http.forms import EditForm

from .models import Suggestion


@page("GET", "POST", role=Role.MEMBER)
def suggest(request: Request, post_id: int) -> HttpResponse:
    post = Post.objects.get(post_id, request.member)
    form = EditForm(request, title=post.title, tags=" ".join(post.tags))
    if form.submitted:
        with form:
            is_applied = Suggestion.objects.suggest(
                request.member, post.id, **form.changed("title", "tags")
            )
            messages.success(
                request,
                _("Others agree, so it is changed.")
                if is_applied
                else _("Thank you. Moderators will look at it."),
            )
            return HttpResponseRedirect(post.path)
    return form.render("moderation/suggest.html", post=post)
