import { requireLinux } from "../../server/host";

test.each(["darwin", "win32"])("on %s, up says where to run it", (platform) => {
  expect(() => requireLinux(platform)).toThrow(/needs Linux.*Debian virtual machine.*copy the files env/);
});
