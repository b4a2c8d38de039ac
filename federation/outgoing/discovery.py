"""WebFinger and NodeInfo."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

import yolonews
from accounts.models import User
from posts.sections.models import Section
from yolonews.core.errors import NotFound
from yolonews.core.http import json_response, to_json
from yolonews.core.site import Site
from yolonews.core.wording import refusal

from ..actors.models import Actor
from ..models import Address
from ..peer_views import for_peers
from ..protocol.addresses import is_own, own, own_host
from ..protocol.documents import CONTENT_TYPE
from .views import member, own_group

NODEINFO = "http://nodeinfo.diaspora.software/ns/schema/"
ANY_ORIGIN = {"Access-Control-Allow-Origin": "*"}


def _called(name: str, site: Site) -> tuple[str, int]:
    if name == own_host().partition(":")[0]:
        return "site", 0
    if name == site.federation_group:
        return "section", 0
    try:
        return "section", Section.objects.named(name, None).id
    except NotFound:
        return "user", User.objects.named(name).id


@for_peers("GET")
def webfinger(request: HttpRequest, site: Site) -> HttpResponse:
    resource = request.GET.get("resource", "")
    name, _at, host = resource.lower().removeprefix("acct:").lstrip("@!").partition("@")
    if is_own(resource):
        kind, number = (
            ("site", 0) if resource == own("ap_site") else Address.objects.owner(resource)
        )
    else:
        kind, number = _called(name, site) if host == own_host() else ("", 0)
    if kind == "user":
        user = member(User.objects.fetch(number))
        name, path, type_ = user.username, user.path, "Person"
    elif kind == "section":
        section = own_group(number)
        name, path, type_ = (
            (section.name, section.path, "Group")
            if section
            else (site.federation_group, "/", "Group")
        )
    elif kind == "site":
        name, path, type_ = own_host().partition(":")[0], "/", "Service"
    else:
        raise refusal("no_such_user")
    address, page = Actor.objects.get(kind, number).id, f"{settings.SITE_URL}{path}"
    links = [
        {
            "rel": "self",
            "type": CONTENT_TYPE,
            "href": address,
            "properties": {"https://www.w3.org/ns/activitystreams#type": type_},
        },
        {"rel": "http://webfinger.net/rel/profile-page", "type": "text/html", "href": page},
    ]
    answer = {"subject": f"acct:{name}@{own_host()}", "aliases": [address], "links": links}
    return HttpResponse(to_json(answer), "application/jrd+json", headers=ANY_ORIGIN)


@for_peers("GET")
def nodeinfo_links(request: HttpRequest, site: Site) -> HttpResponse:
    links = [
        {"rel": NODEINFO + version, "href": own("nodeinfo", version)} for version in ("2.1", "2.0")
    ]
    return json_response({"links": links}, headers=ANY_ORIGIN)


@for_peers("GET")
def nodeinfo(request: HttpRequest, site: Site, version: str) -> HttpResponse:
    """The site's counts include what has come from elsewhere, so it gives none."""
    answer = {
        "version": version,
        "software": {"name": "yolonews", "version": yolonews.__version__},
        "protocols": ["activitypub"],
        "services": {"inbound": [], "outbound": ["atom1.0", "rss2.0"]},
        "openRegistrations": site.sign_up == "open",
        "usage": {"users": {}},
        "metadata": {"nodeName": site.name, "nodeDescription": site.description},
    }
    return json_response(answer, headers=ANY_ORIGIN)
