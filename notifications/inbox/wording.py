from django.utils.translation import gettext_lazy as _

# By a notification's event, or else its kind.
HEADINGS = {
    "reply": _("%(name)s replied to you."),
    "mention": _("%(name)s mentioned you."),
    "comment": _("%(name)s commented."),
    "message": _("%(name)s sent you a message."),
    "moderation": _("The moderators wrote to you."),
    "invitation": _("%(name)s invited you to write in an article."),
    "published_article": _("Your article was published."),
    "refused_article": _("Your article was refused."),
    "sent_back_article": _("Your article was sent back for a rewrite."),
    "accepted_poll": _("Your poll was published."),
    "refused_poll": _("Your poll was refused."),
    "request_turned_down": _("Your request to join a section was turned down."),
    "joined_section": _("You are now on the list of a section."),
    "made_section_moderator": _("You now moderate a section."),
    "barred": _("You were barred from writing in a section."),
    "unbarred": _("You can write in a section again."),
    "bounce": _("Mail to your address came back, so the site has stopped sending it."),
}
