cluster: demo
ironic_url: http://127.0.0.1:6385
image:
  url: http://127.0.0.1:8080/os.qcow2
  checksum: http://127.0.0.1:8080/os.qcow2.sha256
hosts:
  - name: master-0
    mac: 52:54:00:00:00:01
    bmc:
      address: redfish+http://127.0.0.1:8000/redfish/v1/Systems/0
      username: admin
      password: change-me
  - name: master-1
    mac: 52:54:00:00:00:02
    bmc:
      address: redfish+http://127.0.0.1:8000/redfish/v1/Systems/1
      username: admin
      password: change-me
  - name: master-2
    mac: 52:54:00:00:00:03
    bmc:
      address: redfish+http://127.0.0.1:8000/redfish/v1/Systems/2
      username: admin
      password: change-me
