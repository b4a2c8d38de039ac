class Draft:
    """An article in any state, and short ways to work on it through the API."""

    def __init__(self, author, title="Tides", text="First.\n\nSecond.", **fields):
        self.author = author
        self.id = author.api("POST", "news/", {"title": title, "text": text, **fields})["id"]
        self.route, self.path = f"news/{self.id}/", f"/newsroom/{self.id}"

    def read(self, person=None, **options):
        return (person or self.author).api("GET", self.route, **options)

    @property
    def texts(self):
        return [paragraph["text"] for paragraph in self.read()["paragraphs"]]

    @property
    def holders(self):
        return {lock["part"]: lock["holder"] for lock in self.read()["locks"]}

    def edit(self, person, text="Changed.", paragraph=1, *, status=None, **fields):
        route = f"{self.route}paragraphs/{paragraph}/"
        return person.api("PATCH", route, {"text": text, **fields}, status=status)

    def add_link(self, person=None, *, status=None, **fields):
        link = {"title": "Tide tables", "url": "https://example.org/tables", "lang": "en", **fields}
        return (person or self.author).api("POST", f"{self.route}links/", link, status=status)

    def lock(self, person, part="paragraphs/1/", **options):
        """An empty part is the whole text."""
        return person.api("PUT", f"{self.route}{part}lock/", **options)

    def unlock(self, person, part="paragraphs/1/", **options):
        return person.api("DELETE", f"{self.route}{part}lock/", **options)

    def submit(self, person=None, *, status=None, **body):
        return (person or self.author).api("POST", f"{self.route}submit/", body, status=status)

    def vote(self, moderator, value=1, **options):
        return moderator.api("PUT", f"moderation/{self.route}vote/", {"value": value}, **options)

    def decide(self, moderator, decision, *, status=None, **body):
        return moderator.api("POST", f"moderation/{self.route}{decision}/", body, status=status)

    def publish(self, admin):
        self.submit()
        return self.decide(admin, "accept")
