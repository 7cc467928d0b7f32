"""An IPMI emulator for one of the lab's machines: ipmi_bmc.py PORT SYSTEM_URL USER PASSWORD"""

import base64
import json
import sys
from urllib.request import ProxyHandler, Request, build_opener

from pyghmi.ipmi.bmc import Bmc

port, system, user, password = sys.argv[1:]
TARGETS = {"network": "Pxe", "hd": "Hdd"}


def call(method, path="", body=None):
    login = base64.b64encode(f"{user}:{password}".encode()).decode()
    headers = {"Authorization": f"Basic {login}", "Content-Type": "application/json"}
    request = Request(system + path, body and json.dumps(body).encode(), headers, method=method)
    return json.loads(build_opener(ProxyHandler({})).open(request).read() or "null")


class Emulator(Bmc):
    def get_power_state(self):
        return call("GET")["PowerState"].lower()

    def reset(self, kind):
        call("POST", "/Actions/ComputerSystem.Reset", {"ResetType": kind})

    def power_on(self):
        self.reset("On")

    def power_off(self):
        self.reset("ForceOff")

    def power_shutdown(self):
        self.reset("GracefulShutdown")

    def get_boot_device(self):
        return "network" if call("GET")["Boot"]["BootSourceOverrideTarget"] == "Pxe" else "hd"

    def set_boot_device(self, device):
        boot = {"BootSourceOverrideTarget": TARGETS[device], "BootSourceOverrideEnabled": "Continuous"}
        call("PATCH", body={"Boot": boot})


Emulator({user: password}, port=int(port), address="::ffff:127.0.0.1").listen()
