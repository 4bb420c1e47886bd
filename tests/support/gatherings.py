"""A gathering's organiser and guests, as browsers without scripts."""

from urllib.parse import urlsplit

from games.gatherings.models import Gathering
from tests.support.guests import Guest, filled, refusal


def send(browser, form, **values):
    """As the form stands, with its lists' own choices."""
    lists = {s["name"]: (s.select_one("[selected]") or s.option)["value"] for s in form("select")}
    ticked = {box["name"]: "on" for box in form.select("[type=checkbox][checked]")}
    sent = filled(form) | lists | ticked | values
    return browser.post(form["action"], {name: v for name, v in sent.items() if v is not None})


class Organiser(Guest):
    def open(self, game="wanderers", **values):
        form = self.page("/new/gathering/").select_one("form[data-gathering]")
        self.sit(send(self, form, game=game, **values))
        self.link = urlsplit(self.page().select_one("[data-invite=gathering]")["value"]).path
        return self

    @property
    def gathering(self):
        return Gathering.objects.get(pk=self.url.split("/")[2])

    @property
    def home(self):
        """The guests' page, under which the others are."""
        return self.url.removesuffix("organiser/")

    def press(self, form, path="", **values):
        response = send(self, self.page(path).select_one(f"form[data-{form}]"), **values)
        assert response.status_code == 302, refusal(response)

    def page_of(self, name):
        return self.page(self.home + "guests/").find("a", string=name)["href"]

    def welcome(self, name, wish=""):
        guest = Visitor(name)
        guest.sit(guest.post(self.link, {"name": name, "role": wish}))
        guest.home = guest.url
        return guest

    def seat_everyone(self, *guests):
        self.press("seat-everyone")
        for guest in guests:
            guest.go_to_table()


class Visitor(Guest):
    def go_to_table(self):
        self.url = self._part(self.home, "<a [^>]*data-my-table.*?</a>")["href"]
        return self


def room(count, game="wanderers", wishes=(), seated=True, **values):
    organiser = Organiser("Maya").open(game, **values)
    wishes = [*wishes, *[""] * count]
    guests = [organiser.welcome(f"Guest {n + 1}", wishes[n]) for n in range(count)]
    if seated:
        organiser.seat_everyone(*guests)
    return organiser, *guests
