apiVersion: v1
baseDomain: example.test
metadata:
  name: demo
controlPlane:
  name: master
  replicas: 2
platform:
  baremetal:
    provisioningNetwork: Disabled
    hosts:
      - name: master-0
        role: master
        bmc:
          address: redfish+http://127.0.0.1:8000/redfish/v1/Systems/1
          username: admin
          password: sample-secret-0
          disableCertificateVerification: true
        bootMACAddress: 52:54:00:10:00:01
        rootDeviceHints:
          deviceName: /dev/sda
      - name: master-1
        role: master
        bmc:
          address: redfish+http://127.0.0.1:8001/redfish/v1/Systems/1
          username: admin
          password: sample-secret-1
        bootMACAddress: 52:54:00:10:00:02
        bootMode: legacy
        hardwareProfile: default
        rootDeviceHints:
          minSizeGigabytes: 100
          rotational: false
pullSecret: '{"auths":{"localhost":{"auth":"sample-secret-2"}}}'
