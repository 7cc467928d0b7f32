"""Runs an unmodified Ironic for the lab: launcher.py schema|serve FOLDER.

FOLDER holds ironic.conf. Only waits and overheads are cut here; Ironic's logic is its own.
"""

import _thread
import functools
import gc
import importlib
import importlib.util
import os
import shutil
import signal
import sys


def exit_with_parent(folder):
    """The parent holds our stdin open, so its end is seen however the parent died."""
    read = os.read

    def watch():
        while read(0, 1):
            pass
        shutil.rmtree(folder, ignore_errors=True)
        if os.getpgrp() == os.getpid():
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(1)

    _thread.start_new_thread(watch, ())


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


def shorten_waits():
    from ironic.conf import CONF
    from oslo_config import types
    from oslo_service import loopingcall

    # Ironic sleeps a second before it first looks at the outcome of any power change.
    start = loopingcall.BackOffLoopingCall.start

    def start_at_once(self, **options):
        return start(self, **{**options, "initial_delay": None, "starting_interval": 0.05})

    loopingcall.BackOffLoopingCall.start = start_at_once

    # These take only whole seconds.
    for group, name in [("conductor", "node_locked_retry_interval"), ("redfish", "connection_retry_interval")]:
        CONF._get_opt_info(name, group)["opt"].type = types.Float()


def cut_redfish_overhead():
    """Newer releases sleep 15 s after each reboot, and stretch the BMC's password anew for each call to it."""
    import hashlib
    import time
    from types import SimpleNamespace

    from ironic.drivers.modules.redfish import power

    power.time = SimpleNamespace(sleep=lambda seconds: time.sleep(min(seconds, 0.05)))
    hashlib.pbkdf2_hmac = functools.cache(hashlib.pbkdf2_hmac)


def cut_database_overhead():
    """Reopening SQLite, pinging it and recompiling statements take a third of Ironic's time."""
    import sqlalchemy
    from oslo_db.sqlalchemy import engines, types
    from sqlalchemy.dialects.sqlite import pysqlite

    if sqlalchemy.__version__.startswith("1."):
        pysqlite.dialect.get_pool_class = classmethod(lambda cls, url: sqlalchemy.pool.QueuePool)
        engines._connect_ping_listener = lambda connection, branch: None
        types.JsonEncodedDict.cache_ok = types.JsonEncodedList.cache_ok = True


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


def accept_inventories(folder):
    """Stores what inventory.ts sends. A write from another process would make Ironic's transactions fail."""
    import socketserver
    import sqlite3
    import threading
    from contextlib import closing

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            node, inventory = self.rfile.read().decode().split("\n")
            with closing(sqlite3.connect(os.path.join(folder, "ironic.sqlite"))) as database, database:
                (node_id,) = database.execute("SELECT id FROM nodes WHERE ? IN (uuid, name)", [node]).fetchone()
                database.execute("DELETE FROM node_inventory WHERE node_id = ?", [node_id])
                database.execute(
                    "INSERT INTO node_inventory (version, node_id, inventory_data, plugin_data)"
                    " VALUES ('1.0', ?, ?, '{}')",
                    [node_id, inventory],
                )
            self.wfile.write(b"stored")

    server = socketserver.TCPServer(("127.0.0.1", 0), Handler)
    with open(os.path.join(folder, "inventory.port"), "w") as file:
        file.write(str(server.server_address[1]))
    threading.Thread(target=server.serve_forever, daemon=True).start()


def after_configuration(work):
    """Drivers read their settings as they are imported, so they must not be imported before ironic.conf is read."""
    from ironic.common import service

    prepare = service.prepare_service

    def prepare_and_work(*args, **options):
        prepare(*args, **options)
        work()

    service.prepare_service = prepare_and_work


def main(mode, folder):
    if mode == "serve":
        exit_with_parent(folder)

    # Imports make only objects that stay, so collecting during them is wasted time.
    gc.disable()
    # This package picks the threading model, and must come first.
    commands = "ironic.command" if importlib.util.find_spec("ironic.command") else "ironic.cmd"
    importlib.import_module(commands)
    stay_on_loopback()
    shorten_waits()
    sys.argv = ["ironic", "--config-file", os.path.join(folder, "ironic.conf")]

    if mode == "schema":
        import sqlite3

        sys.argv.append("create_schema")
        importlib.import_module(commands + ".dbsync").main()
        database = sqlite3.connect(os.path.join(folder, "ironic.sqlite"))
        database.execute("PRAGMA journal_mode = WAL")
        with sqlite3.connect(os.path.join(folder, "empty.sqlite")) as copy:
            database.backup(copy)
        copy.close()
    else:
        skip_standard_registries()
        cut_database_overhead()
        queue_database_writers()
        adapt_threaded_server()
        accept_inventories(folder)
        server = importlib.import_module(commands + ".singleprocess")
        after_configuration(cut_redfish_overhead)
        gc.freeze()
        gc.set_threshold(50_000)
        gc.enable()
        server.main()


if __name__ == "__main__":
    main(*sys.argv[1:])
