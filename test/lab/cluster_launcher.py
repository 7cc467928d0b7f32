"""Runs one service of an unmodified Ironic: cluster_launcher.py dbsync|api|conductor CONFIGURATION."""

import importlib
import importlib.util
import os
import sys

sys.dont_write_bytecode = True
import launcher

service, configuration = sys.argv[1:]
if service != "dbsync":
    launcher.exit_with_parent(os.path.dirname(configuration))
commands = "ironic.command" if importlib.util.find_spec("ironic.command") else "ironic.cmd"
importlib.import_module(commands)
launcher.stay_on_loopback()
launcher.shorten_waits()
sys.argv = ["ironic", "--config-file", configuration] + (["create_schema"] if service == "dbsync" else [])
importlib.import_module(f"{commands}.{service}").main()
