from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from accounts.http.pages import Request, page, window
from accounts.models import Role
from moderation.site.models import SiteSettings
from posts.sections.models import Section
from yolonews.core.errors import Invalid
from yolonews.core.http.forms import EditForm, Form
from yolonews.core.http.paths import path_to
from yolonews.core.text.validation import validated

from ..protocol.addresses import own_host
from .models import Host
from .names import clean_host


@page("GET", "POST", role=Role.ADMIN)
def site_settings(request: Request) -> HttpResponse:
    site = request.visit.site
    form = EditForm(
        request,
        federation=site.federation,
        federation_group=site.federation_group,
        remote_votes=site.remote_votes,
    )
    if form.submitted:
        with form:
            changes = form.changed("federation", "federation_group", "remote_votes")
            if site.federation == "off" and "federation" in changes and not form["confirmed"]:
                consequences = [
                    _(
                        "Other servers will copy public posts, comments and profiles, and see who voted for what."
                    ),
                    _(
                        "Copies can't be recalled. Removals and deletions are sent on, but a server can ignore them."
                    ),
                    _("Sections that are not public, or that you keep local, stay here."),
                ]
                if not site.probation:
                    consequences.append(
                        _("Probation is off, so strangers' first posts will not wait for approval.")
                    )
                return form.ask_first(
                    _("Turn federation on?"), consequences, _("Turn it on"), request.path
                )
            SiteSettings.objects.update(request.member, **changes)
            messages.success(request, _("Saved."))
            return HttpResponseRedirect(request.path)
    sections = [section for section in Section.objects.directory().sections if section.is_public]
    return form.render("federation/site.html", sections=sections, host=own_host())


def _ask_before_purging(form: Form, hosts: list[str]) -> HttpResponse | None:
    affected = Host.objects.blocked(also=hosts) if hosts and not form["confirmed"] else []
    if not any(map(Host.objects.state, affected)):
        return None
    consequences = [
        _("It covers these servers that the site has dealt with: %(hosts)s.")
        % {"hosts": ", ".join([host for host in affected if Host.objects.state(host)][:20])},
        _(
            "Their accounts here (%(count)s) are erased, with all their posts, comments and votes. That can't be undone."
        )
        % {"count": Host.objects.accounts_on(affected)},
        _("Their follows end, and so do mirrors of their communities."),
    ]
    return form.ask_first(_("Block and purge?"), consequences, _("Block"), path_to("hosts"))


@page("GET", "POST", role=Role.ADMIN)
def hosts(request: Request) -> HttpResponse:
    admin = request.member
    form = Form(request, policy="allow" if request.visit.site.federation == "listed" else "block")
    if form.submitted:
        with form:
            # A row's button names its host in the address.
            host = validated("host", clean_host, request.GET.get("host") or form["host"])
            policy = form["value"] or form["policy"]
            if policy == "block" and (question := _ask_before_purging(form, [host])):
                return question
            if policy == "none":
                Host.objects.drop_policy(admin, host)
            else:
                Host.objects.set_policy(admin, host, policy, form["reason"])
            messages.success(request, _("Saved."))
            return HttpResponseRedirect(path_to("hosts"))
    wanted = request.GET.get("q", "")
    return form.render(
        "federation/hosts.html",
        hosts=Host.objects.known(admin, window(request), wanted),
        wanted=wanted,
        used=Host.objects.bytes_of_all(),
    )


@page("GET", "POST", role=Role.ADMIN)
def block_list(request: Request) -> HttpResponse:
    if request.method == "POST" and (file := request.FILES.get("file")):
        # As if it had been pasted, so that it comes back with a question or a refusal.
        request.POST = request.POST.copy()  # type: ignore[assignment]
        request.POST["csv"] = file.read().decode("utf-8-sig", "replace")
    form = Form(request)
    if form.submitted:
        with form:
            if "\0" in form["csv"]:
                form.values["csv"] = ""
                raise Invalid.of(csv=_("Save the file as CSV, in UTF-8."))
            if question := _ask_before_purging(form, Host.objects.new_in(form["csv"]).hosts):
                return question
            listed = Host.objects.block_list(request.member, form["csv"])
            counts = {"blocked": len(listed.hosts), "skipped": listed.skipped}
            messages.success(
                request, _("Servers blocked: %(blocked)s. Lines skipped: %(skipped)s.") % counts
            )
            return HttpResponseRedirect(path_to("hosts"))
    return form.render("federation/block_list.html")
