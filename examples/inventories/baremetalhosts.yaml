apiVersion: v1
kind: Secret
metadata:
  name: rack-1-bmc
  namespace: metal3
type: Opaque
data:
  username: YWRtaW4=
  password: c2FtcGxlLXNlY3JldC0w
---
apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata:
  name: worker-0
  namespace: metal3
spec:
  online: true
  bmc:
    address: redfish+http://127.0.0.1:8000/redfish/v1/Systems/1
    credentialsName: rack-1-bmc
  bootMACAddress: 52:54:00:20:00:01
  raid:
    hardwareRAIDVolumes:
      - name: os
        level: "1"
        sizeGibibytes: 100
  firmware:
    virtualizationEnabled: true
    simultaneousMultithreadingEnabled: false
  rootDeviceHints:
    deviceName: /dev/sda
  image:
    url: http://127.0.0.1:8080/os.qcow2
    checksum: 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08
    checksumType: sha256
    format: qcow2
  userData:
    name: worker
---
apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata:
  name: database-0
  namespace: metal3
  labels:
    rack: "1"
spec:
  online: true
  externallyProvisioned: true
  bmc:
    address: redfish+http://127.0.0.1:8001/redfish/v1/Systems/1
    credentialsName: rack-1-bmc
  bootMACAddress: 52:54:00:20:00:02
