"""Runs Ironic's own choice of drives on hardware that is given as JSON, and prints what it would ask each BMC for."""

import json
import os
import sys
from types import SimpleNamespace
from unittest import mock

sys.dont_write_bytecode = True
sys.path[:0] = [os.path.join(os.path.dirname(__file__), "../..", folder) for folder in ("server/ironic", "lab")]
from adaptations import stay_on_loopback

sys.dont_write_bytecode = False
stay_on_loopback()
from ironic.drivers.modules.redfish import raid


class Drive:
    def __init__(self, controller, drive):
        self.identity, self.capacity_bytes = drive["id"], drive["size"]
        self.media_type, self.protocol = drive["media"], drive["protocol"]
        self._path = [controller, drive["id"]]


def storage_of(controller, requests):
    levels = [] if controller["declines_raid"] else controller["levels"] or None

    def create(payload, apply_time):
        drives = [link["@odata.id"] for link in payload["Links"]["Drives"]]
        requests.append({"controller": controller["id"], "drives": drives, "bytes": payload.get("CapacityBytes")})

    return SimpleNamespace(
        identity=controller["id"],
        controllers=None,
        storage_controllers=[SimpleNamespace(raid_types=levels)],
        drives=[Drive(controller["id"], drive) for drive in controller["drives"]],
        volumes=SimpleNamespace(operation_apply_time_support=None, create=create),
    )


def requests_for(case):
    requests = []
    members = [storage_of(controller, requests) for controller in case["controllers"]]
    system = SimpleNamespace(storage=SimpleNamespace(get_members=lambda: members))
    node = SimpleNamespace(uuid="node", target_raid_config={"logical_disks": case["logicalDisks"]})
    try:
        with mock.patch.object(raid.redfish_utils, "get_system", lambda node: system):
            raid.RedfishRAID().create_configuration(SimpleNamespace(node=node))
    except Exception as error:
        return repr(error)
    return requests


with mock.patch.object(raid, "update_raid_config"), mock.patch.object(raid, "deploy_utils"):
    json.dump([requests_for(case) for case in json.load(sys.stdin)], sys.stdout)
