"""slow_switch.py HOSTS SECONDS: an Ethernet switch that holds each frame for that long.

It stands in for netem, which not every kernel has. Port N is the device portN, and the host there
must have a hardware address that ends in N. It prints a line once the ports exist.
"""

import fcntl
import os
import select
import struct
import sys
import time
from collections import deque
from contextlib import suppress

TUNSETIFF, IFF_TAP, IFF_NO_PI = 0x400454CA, 0x0002, 0x1000


def open_port(number):
    port = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(port, TUNSETIFF, struct.pack("16sH22x", b"port%d" % number, IFF_TAP | IFF_NO_PI))
    return port


def main():
    ports = [open_port(number) for number in range(1, int(sys.argv[1]) + 1)]
    delay = float(sys.argv[2])
    print("ready", flush=True)
    held = deque()
    while True:
        wait = max(0, held[0][0] - time.monotonic()) if held else None
        for source in select.select(ports, [], [], wait)[0]:
            held.append((time.monotonic() + delay, source, os.read(source, 65536)))
        while held and held[0][0] <= time.monotonic():
            _, source, frame = held.popleft()
            is_for_all = frame[0] & 1
            for port in ports if is_for_all else [ports[frame[5] - 1]]:
                # A port that is not up yet takes nothing.
                with suppress(OSError):
                    if port != source:
                        os.write(port, frame)


main()
