from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from accounts.http.pages import Request, page
from accounts.models import Role
from yolonews.core.http.forms import Form
from yolonews.core.http.paths import path_to

from .models import Webhook


@page("GET", "POST", role=Role.ADMIN)
def webhooks(request: Request) -> HttpResponse:
    form = Form(request, events="post.created")
    if form.submitted:
        with form:
            Webhook.objects.add(
                request.member,
                **form.pick("url", "format", "tags"),
                events=form.all("events"),
                idempotency_key=form.idempotency_key,
            )
            messages.success(request, _("Saved."))
            return HttpResponseRedirect(request.path)
    hooks = [
        (hook, Webhook.objects.deliveries(hook)) for hook in Webhook.objects.all(request.member)
    ]
    return form.render("gateways/webhooks.html", hooks=hooks)


@page("POST", role=Role.ADMIN)
def act(request: Request, webhook_id: int) -> HttpResponse:
    form = Form(request)
    if form["value"] != "remove":
        if Webhook.objects.try_out(request.member, webhook_id).succeeded:
            messages.success(request, _("The test arrived."))
        else:
            messages.error(request, _("The test failed. Its log says why."))
    elif form["confirmed"]:
        Webhook.objects.remove(request.member, webhook_id)
    else:
        consequence = _("Its secret and its log go with it.")
        return form.ask_first(
            _("Remove this webhook?"), [consequence], _("Remove"), path_to("webhooks")
        )
    return HttpResponseRedirect(path_to("webhooks"))
