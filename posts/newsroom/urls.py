from django.urls import path, register_converter
from django.urls.converters import StringConverter

from . import api, views


class PartConverter(StringConverter):
    regex = "reorganize|title|[pl]/(?:new|[1-9][0-9]{0,13})"


register_converter(PartConverter, "part")

pages = [
    path("news", views.published, name="articles"),
    path("newsroom", views.newsroom, name="newsroom"),
    path("newsroom/new", views.start, name="start_article"),
    path("newsroom/<id:news_id>", views.workshop, name="article"),
    path("newsroom/<id:news_id>/edit/<part:part>", views.edit, name="edit_article"),
    path("newsroom/<id:news_id>/lock/<part:part>", views.lock, name="lock_article"),
    path("newsroom/<id:news_id>/submit", views.submit, name="submit_article"),
    path("newsroom/<id:news_id>/discard", views.discard, name="discard_article"),
    path("newsroom/<id:news_id>/invite", views.invite, name="invite_writer"),
    path("newsroom/<id:news_id>/byline", views.byline, name="byline"),
    path("newsroom/<id:news_id>/history", views.history, name="article_history"),
    path("newsroom/<id:news_id>/history/<id:number>", views.history, name="revision"),
    path(
        "newsroom/<id:news_id>/history/<id:number>/restore", views.restore, name="restore_revision"
    ),
    path("posts/<id:post_id>/-/convert", views.convert, name="convert_diary"),
]

endpoints = [
    path("news/", api.Articles.as_view(), name="articles"),
    path("news/<id:news_id>/", api.ArticleDetail.as_view(), name="article_detail"),
    path("news/<id:news_id>/lock/", api.ReorganizeLock.as_view(), name="reorganize_lock"),
    path("news/<id:news_id>/submit/", api.SubmitArticle.as_view(), name="submit_article"),
    path("news/<id:news_id>/discard/", api.DiscardArticle.as_view(), name="discard_article"),
    path(
        "news/<id:news_id>/invited/<str:name>/",
        api.DraftInvitation.as_view(),
        name="draft_invitation",
    ),
    path("news/<id:news_id>/paragraphs/", api.Paragraphs.as_view(), name="paragraphs"),
    path(
        "news/<id:news_id>/paragraphs/<id:part_id>/",
        api.ParagraphDetail.as_view(),
        name="paragraph_detail",
    ),
    path(
        "news/<id:news_id>/paragraphs/<id:part_id>/lock/",
        api.ParagraphLock.as_view(),
        name="paragraph_lock",
    ),
    path("news/<id:news_id>/links/", api.Links.as_view(), name="links"),
    path("news/<id:news_id>/links/<id:part_id>/", api.LinkDetail.as_view(), name="link_detail"),
    path("news/<id:news_id>/links/<id:part_id>/lock/", api.LinkLock.as_view(), name="link_lock"),
    path("news/<id:news_id>/byline/", api.Byline.as_view(), name="byline"),
    path("news/<id:news_id>/revisions/", api.Revisions.as_view(), name="revisions"),
    path(
        "news/<id:news_id>/revisions/<id:number>/",
        api.RevisionDetail.as_view(),
        name="revision_detail",
    ),
    path(
        "news/<id:news_id>/revisions/<id:number>/restore/",
        api.RestoreRevision.as_view(),
        name="restore_revision",
    ),
    path("posts/<id:post_id>/convert/", api.ConvertDiary.as_view(), name="convert_diary"),
    path("me/articles/", api.MyArticles.as_view(), name="my_articles"),
]
