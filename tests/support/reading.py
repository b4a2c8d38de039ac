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


def fields_of(form):
    """What a browser would send, without a button."""
    sent = {}
    for field in form.css("input[name], textarea[name], select[name]"):
        name, kind = field.attributes["name"], field.attributes.get("type")
        if field.tag == "select":
            value = (field.css_first("[selected]") or field.css_first("option")).attributes["value"]
        elif kind == "file" or (
            kind in ("checkbox", "radio") and "checked" not in field.attributes
        ):
            continue
        else:
            value = field.text() if field.tag == "textarea" else field.attributes.get("value")
        sent.setdefault(name, []).append(value or "")
    return {name: values[0] if len(values) == 1 else values for name, values in sent.items()}


def filled_in(page, field):
    """Of the first form that has this field."""
    return fields_of(next(form for form in page.css("form") if form.css(f"[name='{field}']")))
