apiVersion: v1
platform:
  baremetal:
    hosts:
      - name: master-0
        role: master
        bootMACAddress: 52:54:00:00:00:01
        bmc:
          address: redfish+http://127.0.0.1:8000/redfish/v1/Systems/0
          username: admin
          password: change-me
        rootDeviceHints:
          minSizeGigabytes: 100
      - name: master-1
        role: master
        bootMACAddress: 52:54:00:00:00:02
        bmc:
          address: redfish+http://127.0.0.1:8000/redfish/v1/Systems/1
          username: admin
          password: change-me
        rootDeviceHints:
          minSizeGigabytes: 100
      - name: master-2
        role: master
        bootMACAddress: 52:54:00:00:00:03
        bmc:
          address: redfish+http://127.0.0.1:8000/redfish/v1/Systems/2
          username: admin
          password: change-me
        rootDeviceHints:
          minSizeGigabytes: 100
