"""Runs one service of Ironic: cluster_launcher.py dbsync|api|conductor CONFIGURATION [mend-backport]."""

import os
import sys

sys.dont_write_bytecode = True
import launcher

service, configuration, *flags = sys.argv[1:]
if service != "dbsync":
    launcher.exit_with_parent(os.path.dirname(configuration))
launcher.run_ironic.command()
launcher.stay_on_loopback()
launcher.shorten_waits()
if "mend-backport" in flags:
    launcher.after_configuration(launcher.mend_backport)
sys.argv = ["ironic", "--config-file", configuration] + (["create_schema"] if service == "dbsync" else [])
launcher.run_ironic.command(service).main()
