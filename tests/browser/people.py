"""A person at a browser, who finds controls by the words on them, in their own language."""

from playwright.sync_api import expect

from arena.messages import _, speaking

PATIENCE_MS = 30_000
PASSWORD = "correct horse"


class Person:
    def __init__(self, browser, url, name, *, language="en", width=360, **options):
        self.name, self.language, self.faults, self._refusals = name, language, [], []
        locale = {"en": "en-GB", "zh": "zh-CN"}[language]
        size = {"width": width, "height": 740}
        context = browser.new_context(base_url=url, locale=locale, viewport=size, **options)
        context.set_default_timeout(PATIENCE_MS)
        # Chromium reports a breach of the Content-Security-Policy on the console too.
        context.on("console", self._on_console)
        context.on("weberror", lambda event: self.faults.append(str(event.error)))
        context.on("request", lambda sent: self._on_request(sent, url))
        self.page = context.new_page()

    def _on_console(self, message):
        # The browser and htmx each report a refusal, in their own words.
        expected = [f"{words} {code}" for code in self._refusals for words in ("status of", "Error Code")]
        if message.type == "error" and not any(each in message.text for each in expected):
            self.faults.append(f"{message.text} at {message.location['url']}")

    def _on_request(self, request, url):
        if not request.url.startswith((f"{url}/", "data:")):
            self.faults.append(f"a request to {request.url}")

    def may_be_refused(self, *statuses):
        self._refusals += statuses

    def words(self, message, **values):
        with speaking(self.language):
            return _(message, **values)

    @property
    def main(self):
        return self.page.locator("main")

    @property
    def here(self):
        """The id in the page's address."""
        return self.page.url.split("/")[4].partition("?")[0].partition("#")[0]

    def go(self, path):
        return self.page.goto(path)

    def button(self, label, **values):
        return self.page.get_by_role("button", name=self.words(label, **values), exact=True)

    def link(self, label):
        return self.page.get_by_role("link", name=self.words(label))

    def field(self, label):
        return self.page.get_by_label(self.words(label)).filter(visible=True)

    def open(self, control):
        with self.page.expect_navigation():
            control.click()

    def press(self, label, **values):
        self.open(self.button(label, **values))

    def follow(self, label):
        self.open(self.link(label).first)

    def tab(self, label):
        self.open(self.page.locator(".tabs").get_by_role("link", name=self.words(label), exact=True))

    def piece(self, text):
        return self.page.locator("a.piece, a.words", has_text=text).first

    def read(self, text):
        """On its own page."""
        self.go(self.piece(text).get_attribute("href"))

    def unfold(self, label):
        self.page.locator("summary", has_text=self.words(label)).filter(visible=True).first.click()

    def sees(self, message, **values):
        expect(self.main).to_contain_text(self.words(message, **values), use_inner_text=True)

    def signed_up(self):
        self.go("/sign-up")
        self.page.fill("[name=name]", self.name)
        self.page.fill("[name=password]", PASSWORD)
        self.press("Continue")
        return self

    def say(self, text):
        self.field("What do you think?").fill(text)
        self.press("Continue")

    def reply(self, text, how):
        self.field("Your reply").fill(text)
        self.field(how).check()
        self.press("Continue")
        self.publish()

    def publish(self):
        self.open(self.page.locator("button[value=pieces]"))
        self.sees("Posted.")


def texts_in(reader, debate):
    return sorted(claim.text for claim in reader.whole_debate(debate).claims)
