from django.http import HttpRequest, HttpResponse

from yolonews.core.site import Site

from ..peer_views import for_peers


@for_peers("POST")
def inbox(request: HttpRequest, site: Site) -> HttpResponse:
    from .door import let_in  # here, so that a site which doesn't federate never loads it

    let_in(request)
    return HttpResponse(status=202)
