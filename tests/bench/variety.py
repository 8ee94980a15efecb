#!/usr/bin/env python3
"""Times clview alone on the other depths, filters and borders, and prints a Markdown table of median device ms."""

import argparse
import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

PICTURES: dict[str, list[str]] = {
    "8-bit": [],
    "grey": ["--noise", "gray"],
    "translucent": ["--noise", "translucent"],
    "16-bit": ["--noise", "16"],
    "float": ["--noise", "float"],
    "--linear": ["--linear"],
}
ON_EVERY_PICTURE = "gray rotate:30 rotate:30,interp=cubic convolve:emboss gaussian:3.66 gaussian:33 box:100 disc:15"
ON_8_BITS = (
    "diamond:5 disc:100 motion:41,angle=30 unsharp:2 unsharp:20 rotate:30,border=wrap gaussian:3.66,border=mirror "
    "gaussian:3.66,border=black gaussian:3.66,border=transparent gaussian:3.66,border=crop gaussian:33,border=wrap"
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clview", help="the built program")
    parser.add_argument("--size", default="1920x1080")
    parser.add_argument("--device", default="")
    options = parser.parse_args()

    def milliseconds(cell: tuple[str, str]) -> float:
        command = [options.clview, "bench", "--size", options.size, "--device", options.device, "--runs", "15"]
        output = subprocess.check_output([*command, "--json", "-f", cell[0], *PICTURES[cell[1]]])
        return float(json.loads(output)["device_ms"]["median"])

    rows = {name: list(PICTURES) for name in ON_EVERY_PICTURE.split()} | {name: ["8-bit"] for name in ON_8_BITS.split()}
    # Compile side by side first; then time one at a time.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(milliseconds, [(name, kind) for name in rows for kind in rows[name]]))
    print("| Filter |", *(f"{kind} |" for kind in PICTURES))
    print("|---|" + "--:|" * len(PICTURES))
    for name, kinds in rows.items():
        cells = (f"{milliseconds((name, kind)):.3g} |" if kind in kinds else "|" for kind in PICTURES)
        print(f"| `{name}` |", *cells, flush=True)


if __name__ == "__main__":
    main()
