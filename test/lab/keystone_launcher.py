"""Runs an unmodified Keystone for the lab: keystone_launcher.py FOLDER SCHEMA_CACHE.

FOLDER holds keystone.conf. Once the API answers, its URL is printed.
"""

import gc
import os
import shutil
import socketserver
import sys
from wsgiref import simple_server

from launcher import exit_with_parent, stay_on_loopback


def create_schema(folder, cache):
    """Migrating takes seconds, so an empty database is kept for each release."""
    import importlib.metadata

    database = os.path.join(folder, "keystone.sqlite")
    cached = os.path.join(cache, f"keystone-{importlib.metadata.version('keystone')}.sqlite")
    if os.path.exists(cached):
        shutil.copyfile(cached, database)
        return
    from keystone.common.sql import upgrades

    upgrades.offline_sync_database_to_version()
    shutil.copyfile(database, f"{cached}.{os.getpid()}")
    os.rename(f"{cached}.{os.getpid()}", cached)


def bootstrap(url):
    from keystone.cmd.bootstrap import Bootstrapper

    setup = Bootstrapper()
    setup.admin_username = setup.project_name = setup.admin_role_name = "admin"
    setup.admin_password = os.environ["KEYSTONE_ADMIN_PASSWORD"]
    setup.region_id, setup.service_name = "RegionOne", "keystone"
    setup.public_url = setup.internal_url = setup.admin_url = url
    setup.bootstrap()


def with_short_tokens(application, folder):
    """The file next-life, which keystone.ts writes, sets the seconds that one token lasts."""
    from keystone.conf import CONF

    order = os.path.join(folder, "next-life")

    def serve(environ, start_response):
        if environ["REQUEST_METHOD"] != "POST" or not os.path.exists(order):
            return application(environ, start_response)
        with open(order) as file:
            CONF.set_override("expiration", int(file.read()), group="token")
        os.remove(order)
        try:
            return application(environ, start_response)
        finally:
            CONF.clear_override("expiration", group="token")

    return serve


def main(folder, cache):
    exit_with_parent(folder)
    gc.disable()
    stay_on_loopback()
    sys.argv = ["keystone"]

    import keystone.server
    from keystone.server.flask import application, core

    keystone.server.configure(config_files=[os.path.join(folder, "keystone.conf")])
    create_schema(folder, cache)

    # One request at a time, which suits SQLite.
    socketserver.TCPServer.request_queue_size = 64
    server = simple_server.make_server("127.0.0.1", 0, None)
    url = f"http://127.0.0.1:{server.server_port}"
    bootstrap(f"{url}/v3")
    server.set_app(with_short_tokens(core.setup_app_middleware(application.application_factory("public")), folder))
    gc.freeze()
    gc.enable()
    print(url, flush=True)
    server.serve_forever()


if __name__ == "__main__":
    main(*sys.argv[1:])
