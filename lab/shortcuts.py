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

        class Pool(sqlalchemy.pool.QueuePool):
            """Closes no connection, and hands out the one that was used last, whose caches are warm."""

            def __init__(self, creator, **options):
                super().__init__(creator, **{**options, "pool_size": 0, "use_lifo": True})

        pysqlite.dialect.get_pool_class = classmethod(lambda cls, url: Pool)
        engines._connect_ping_listener = lambda connection, branch: None
        types.JsonEncodedDict.cache_ok = types.JsonEncodedList.cache_ok = True


def cut_node_loading():
    """One change to a node loads it seven times, with three new queries each. One query, built once, gives the same."""
    from ironic.common import exception
    from ironic.db.sqlalchemy import api
    from ironic.db.sqlalchemy.models import Node
    from sqlalchemy import orm, select

    if not hasattr(api, "_get_node_select"):
        return
    # No part of the API shows a node's tags.
    listing = select(Node).options(orm.selectinload(Node.traits), orm.lazyload(Node.tags))
    joined = select(Node).options(orm.joinedload(Node.traits), orm.lazyload(Node.tags)).execution_options(joined=True)
    columns_only = orm.lazyload("*")
    identify, execute = api.add_identity_filter, orm.Session.execute

    @functools.lru_cache(4096)
    def one_node(column, value):
        return joined.filter_by(**{column: value}) if column else identify(joined, value)

    def getter(column):
        def get(self, value):
            with api._session_for_read() as session:
                node = session.execute(one_node(column, value)).scalar_one_or_none()
            if node is None:
                raise exception.NodeNotFound(node=value)
            return node

        return get

    def identify_cheaply(query, value):
        if query is listing:
            return one_node(None, value)
        # Locking, unlocking and updating begin with such a query, and look at the node's own columns alone.
        is_node = isinstance(query, orm.Query) and query._raw_columns[0] is Node.__mapper__.__clause_element__()
        return identify(query.options(columns_only) if is_node else query, value)

    def execute_and_merge(session, statement, *args, **options):
        result = execute(session, statement, *args, **options)
        # The join gives a row for each trait.
        return result.unique() if getattr(statement, "_execution_options", {}).get("joined") else result

    for column in ["id", "uuid", "name"]:
        setattr(api.Connection, f"get_node_by_{column}", getter(column))
    api._get_node_select = lambda: listing
    api.add_identity_filter = identify_cheaply
    orm.Session.execute = execute_and_merge


def cut_request_overhead():
    """Each request has its controller's signature read, and Ironic's own schemas checked, as if they could change."""
    import jsonschema
    from pecan import util

    signature = functools.cache(util._getargspec)
    # Some controllers are made anew for each request, so their bound methods are no keys.
    util._getargspec = lambda method: signature(getattr(method, "__func__", method))
    for name in dir(jsonschema):
        if name.startswith("Draft") and name.endswith("Validator"):
            getattr(jsonschema, name).check_schema = lambda schema: None


def accept_loopback_bmcs():
    """Ironic tells the agent of a node without ports by its BMC's address, and passes over one on loopback."""
    from ironic.drivers.modules import inspect_utils

    if hasattr(inspect_utils, "_get_bmc_addresses"):
        inspect_utils._get_bmc_addresses = lambda node: {"127.0.0.1"}


def after_configuration(*works):
    """Drivers read their settings as they are imported, so they must not be imported before ironic.conf is read."""
    from ironic.common import service

    prepare = service.prepare_service

    def prepare_and_work(*args, **options):
        prepare(*args, **options)
        for work in works:
            work()

    service.prepare_service = prepare_and_work
