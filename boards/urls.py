from django.urls import path

from . import api, tribune, views

pages = [
    path("board", tribune.public_board, name="public_board"),
    path("board/index.tsv", tribune.as_tsv, name="board_tsv"),
    path("board/index.xml", tribune.as_xml, name="board_xml"),
    path("board/<path:channel>", views.board, name="board"),
    path("boards/open", views.set_open, name="open_board"),
]

endpoints = [
    path("stream/", api.JointStream.as_view(), name="joint_stream"),
    path("boards/", api.Boards.as_view(), name="boards"),
    path("boards/<path:channel>/messages/", api.Messages.as_view(), name="messages"),
    path("boards/<path:channel>/stream/", api.BoardStream.as_view(), name="board_stream"),
    path("boards/<str:channel>/", api.EventBoard.as_view(), name="event_board"),
]
