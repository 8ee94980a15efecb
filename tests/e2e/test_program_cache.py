"""Built kernels on disk."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

KERNEL = """#include "level.h"
kernel void fill(write_only image2d_t out) { write_imagef(out, (int2)0, (float4)(LEVEL / 255.0f, 0, 0, 1)); }
"""


@pytest.fixture
def red(clview, tmp_path):
    """Runs a kernel that writes the level in level.h, with a cache of its own, and returns what it wrote."""
    (tmp_path / "in.ppm").write_text("P3 1 1 255 0 0 0\n")
    (tmp_path / "fill.cl").write_text(KERNEL)
    (tmp_path / "level.h").write_text("#define LEVEL 70\n")
    # The driver's own cache is shared with the other tests, so that only clview's starts empty.
    env = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "POCL_CACHE_DIR": str(clview.build / "test-cache" / "pocl")}

    def run(output="out.ppm"):
        clview("apply", "in.ppm", "-o", output, "-f", "custom:fill.cl", "--method", "direct", env=env)
        return (tmp_path / output).read_bytes()[-3]

    return run


def only_entry(folder):
    (entry,) = (folder / "cache" / "clview").iterdir()
    return entry


def test_an_entry_is_used_again_until_an_included_file_changes(red, tmp_path):
    assert red() == 70
    written = only_entry(tmp_path).stat()
    assert red() == 70
    assert only_entry(tmp_path).stat().st_mtime_ns == written.st_mtime_ns
    (tmp_path / "level.h").write_text("#define LEVEL 90\n")
    assert red() == 90


def test_a_damaged_entry_is_rebuilt(red, tmp_path):
    red()
    entry = only_entry(tmp_path)
    whole = entry.read_bytes()
    for damaged in (b"", whole[: len(whole) // 2], whole[:-2000] + bytes(b ^ 1 for b in whole[-2000:])):
        entry.write_bytes(damaged)
        assert red() == 70
        assert entry.read_bytes() != damaged


def test_processes_share_a_cold_cache(red, tmp_path):
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(red, ["a.ppm", "b.ppm", "c.ppm"])) == [70] * 3
    assert only_entry(tmp_path).stat().st_size > 0


def test_a_cache_that_cannot_be_written_is_no_error(red, tmp_path):
    (tmp_path / "cache").write_text("a file, not a folder")
    assert red() == 70


def test_a_full_cache_drops_what_was_used_least_not_what_was_written_first(red, tmp_path):
    red()
    oldest = only_entry(tmp_path)
    os.utime(oldest, (1000, 1000))
    for number in range(1000):
        (filler := oldest.with_name(f"unused-{number}")).touch()
        os.utime(filler, (2000, 2000))
    red()
    (tmp_path / "level.h").write_text("#define LEVEL 90\n")
    red()
    assert len(list(oldest.parent.iterdir())) < 1000
    assert oldest.exists()
