"""Writes the other tests' small files as starting points for the fuzz targets: fuzz_seeds.py FOLDER."""

import sys
from pathlib import Path

import test_colours
import test_opening
import test_saving
from PIL import Image
from samples import encode, gray_icc, rgb_icc, table_icc


def write(folder, seeds):
    folder.mkdir(parents=True, exist_ok=True)
    for number, data in enumerate(seeds):
        (folder / f"seed-{number}").write_bytes(data)


def main(root):
    pictures = [test_saving.photograph(), encode("TGA"), encode("TGA", compression="tga_rle")]
    pictures += [odd for odd, _ in test_opening.ODD.values()] + [data for data, _ in test_colours.STATED.values()]
    write(root / "image_readers", pictures)
    for name, (make, _) in test_saving.NOT_REPLACED.items():
        make(root / "image_readers" / name)

    exif = Image.open(root / "image_readers/seed-0").info["exif"]
    blocks = [(0, exif), (0, (root / "image_readers/map.tif").read_bytes()), (1, test_saving.XMP)]
    blocks += [(2, b"8BIM\x04\x04\0\0\0\0\0\x0e" + test_saving.IPTC), (3, b"\nexif\n9\n" + exif.hex().encode())]
    blocks += [(4, b"MPF\0" + exif[6:]), (6, bytes([0, 0, 200, 0] * 9)), (7, bytes([9, 16, 0, 1]))]
    blocks += [(5, profile) for profile in (rgb_icc(), gray_icc(2), table_icc(b"RGB ", [(50, 0, 0)] * 8))]
    write(root / "metadata", [bytes([kind, 4 * output]) + data for kind, data in blocks for output in range(6)])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
