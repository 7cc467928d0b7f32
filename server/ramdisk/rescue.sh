#!/bin/sh
# Lets the user "rescue" in over SSH, with root's rights, once the agent has been given the password's hash.
mkdir -p /etc/ipa-rescue-config /etc/dropbear
until [ -e /etc/.rescued ]; do sleep 1; done

echo 'rescue:x:0:0::/root:/bin/bash' >>/etc/passwd
echo "rescue:$(cat /etc/ipa-rescue-config/ipa-rescue-password):::::::" >/etc/shadow
exec dropbear -R -F -E
