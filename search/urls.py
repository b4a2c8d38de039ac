from django.urls import path

from . import api, views

pages = [
    path("search", views.search, name="search"),
    path("opensearch.xml", views.description, name="opensearch"),
]

endpoints = [
    path("search/", api.SearchResults.as_view(), name="search_results"),
    path("search/comments/", api.CommentSearchResults.as_view(), name="comment_search_results"),
    path("search/hints/", api.SearchHints.as_view(), name="search_hints"),
    path("link/similar/", api.SimilarPosts.as_view(), name="similar_posts"),
]
