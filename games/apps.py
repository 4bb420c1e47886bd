from importlib import import_module

from django.apps import AppConfig

# Importing these declares their models, their tasks, and what follows a change to a table.
FEATURES = (
    "games.queue.models",
    "games.attachments.models",
    "games.gatherings.models",
    "games.quotas.models",
    "games.oversight.models",
    "games.queue.stand_in_turns",
    "games.actions.redealing",
    "games.alerts.turns",
    "games.alerts.sequels",
    "games.alerts.sagas",
    "games.pace",
    "games.speech.hearing",
    "games.gatherings.guests",
    "games.library.indexing",
)


class Games(AppConfig):
    name = "games"

    def ready(self) -> None:
        for module in FEATURES:
            import_module(module)
