from django.urls import path, re_path

from . import discovery, views

pages = [
    path(".well-known/webfinger", discovery.webfinger, name="webfinger"),
    path(".well-known/nodeinfo", discovery.nodeinfo_links, name="nodeinfo_links"),
    re_path(r"^nodeinfo/(?P<version>2\.[01])$", discovery.nodeinfo, name="nodeinfo"),
    path("ap/page", views.page, name="ap_page"),
    path("ap/site", views.document, {"kind": "site"}, name="ap_site"),
    path("ap/site/<str:name>", views.collection, {"kind": "site"}, name="ap_site_collection"),
    *(
        path(f"ap/{kind}s/<id:number>", views.document, {"kind": kind}, name=f"ap_{kind}")
        for kind in ("user", "section", "post", "comment")
    ),
    *(
        path(
            f"ap/{kind}s/<id:number>/<str:name>",
            views.collection,
            {"kind": kind},
            name=f"ap_{kind}_collection",
        )
        for kind in ("user", "section")
    ),
]
