"""Runs an unmodified ironic-inspector for the lab: inspector.py FOLDER.

FOLDER holds inspector.conf.
"""

import os
import sys

from launcher import exit_with_parent, stay_on_loopback


def main(folder):
    exit_with_parent(folder)
    # This package picks the threading model, and must come first.
    import ironic_inspector.cmd  # noqa: F401

    stay_on_loopback()
    import sqlalchemy
    from ironic_inspector import db
    from ironic_inspector.cmd import all as service

    db.Base.metadata.create_all(sqlalchemy.create_engine("sqlite:///" + os.path.join(folder, "inspector.sqlite")))
    service.main(["--config-file", os.path.join(folder, "inspector.conf")])


if __name__ == "__main__":
    main(*sys.argv[1:])
