from django.http import HttpResponse

from accounts.http.pages import Request, page, window
from yolonews.core.http.forms import Form
from yolonews.core.store.paging import Page

from ..models import Post
from .models import ORDERS, Search


@page("GET")
def search(request: Request) -> HttpResponse:
    form = Form(request, q=request.GET.get("q", ""), sort=request.GET.get("sort") or ORDERS[0])
    posts: Page[Post] = Page([])
    with form:
        posts = Search.objects.find(form["q"], form["sort"], request.viewer, window(request))
    return form.render("posts/lists/search.html", posts=posts)
