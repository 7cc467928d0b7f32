"""Sets the clock to Ironic's. Ironic would refuse the agent's certificate if that were made over an hour ahead."""

import http.client
import re
import ssl
import time
from email.utils import parsedate_to_datetime
from pathlib import Path
from urllib.parse import urlsplit


def ask(url):
    # No certificate can be checked before the time is known, and this request carries no secret.
    if url.scheme == "https":
        connection = http.client.HTTPSConnection(url.netloc, timeout=10, context=ssl._create_unverified_context())
    else:
        connection = http.client.HTTPConnection(url.netloc, timeout=10)
    connection.request("GET", "/")
    return parsedate_to_datetime(connection.getresponse().headers["Date"]).timestamp()


def follow(url):
    # The agent can do nothing without Ironic either, so there is no reason to give up.
    while True:
        try:
            return time.clock_settime(time.CLOCK_REALTIME, ask(url))
        except (OSError, http.client.HTTPException) as error:
            print(f"Waiting for Ironic at {url.netloc}: {error}", flush=True)
            time.sleep(3)


if __name__ == "__main__":
    named = re.search(r"ipa-(?:api|inspection-callback)-url=([^\s,]+)", Path("/proc/cmdline").read_text())
    if named:
        follow(urlsplit(named[1]))
