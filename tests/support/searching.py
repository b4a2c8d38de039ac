from urllib.parse import urlencode

from .people import Person


def found(query, reader=None, **options):
    """The titles of the results."""
    results = (reader or Person()).results(f"search/?{urlencode({'q': query, **options})}")
    return [post["title"] for post in results]


def said(query, reader=None, **options):
    """The texts of the comments that are found."""
    results = (reader or Person()).results(f"search/comments/?{urlencode({'q': query, **options})}")
    return [comment["text"] for comment in results]
