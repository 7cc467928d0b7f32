"""Runs an installed Ironic: run_ironic.py TASK CONFIGURATION...

TASK is serve, serve-quickly, create (the database), or a command of ironic-dbsync.
"""

import _thread
import gc
import importlib
import importlib.util
import os
import signal
import sqlite3
import sys
from contextlib import closing

import adaptations


def command(name=""):
    """Imports the package of Ironic's commands, which newer releases have renamed, or a module of it."""
    package = "ironic.command" if importlib.util.find_spec("ironic.command") else "ironic.cmd"
    return importlib.import_module(f"{package}.{name}" if name else package)


def exit_with_parent(last_work=lambda: None):
    """The parent holds our stdin open, so its end is seen however the parent died."""
    read = os.read

    def watch():
        while read(0, 1):
            pass
        last_work()
        if os.getpgrp() == os.getpid():
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(1)

    _thread.start_new_thread(watch, ())


def load(configurations):
    # Imports make only objects that stay, so collecting during them is wasted time.
    gc.disable()
    # This package picks the threading model, and must come first.
    command()
    adaptations.stay_on_loopback()
    sys.argv = ["ironic", *[f"--config-file={file}" for file in configurations]]


def dbsync(task):
    sys.argv.append(task)
    command("dbsync").main()


def create_database():
    from ironic.conf import CONF

    dbsync("create_schema")
    with closing(sqlite3.connect(CONF.database.connection.removeprefix("sqlite:///"))) as database:
        # Readers then need not wait for a writer.
        database.execute("PRAGMA journal_mode = WAL")


def serve(quickly, extend=lambda: None):
    adaptations.skip_standard_registries()
    adaptations.queue_database_writers()
    adaptations.log_out_in_background()
    adaptations.retry_locked_writes()
    adaptations.adapt_threaded_server()
    if quickly:
        import shortcuts

        shortcuts.shorten_waits()
        shortcuts.cut_database_overhead()
    server = command("singleprocess")
    adaptations.tidy_caches_beside_downloads()
    adaptations.resume_only_the_polled_step()
    extend()
    if quickly:
        shortcuts.cut_request_overhead()
        shortcuts.after_configuration(
            shortcuts.cut_redfish_overhead, shortcuts.cut_node_loading, shortcuts.accept_loopback_bmcs
        )
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    server.main()


def extend_for_up():
    import extensions

    extensions.manage_ipmi_without_booting()
    extensions.offer_media_over_https()
    extensions.set_bios_in_first_boot()
    extensions.refuse_secure_boot()


def main(task, *configurations):
    # Ironic's files hold the passwords of BMCs and the tokens of agents.
    os.umask(0o077)
    if task.startswith("serve"):
        exit_with_parent()
    load(configurations)
    if task.startswith("serve"):
        serve(quickly=task == "serve-quickly", extend=extend_for_up)
    elif task == "create":
        create_database()
    else:
        adaptations.skip_widening_of_columns()
        dbsync(task)


if __name__ == "__main__":
    main(*sys.argv[1:])
