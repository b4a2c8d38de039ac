"""Finding things on a page that is open in Chromium."""


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def link(scope, name):
    return scope.get_by_role("link", name=name, exact=True)


def own_part(page, comment):
    """A comment's text, votes and actions, without its replies."""
    return page.locator(f"#c{comment['id']} > details > .own-part")


def fold(page, comment):
    return page.locator(f"#c{comment['id']} > details > summary")


def loads_of(page):
    """A list that grows whenever the page is loaded anew."""
    loads = []
    page.on("request", lambda request: request.is_navigation_request() and loads.append(request))
    return loads


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
