from django.utils.translation import pgettext_lazy

LABELS = {
    "posts": pgettext_lazy("counted", "posts"),
    "votes": pgettext_lazy("counted", "votes"),
    "sign-ups": pgettext_lazy("counted", "sign-ups"),
    "comments": pgettext_lazy("counted", "comments"),
    "in total": pgettext_lazy("counted", "in total"),
    "last 31 days": pgettext_lazy("counted", "last 31 days"),
}
