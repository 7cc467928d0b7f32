"""What Ironic needs in order to run as one process on SQLite. Its logic stays its own, less two races."""


def stay_on_loopback():
    """Ironic probes the network for two defaults as it is imported."""
    import socket

    from oslo_utils import netutils

    netutils.get_my_ipv4 = lambda: "127.0.0.1"
    netutils.get_my_ipv6 = lambda: "::1"
    socket.getfqdn = lambda name="": "localhost"


def skip_standard_registries():
    """Debian's sushy lacks these files, which crashes the polling of Redfish tasks."""
    import sushy.main

    sushy.main.Sushy._get_standard_message_registry_collection = lambda self: []


def queue_database_writers():
    """Newer releases use real threads, and SQLite fails a transaction that reads and then finds another writer."""
    import sqlalchemy

    if sqlalchemy.__version__.startswith("1."):
        return

    @sqlalchemy.event.listens_for(sqlalchemy.engine.Engine, "before_cursor_execute", retval=True)
    def lock_first(connection, cursor, statement, parameters, context, many):
        if statement != "BEGIN" or connection.dialect.name != "sqlite":
            return statement, parameters
        cursor.execute("PRAGMA busy_timeout = 30000")
        return "BEGIN IMMEDIATE", parameters


def log_out_in_background():
    """Sushy logs out of a BMC in whichever thread collects the garbage, and tries a silent BMC for half a minute.

    If that thread is in a transaction, SQLite stays locked for everybody.
    """
    import _thread

    from sushy.main import Sushy

    log_out = Sushy.__del__
    # Unlike `threading`, this takes no lock that the interrupted thread might hold.
    Sushy.__del__ = lambda self: _thread.start_new_thread(log_out, (self,))


def retry_locked_writes():
    """Older releases can meet another writer too. Each write that Ironic marks as safe to repeat is then repeated."""
    import sqlalchemy
    from oslo_db import api

    if not sqlalchemy.__version__.startswith("1."):
        return

    def is_locked(error):
        return isinstance(error, sqlalchemy.exc.OperationalError) and "database is locked" in str(error.orig)

    # Ironic has yet to import its database code, which applies this mark.
    api.retry_on_deadlock = api.wrap_db_retry(retry_interval=0.05, max_retry_interval=1, exception_checker=is_locked)


def adapt_threaded_server():
    """Newer releases fork a worker, queue only five connections, and leave client certificates to a proxy."""
    import ssl

    from ironic.common import service, wsgi_service
    from ironic.conf import CONF
    from oslo_service import sslutils

    if not hasattr(wsgi_service, "cheroot_ssl"):
        return
    launcher = service.process_launcher
    service.process_launcher = lambda **options: launcher(no_fork=True)
    start = wsgi_service.BaseWSGIService.start

    def start_adapted(self):
        self.server.request_queue_size = 128
        sslutils.register_opts(CONF)
        if self.server.ssl_adapter and CONF.ssl.ca_file:
            self.server.ssl_adapter.context.load_verify_locations(CONF.ssl.ca_file)
            self.server.ssl_adapter.context.verify_mode = ssl.CERT_REQUIRED
        start(self)

    wsgi_service.BaseWSGIService.start = start_adapted


def tidy_caches_beside_downloads():
    """Tidying an image cache fails a whole boot if another thread's download ends meanwhile. The next boot tidies too."""
    from contextlib import suppress

    from ironic.drivers.modules.image_cache import ImageCache

    clean_up = ImageCache.clean_up

    def clean_up_if_undisturbed(self, *args, **options):
        with suppress(FileNotFoundError):
            clean_up(self, *args, **options)

    ImageCache.clean_up = clean_up_if_undisturbed


def resume_only_the_polled_step():
    """A poll's request to go on waits for the node's lock. If the agent's call gets there first, it would end a later step."""
    import threading

    from ironic.common.exception import InvalidStateRequested
    from ironic.conductor import task_manager, utils

    notify, acquire = utils.notify_conductor_resume_operation, task_manager.acquire
    # In one process, the request is served by the thread that makes it.
    polled = threading.local()

    def steps_of(node):
        return [getattr(node, f"{operation}_step", None) for operation in ("clean", "deploy", "service")]

    def notify_of_step(task, operation):
        # Only a poll has a shared lock.
        polled.steps = steps_of(task.node) if task.shared else None
        try:
            notify(task, operation)
        finally:
            polled.steps = None

    def acquire_at_step(*args, **options):
        task = acquire(*args, **options)
        if getattr(polled, "steps", None) not in (None, steps_of(task.node)):
            task.release_resources()
            raise InvalidStateRequested("The step that was polled has ended meanwhile.")
        return task

    utils.notify_conductor_resume_operation, task_manager.acquire = notify_of_step, acquire_at_step


def skip_widening_of_columns():
    """Ironic's migrations widen columns in a way that SQLite cannot parse. It has no limits on widths anyway."""
    from alembic.ddl.sqlite import SQLiteImpl

    alter = SQLiteImpl.alter_column

    def alter_all_but_type(self, table, column, **changes):
        alter(self, table, column, **{**changes, "type_": None})

    SQLiteImpl.alter_column = alter_all_but_type
