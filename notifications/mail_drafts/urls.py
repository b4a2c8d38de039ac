from django.urls import path

from . import api, views

pages = [
    path("inbox/drafts/<slug:draft_id>", views.review, name="mail_draft"),
    path("inbox/drafts/<slug:draft_id>/discard", views.discard, name="discard_mail_draft"),
]

endpoints = [
    path("me/mail-drafts/", api.MyMailDrafts.as_view(), name="mail_drafts"),
    path("me/mail-drafts/<slug:draft_id>/", api.MyMailDraft.as_view(), name="mail_draft"),
]
