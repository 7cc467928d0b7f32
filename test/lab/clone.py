"""Replaces the only node of a stopped lab by copies: clone.py DATABASE, with what clone.ts sends on stdin."""

import json
import sqlite3
import sys

request = json.load(sys.stdin)
database = sqlite3.connect(sys.argv[1])
database.row_factory = sqlite3.Row
with database:
    for table in ["nodes", "ports", "allocations", "bios_settings"]:
        originals = [dict(row) for row in database.execute(f"SELECT * FROM {table}")]
        if not originals:
            continue
        if table == "bios_settings":
            originals += [{**originals[0], "name": f"Setting{n}"} for n in range(request["moreBiosSettings"])]
        database.execute(f"DELETE FROM {table}")
        insert = f"INSERT INTO {table} VALUES ({', '.join('?' for _ in originals[0])})"
        for number, replacements in enumerate(request["copies"], start=1):
            text = json.dumps(originals)
            for old, new in replacements.items():
                text = text.replace(old, new)
            for row in json.loads(text):
                row.update({key: number for key in ["id", "node_id", "allocation_id"] if row.get(key)})
                database.execute(insert, list(row.values()))
database.close()
