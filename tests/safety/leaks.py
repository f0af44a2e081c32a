"""Every place where a secret could stay behind."""

import base64
import json
import sqlite3
import zlib
from contextlib import closing


def everything_kept(webmorph, site):
    """The store's files and the export, with the pages of both decompressed."""
    parts = [path.read_bytes() for path in webmorph.store.iterdir()]
    [log] = webmorph.store.glob("*.sqlite")
    with closing(sqlite3.connect(log)) as database:
        stored = [data for (data,) in database.execute("SELECT data FROM blobs")]
    export = webmorph.succeeds("export", site, "--format", "log")
    exported = [base64.b64decode(line["zlib"]) for line in map(json.loads, export.splitlines()) if "zlib" in line]
    assert stored
    assert exported
    return export + b"\n".join([*parts, *map(zlib.decompress, stored + exported)]).decode(errors="replace")
