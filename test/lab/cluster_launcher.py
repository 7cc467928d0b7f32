"""Runs one service of an unmodified Ironic: cluster_launcher.py dbsync|api|conductor CONFIGURATION."""

import os
import sys

sys.dont_write_bytecode = True
import launcher

service, configuration = sys.argv[1:]
if service != "dbsync":
    launcher.exit_with_parent(os.path.dirname(configuration))
launcher.run_ironic.command()
launcher.stay_on_loopback()
launcher.shorten_waits()
sys.argv = ["ironic", "--config-file", configuration] + (["create_schema"] if service == "dbsync" else [])
launcher.run_ironic.command(service).main()
