"""Runs Ironic for the tests: launcher.py schema|serve|serve-quickly FOLDER [mend-backport].

FOLDER holds ironic.conf, and goes when the parent does.
"""

import os
import shutil
import sys

# The checkout gets no bytecode. Ironic does, or one that was only unpacked would be compiled at every start.
sys.dont_write_bytecode = True
sys.path[:0] = [os.path.join(os.path.dirname(__file__), "../..", folder) for folder in ("server/ironic", "lab")]
import run_ironic
from adaptations import stay_on_loopback
from shortcuts import after_configuration, shorten_waits

sys.dont_write_bytecode = False


def exit_with_parent(folder):
    run_ironic.exit_with_parent(lambda: shutil.rmtree(folder, ignore_errors=True))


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


def mend_backport():
    """Debian 13's Ironic makes a node its own parent at every PATCH. Only the lab mends that, to test the release."""
    from ironic.api.controllers.v1 import utils

    authorize = getattr(utils, "authorize_node_link_patch", None)

    def authorize_if_named(node, patch, field):
        is_left_alone = field == "parent_node" and not utils.get_patch_values(patch, "/parent_node")
        return None if is_left_alone else authorize(node, patch, field)

    if authorize:
        utils.authorize_node_link_patch = authorize_if_named


def main(mode, folder, *flags):
    if mode != "schema":
        exit_with_parent(folder)
    run_ironic.load([os.path.join(folder, "ironic.conf")])

    if mode == "schema":
        import sqlite3

        shorten_waits()
        run_ironic.create_database()
        with sqlite3.connect(os.path.join(folder, "empty.sqlite")) as copy:
            sqlite3.connect(os.path.join(folder, "ironic.sqlite")).backup(copy)
        copy.close()
    else:
        accept_inventories(folder)
        if "mend-backport" in flags:
            after_configuration(mend_backport)
        run_ironic.serve(quickly=mode == "serve-quickly")


if __name__ == "__main__":
    main(*sys.argv[1:])
