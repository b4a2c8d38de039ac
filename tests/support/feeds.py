import feedparser
from django.test import Client


def read_feed(path):
    response = Client().get(path)
    assert response.status_code == 200, response.content
    headers = {"content-type": response["Content-Type"]}
    feed = feedparser.parse(response.content, response_headers=headers)
    assert not feed.bozo, feed.bozo_exception
    return feed


def titles_in(path):
    return [entry.title for entry in read_feed(path).entries]
