"""The table page as a GM uses it."""

import httpx
from playwright.sync_api import expect


class TablePage:
    """Starts a fight over the API, with the players' side first to act, and opens it."""

    def __init__(self, page, server, crew, foes, **more):
        body = {"sides": {"crew": crew, "foes": foes}, "name": "Test", "first": "crew", "seed": 1}
        body |= {"players": ["crew"]} | more
        started = httpx.post(f"{server.url}/api/v1/fights", json=body, timeout=60, trust_env=False)
        assert started.status_code == 201, started.text
        page.goto(f"/fights/{started.json()['id']}")
        self._find(page)

    @classmethod
    def opened(cls, page):
        """For a page that shows a fight already."""
        table = cls.__new__(cls)
        table._find(page)
        return table

    def _find(self, page):
        self.page = page
        self.actor, self.latest = page.locator("#actor h2"), page.locator("#log .entry").first
        expect(self.actor).to_be_visible()

    def action(self, phrase):
        return self.page.locator(f'#choices[aria-busy=false] [data-do="{phrase}"]')

    def target(self, name):
        return self.page.locator(f'[data-target="{name}"]')

    def defence(self, phrase):
        return self.page.locator(f'#choices[aria-busy=false] [data-defend="{phrase}"]')

    def seat(self, name):
        return self.page.locator("#order button").filter(has=self.page.get_by_text(name, exact=True))

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def asked_for(self, die):
        """The field in which the page is now asking for this die, like "d10 for attack"."""
        return self.page.get_by_role("dialog").get_by_label(die, exact=True)

    def roll(self, die, faces):
        self.asked_for(die).fill(faces)
        self.page.keyboard.press("Enter")

    def type(self, phrase, dice=""):
        box = self.page.get_by_label("Type an action")
        box.fill(phrase)
        self.page.get_by_label("Faces from real dice").fill(dice)
        box.press("Enter")
        expect(box).to_have_value("")

    def type_refused(self, phrase, why):
        self.page.get_by_label("Type an action").fill(phrase)
        self.page.keyboard.press("Enter")
        expect(self.page.locator("#toasts")).to_contain_text(why)


class Phone:
    """A player's phone, which follows the invitation and claims a fighter."""

    def __init__(self, context, link, name):
        self.page = context.new_page()
        self.page.goto(link)
        self.yours = self.page.locator("#yours")
        self.button(name).click()
        expect(self.page.locator("#leaving")).to_contain_text(name)

    def button(self, name):
        return self.yours.get_by_role("button", name=name, exact=True)

    def action(self, phrase):
        return self.yours.locator(f'[aria-busy=false] [data-do="{phrase}"]')

    def roll(self, die, faces):
        self.yours.get_by_label(die, exact=True).fill(faces)
        self.button("Enter").click()
