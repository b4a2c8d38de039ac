"""Reading pages and lists as a person would."""

from urllib.parse import urlsplit


def texts(page, selector):
    return [node.text().strip() for node in page.css(selector)]


def ids_of(items):
    return [item["id"] for item in items]


def route_of(url):
    parts = urlsplit(url)
    return f"{parts.path.removeprefix('/api/')}?{parts.query}"


def pages_of(person, route):
    """Each page of an API list, read only when it is asked for."""
    while route:
        answer = person.api("GET", route)
        yield answer["results"]
        route = answer["next"] and route_of(answer["next"])


def all_ids(person, route):
    return [item["id"] for page in pages_of(person, route) for item in page]


def refusal_on(page):
    return page.css_first("[role=alert]").text().strip()
