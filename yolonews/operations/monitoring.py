"""The site's health: for Prometheus, as a page, and in the API."""

from collections.abc import Iterator

from django.conf import settings
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.crypto import constant_time_compare
from rest_framework import serializers

from accounts.http.access import signed_in
from accounts.http.api import Endpoint, operation
from accounts.http.authentication import bearer_visit
from accounts.http.pages import Request, page
from accounts.mail.models import Mail
from accounts.models import Role, User
from gateways.webhooks.models import Webhook
from posts.models import Post
from yolonews.core.api.serializers import Serializer, optional_text, text
from yolonews.core.errors import Refusal
from yolonews.core.http import refusal_as_json
from yolonews.core.http.forms import Form
from yolonews.core.store import health


def _metric(
    name: str, meaning: str, samples: dict[str, float | None] | float | None
) -> Iterator[str]:
    yield f"# HELP yolonews_{name} {meaning}\n"
    yield f"# TYPE yolonews_{name} {'counter' if name.endswith('_total') else 'gauge'}\n"
    for labels, value in (samples if isinstance(samples, dict) else {"": samples}).items():
        if value is not None:
            yield f"yolonews_{name}{labels} {value}\n"


def _exposition(state: health.Health) -> str:
    jobs = {f'{{name="{job.name}"}}': job for job in state.jobs}
    return "".join(
        [
            *_metric("redis_memory_bytes", "Memory that Redis uses.", state.memory),
            *_metric(
                "redis_memory_limit_bytes", "Redis's maxmemory; 0 is none.", state.memory_limit
            ),
            *_metric("queue_depth", "Tasks that wait for a worker.", state.queue_depth),
            *_metric("events_waiting", "Events not yet handled.", state.waiting_events),
            *_metric("event_lag_seconds", "Age of the oldest of them.", state.event_lag),
            *_metric("mails_waiting", "Mails not yet sent.", state.waiting_mails),
            *_metric("hooks_waiting", "Webhooks and pushes not yet sent.", state.waiting_hooks),
            *_metric("images_waiting", "Images not yet fetched.", state.waiting_images),
            *_metric("events_failed", "Events that were given up on.", state.failed_events),
            *_metric(
                "job_runs_total",
                "Runs of a scheduled job.",
                {k: job.runs for k, job in jobs.items()},
            ),
            *_metric(
                "job_last_run_timestamp_seconds",
                "Its last run; 0 before the first.",
                {k: job.last_run or 0 for k, job in jobs.items()},
            ),
            *_metric(
                "last_backup_timestamp_seconds",
                "The last backup; 0 before the first.",
                state.last_backup or 0,
            ),
            *_metric("disk_free_bytes", "Room on the private Redis's disk.", state.disk_free),
            *_metric("users", "Accounts ever made.", User.objects.count()),
            *_metric("posts", "Listed posts.", Post.objects.count()),
        ]
    )


@page("GET", private=True)
def metrics(request: Request) -> HttpResponse:
    offered = request.headers.get("Authorization", "")
    if not (
        settings.METRICS_TOKEN
        and constant_time_compare(offered, f"Bearer {settings.METRICS_TOKEN}")
    ):
        try:
            signed_in((bearer_visit(request) or request.visit).user).require(Role.ADMIN)
        except Refusal as refusal:
            return refusal_as_json(refusal)  # a scraper can't follow a redirect to the sign-in page
    return HttpResponse(_exposition(health.read()), "text/plain; version=0.0.4; charset=utf-8")


def _examine() -> None:
    from . import doctor  # here, since few requests need it

    doctor.examine(with_restore=False)


@page("GET", "POST", role=Role.ADMIN)
def status(request: Request) -> HttpResponse:
    form, test = Form(request, to=request.member.email), None
    if form["action"] == "examine":
        _examine()
        return HttpResponseRedirect(request.path)
    if form.submitted:
        with form:
            test = Mail.objects.try_out(request.member, form["to"])
    is_hook_gone = any(hook.disabled for hook in Webhook.objects.all(request.member))
    return form.render(
        "operations/health.html", health=health.read(), test=test, is_hook_gone=is_hook_gone
    )


class TestMail(Serializer):
    to = optional_text(help_text="By default, my own address.")


class TestMailResult(Serializer):
    sent = serializers.BooleanField()
    answer = text(help_text="The mail server's.")


class MailTest(Endpoint):
    @operation("Send a test mail", body=TestMail, returns=TestMailResult, role=Role.ADMIN)
    def post(self) -> dict[str, object]:
        sent, answer = Mail.objects.try_out(self.member, self.body.get("to", ""))
        return {"sent": sent, "answer": answer}


class JobRunSerializer(Serializer):
    name = serializers.CharField()
    runs = serializers.IntegerField()
    last_run_at = serializers.DateTimeField(allow_null=True)


class FindingSerializer(Serializer):
    name = serializers.CharField()
    verdict = serializers.ChoiceField(["fine", "advice", "fault"])
    text = serializers.CharField()
    checked_at = serializers.DateTimeField()


class HealthSerializer(Serializer):
    memory = serializers.IntegerField(allow_null=True, help_text="In bytes.")
    memory_limit = serializers.IntegerField(help_text="0 is none.")
    daily_growth = serializers.FloatField(allow_null=True, help_text="Of the memory, in bytes.")
    days_until_full = serializers.IntegerField(allow_null=True)
    disk_free = serializers.IntegerField(
        allow_null=True, help_text="In bytes; null with a remote Redis."
    )
    queue_depth = serializers.IntegerField(allow_null=True)
    waiting_events = serializers.IntegerField()
    event_lag = serializers.FloatField(help_text="In seconds.")
    waiting_mails = serializers.IntegerField()
    waiting_hooks = serializers.IntegerField(help_text="Webhooks and pushes.")
    mail_error = text()
    waiting_images = serializers.IntegerField()
    failed_events = serializers.IntegerField()
    jobs = JobRunSerializer(many=True)
    findings = FindingSerializer(many=True, help_text="Of the last check.")
    last_backup_at = serializers.DateTimeField(allow_null=True)
    warnings = serializers.ListField(child=serializers.CharField())


class SiteHealth(Endpoint):
    @operation("Read the site's health", returns=HealthSerializer, role=Role.ADMIN)
    def get(self) -> health.Health:
        return health.read()

    @operation(
        "Check the installation, as `doctor` does", returns=HealthSerializer, role=Role.ADMIN
    )
    def post(self) -> health.Health:
        _examine()
        return health.read()
