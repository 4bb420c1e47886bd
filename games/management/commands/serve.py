import sqlite3
import sys
from argparse import ArgumentParser
from contextlib import ExitStack, closing, suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.module_loading import import_string

from games.models import GameSession
from games.operating import announcement, backups, folder, soundness, upgrades
from games.operating.chores import Chores
from games.support.cache import shared_cache


class Command(BaseCommand):
    help = "Run Wayside."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        # The `wayside` command has already passed these on to the settings.
        parser.add_argument(
            "--host", help="address to listen on; 0.0.0.0 lets your network in (127.0.0.1)"
        )
        parser.add_argument("--port", help="port to listen on (8000)")
        parser.add_argument(
            "--public-url", help="the address that players use, behind a tunnel or proxy"
        )
        parser.add_argument(
            "--tunnel", action="store_true", help="let faraway friends in, through cloudflared"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        from daphne.endpoints import build_endpoint_description_strings

        from games.operating.server import LimitedServer  # installs Twisted's reactor

        self.tunnel = options.get("tunnel", False)
        self.lasting = ExitStack()
        with folder.starting():
            self.running = folder.claim()
            self.lasting.callback(self.running.release)
            self._check_redis()
            self._open_database()
        Chores().start()
        _allow_many_sockets()
        (endpoint,) = build_endpoint_description_strings(host=settings.HOST, port=settings.PORT)
        self.server = LimitedServer(
            import_string(settings.ASGI_APPLICATION),
            endpoints=[f"{endpoint}:backlog=1024"],  # a hall's phones all come at once
            websocket_max_message_size=settings.SOCKET_MESSAGE_BYTES,
            websocket_max_frame_size=settings.SOCKET_MESSAGE_BYTES,
            # A phone that has vanished is dropped within a minute. Each ping costs a round trip.
            ping_interval=40,
            ping_timeout=20,
            request_buffer_size=2**16,
            ready_callable=self._announce,
        )
        # A move lets go of the interpreter at each query, and would wait 5 ms to get it back.
        sys.setswitchinterval(0.0005)
        self.server.run()
        self.lasting.close()
        if self.server.failure:
            raise CommandError(
                f"Can't listen on {settings.HOST}, port {settings.PORT}: {self.server.failure}. "
                "If the port is in use, stop what uses it or pick another with --port. "
                "--host must be one of this machine's addresses, or 0.0.0.0."
            )

    def _check_redis(self) -> None:
        try:
            shared_cache().get("ping")
        except Exception as error:
            raise CommandError(
                f"Redis can't be reached: {error} Start it, or check REDIS_URL."
            ) from None

    def _open_database(self) -> None:
        try:
            if connection.vendor == "postgresql":
                self._open_postgres()
            else:
                backups.must_be_whole(read_through=True)
                folder.clear_partial_copies()
                self._migrate()
            backups.note_served()
            self.played = GameSession.objects.exists()
            connection.close()
        except (DatabaseError, sqlite3.Error, OSError) as error:
            if soundness.is_damage(error):
                raise CommandError(
                    f"The database is damaged ({error}). {backups.way_back()}"
                ) from None
            raise CommandError(
                f"The database can't be used: {error}. Check DATABASE_URL and that the database is "
                "running, or for SQLite that the disk has room and no other program has it locked."
            ) from None

    def _open_postgres(self) -> None:
        from games.operating import postgres

        serving = self.lasting.enter_context(closing(postgres.Lock()))
        if not serving.take(postgres.SERVING, shared=bool(settings.REDIS_URL)):
            raise CommandError(
                "Another Wayside process is using this database. The in-memory channel "
                "layer can't pass moves between processes, so set REDIS_URL for all of them."
            )
        with closing(postgres.Lock()) as migrating:  # several machines may start at once
            migrating.wait_for(postgres.MIGRATING)
            backups.postgres_must_not_be_emptied()
            self._migrate()
        postgres.TimeoutConnection.seconds = settings.DATABASE_WAIT_SECONDS

    def _migrate(self) -> None:
        executor = MigrationExecutor(connection)
        applied, graph = executor.loader.applied_migrations, executor.loader.graph
        if any(key not in graph.nodes for key in applied if key[0] == "games"):
            raise CommandError(
                "The database is from a newer Wayside. Upgrade, or restore an older backup."
            )
        if executor.migration_plan(graph.leaf_nodes()) or upgrades.began_with():
            call_command("migrate", verbosity=0, skip_checks=True, stdout=self.stdout)

    def _announce(self) -> None:
        port = self.server.listening_addresses[0][1]
        local = announcement.local_url(settings.HOST, port)
        folder.note_address(self.running, settings.PUBLIC_URL or local)
        self.stdout.write(announcement.text(port, tunnel=self.tunnel, played=self.played))
        self.stdout.flush()


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
