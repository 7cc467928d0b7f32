"""Packs what lasts of a folder of up, which may be running: backup.py FOLDER FILE"""

import os
import sqlite3
import sys
import tarfile
import tempfile
from contextlib import closing
from pathlib import Path

LASTING = ["ironic.conf", "data/up.json", "data/ca.crt", "data/ca.key", "data/agent-certificates", "data/machines"]
DATABASE = "data/ironic.sqlite"


def pack(folder, file):
    # The archive holds the BMCs' passwords, and takes its name only when it is whole.
    os.umask(0o077)
    with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
        copy, partial = Path(scratch, "database"), Path(scratch, "archive")
        with closing(sqlite3.connect(folder / DATABASE)) as live, closing(sqlite3.connect(copy)) as still:
            live.backup(still)
        with tarfile.open(partial, "w:gz") as archive:
            archive.add(copy, DATABASE)
            for name in LASTING:
                if (folder / name).exists():
                    archive.add(folder / name, name)
        partial.replace(file)


pack(Path(sys.argv[1]), Path(sys.argv[2]))
