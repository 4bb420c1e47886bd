"""What happens around any table, whichever game is on it."""

from typing import Any, ClassVar, Literal

from msgspec.structs import replace

from rules.core import Game
from rules.events import RECORD, Event, Passage, Written
from rules.messages import DOT, Message, _, joined
from rules.offers import Field, read
from rules.words import Words

TALK = Field("text", _("Your message"), "prose")
CHAPTER_TITLE = Field("text", _("The chapter’s title"), "name", required=False)
TITLED = "titled"
BOUNDARY = Field("text", _("The subject"))


class Said(Event, tag="said"):
    stream: ClassVar[str] = "talk"
    text: Words
    channel: str  # how a private one is marked: a key for `Game.mark`
    to: str

    @property
    def audience(self) -> str:
        return self.to

    def tell(self, author: str) -> Passage:
        return Passage("talk", body=self.text.shown, label=joined((author, self.channel), DOT))

    def written(self) -> Written:
        return ((TALK, self.text),)


What = Literal[
    "opened",
    "joined",
    "doubled",
    "shared",
    "unshared",
    "let_in",
    "vacated",
    "removed",
    "hosting",
    "paused",
    "resumed",
    "bounded",
    "struck",
    "corrected",
    "took_back",
    "nudged",
    "standing",
    "limited",
    "unlimited",
    "time_up",
    "stood_in",
    "dealt_again",
    "ruled",
    "forgotten",
    "taken_down",
    "went_on",
    "sits_out",
    "off_board",
    "on_board",
    "restored",
    "confirmed",
]


class Notice(Event, tag="notice"):
    what: What
    about: str = ""  # a role's name, a player's name, or a word such as "veil" or "passage"
    to: str = ""

    @property
    def stream(self) -> str:  # type: ignore[override]
        routine = ("opened", "joined", "corrected", "took_back", "ruled", "went_on")
        return RECORD if self.what in routine else "talk"

    @property
    def audience(self) -> str:
        return self.to

    def tell(self, author: str) -> Passage:
        return Passage("note", self._sentence(author))

    def _sentence(self, author: str) -> Message:
        match self.what:
            case "opened" if not self.about:
                return _("{author} opens the table, and only hosts.", author=author)
            case "opened":
                return _("{author} opens the table as {role}.", author=author, role=self.about)
            case "joined":
                return _("{author} joins as {role}.", author=author, role=self.about)
            case "doubled":
                return _("{author} is {name}, in a second seat.", author=author, name=self.about)
            case "shared":
                return _("{author} makes a public link to the story.", author=author)
            case "unshared":
                return _("{author} revokes the public link.", author=author)
            case "let_in":
                return _(
                    "{author} lets {name} back in, on another browser.",
                    author=author,
                    name=self.about,
                )
            case "vacated":
                return _(
                    "{author} opens {name}’s seat to a new invite.", author=author, name=self.about
                )
            case "removed":
                return _("{author} removes {name} from the table.", author=author, name=self.about)
            case "hosting":
                return _("{name} is now the host.", name=self.about)
            case "paused" if self.about == "all":
                return _("The organiser pauses every table.")
            case "paused":
                return _("Someone pauses the table.")
            case "resumed":
                return _("Play resumes.")
            case "bounded" if self.about == "veil":
                return _("Someone adds a veil. See “Lines and veils”.")
            case "bounded":
                return _("Someone adds a line. See “Lines and veils”.")
            case "struck" if self.about == "veil":
                return _("Someone strikes a veil.")
            case "struck" if self.about == "line":
                return _("Someone strikes a line.")
            case "struck" if self.about == "picture":
                return _("Someone strikes a picture.")
            case "struck":
                return _("Someone strikes a passage.")
            case "restored":
                return _("The organiser restores what was struck.")
            case "confirmed":
                return _("The organiser confirms a strike.")
            case "off_board":
                return _("Someone takes this table’s words off the board.")
            case "on_board":
                return _("Someone puts this table’s words on the board.")
            case "corrected":
                return _("{author} corrects a passage.", author=author)
            case "stood_in":
                return _("{author} seats a stand-in as {role}.", author=author, role=self.about)
            case "dealt_again":
                return _("Someone asks for another card.")
            case "went_on":
                return _("The story goes on.")
            case "sits_out":
                return _("{name} sits this one out.", name=self.about)
            case "ruled":
                return _("{author} changes a house rule.", author=author)
            case "nudged" if self.about:
                return _("{author} nudges {name}.", author=author, name=self.about)
            case "nudged":
                return _("{author} nudges those whose move it is.", author=author)
            case "standing":
                return _("{author} changes their standing choices.", author=author)
            case "limited":
                return _("{author} sets a time limit.", author=author)
            case "unlimited":
                return _("{author} lifts the time limit.", author=author)
            case "time_up":
                return _("Time is up, and play goes on without those who are away.")
            case "forgotten":
                return _("A player has asked this server to forget them, and is gone.")
            case "taken_down":
                return _("Whoever runs this server has taken the story out of public view.")
            case "took_back":
                return _("{author} takes back a move.", author=author)


class Boundary(Event, tag="boundary"):
    stream: ClassVar[str] = "boundaries"
    type: Literal["line", "veil"]
    text: Words

    def tell(self, author: str) -> Passage:
        if self.type == "veil":
            return Passage("note", _("Veil: {subject}", subject=self.text.shown))
        return Passage("note", _("Line: {subject}", subject=self.text.shown))

    def written(self) -> Written:
        return ((BOUNDARY, self.text),)


class Titled(Event, tag=TITLED):
    """The latest for a chapter holds."""

    stream: ClassVar[str] = RECORD
    chapter: int  # the entry that begins it
    text: Words | None

    def tell(self, author: str) -> Passage:
        if self.text is None:
            return Passage("note", _("{author} removes a chapter’s title.", author=author))
        line = _("{author} gives a chapter the title “{title}”.", author=author, title=self.text)
        return Passage("note", line)

    def written(self) -> Written:
        return ((CHAPTER_TITLE, self.text),)


class Abandoned(Event, tag="abandoned"):
    def tell(self, author: str) -> Passage:
        return Passage("ending", _("The story stops here, unfinished."))


EVENT_TYPES = (Said, Notice, Boundary, Titled, Abandoned)


def passage(game: Game[Any], event: Event, author: str) -> Passage:
    """Any event in words, with the game's labels in place of the keys that a table's events store."""
    if isinstance(event, Said) and event.channel:
        event = replace(event, channel=game.mark(event.channel))
    elif isinstance(event, Notice) and event.what in ("opened", "joined", "stood_in"):
        # Format 1 stored a role's English label, which a message still equals.
        roles = game.roles(read(game.options, {}))
        label = next((r.label for r in roles if event.about in (r.name, r.label)), event.about)
        event = replace(event, about=label)
    return event.tell(author)
