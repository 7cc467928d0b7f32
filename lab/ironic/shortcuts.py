"""Cuts waits and overheads, for an Ironic that has only virtual machines."""

import functools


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


def after_configuration(work):
    """Drivers read their settings as they are imported, so they must not be imported before ironic.conf is read."""
    from ironic.common import service

    prepare = service.prepare_service

    def prepare_and_work(*args, **options):
        prepare(*args, **options)
        work()

    service.prepare_service = prepare_and_work
