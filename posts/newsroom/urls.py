from django.urls import path, register_converter
from django.urls.converters import StringConverter

from ..links import api as link_api
from ..links import views as link_views
from . import api, views


class PartConverter(StringConverter):
    regex = "reorganize|title|[pl]/(?:new|[1-9][0-9]{0,13})"


register_converter(PartConverter, "part")

pages = [
    path("news", views.published),
    path("newsroom", views.newsroom),
    path("newsroom/new", views.start),
    path("newsroom/<id:news_id>", views.workshop),
    path("newsroom/<id:news_id>/edit/<part:part>", views.edit),
    path("newsroom/<id:news_id>/lock/<part:part>", views.lock),
    path("newsroom/<id:news_id>/submit", views.submit),
    path("newsroom/<id:news_id>/discard", views.discard),
    path("newsroom/<id:news_id>/invite", views.invite),
    path("newsroom/<id:news_id>/history", views.history),
    path("newsroom/<id:news_id>/history/<id:number>", views.history),
    path("newsroom/<id:news_id>/history/<id:number>/restore", views.restore),
    path("posts/<id:post_id>/-/convert", views.convert),
    path("links/<id:link_id>", link_views.follow),
]

endpoints = [
    path("news/", api.Articles.as_view()),
    path("news/<id:news_id>/", api.ArticleDetail.as_view()),
    path("news/<id:news_id>/lock/", api.ReorganizeLock.as_view()),
    path("news/<id:news_id>/submit/", api.SubmitArticle.as_view()),
    path("news/<id:news_id>/discard/", api.DiscardArticle.as_view()),
    path("news/<id:news_id>/invited/<str:name>/", api.DraftInvitation.as_view()),
    path("news/<id:news_id>/paragraphs/", api.Paragraphs.as_view()),
    path("news/<id:news_id>/paragraphs/<id:part_id>/", api.ParagraphDetail.as_view()),
    path("news/<id:news_id>/paragraphs/<id:part_id>/lock/", api.ParagraphLock.as_view()),
    path("news/<id:news_id>/links/", api.Links.as_view()),
    path("news/<id:news_id>/links/<id:part_id>/", api.LinkDetail.as_view()),
    path("news/<id:news_id>/links/<id:part_id>/lock/", api.LinkLock.as_view()),
    path("news/<id:news_id>/revisions/", api.Revisions.as_view()),
    path("news/<id:news_id>/revisions/<id:number>/", api.RevisionDetail.as_view()),
    path("news/<id:news_id>/revisions/<id:number>/restore/", api.RestoreRevision.as_view()),
    path("posts/<id:post_id>/convert/", api.ConvertDiary.as_view()),
    path("me/articles/", api.MyArticles.as_view()),
    path("languages/", link_api.Languages.as_view()),
    path("languages/<str:code>/", link_api.LanguageDetail.as_view()),
]
