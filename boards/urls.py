from django.urls import path

from . import api, tribune, views

pages = [
    path("board", tribune.public_board),
    path("board/index.tsv", tribune.as_tsv),
    path("board/index.xml", tribune.as_xml),
    path("board/<path:channel>", views.board),
    path("boards/open", views.set_open),
]

endpoints = [
    path("stream/", api.JointStream.as_view()),
    path("boards/", api.Boards.as_view()),
    path("boards/<path:channel>/messages/", api.Messages.as_view()),
    path("boards/<path:channel>/stream/", api.BoardStream.as_view()),
    path("boards/<str:channel>/", api.EventBoard.as_view()),
]
