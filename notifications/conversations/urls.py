from django.urls import path

from . import api, views

pages = [
    path("messages", views.conversations, name="conversations"),
    path("messages/new", views.start, name="start_conversation"),
    path("messages/<id:conversation_id>", views.conversation, name="conversation"),
    path("messages/<id:conversation_id>/close", views.set_closed, name="close_conversation"),
    path("moderation/messages", views.with_staff, name="staff_conversations"),
    path("login/banned/appeal", views.appeal, name="appeal"),
]

endpoints = [
    path("conversations/", api.Conversations.as_view(), name="conversations"),
    path(
        "conversations/<id:conversation_id>/", api.ConversationDetail.as_view(), name="conversation"
    ),
    path(
        "conversations/<id:conversation_id>/messages/",
        api.PrivateMessages.as_view(),
        name="private_messages",
    ),
    path("moderation/conversations/", api.StaffConversations.as_view(), name="staff_conversations"),
    path(
        "moderation/conversations/<id:conversation_id>/closed/",
        api.ConversationClosing.as_view(),
        name="conversation_closing",
    ),
    path("auth/banned/appeal/", api.BannedAppeal.as_view(), name="appeal"),
]
