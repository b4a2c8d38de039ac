from urllib.parse import urlencode

from yolonews.core.background import events

from .people import Person


def found(query, **options):
    """The titles of the results, once the worker has caught up."""
    events.drain()
    results = Person().results(f"search/?{urlencode({'q': query, **options})}")
    return [post["title"] for post in results]
