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


class Slowed:
    """Holds back what a page sends to an address, until it is released."""

    def __init__(self, page, pattern):
        self.page, self.pattern, self.held = page, pattern, []
        page.route(pattern, lambda route: self.held.append(route))

    def release(self):
        while not self.held:
            self.page.wait_for_timeout(20)
        for route in self.held:
            route.continue_()
        self.page.unroute(self.pattern)
