"""Built kernels on disk."""

import os
import subprocess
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


@pytest.fixture
def homeless(clview, tmp_path):
    """Filters a picture with only the given variables saying where caches go."""
    (tmp_path / "in.ppm").write_text("P3 1 1 255 9 9 9\n")
    for name in ("temporary", "disk"):
        (tmp_path / name).mkdir()

    def run(full_disk=False, **variables):
        env = {name: value for name, value in os.environ.items() if name not in ("XDG_CACHE_HOME", "POCL_CACHE_DIR")}
        env |= {"TMPDIR": str(tmp_path / "temporary")} | variables
        command = [clview.path, "apply", "in.ppm", "-o", "out.ppm", "-f", "gray", "--method", "direct"]
        if full_disk:
            fill = "mount -t tmpfs -o size=64k none disk && head -c 64k /dev/zero > disk/filler"
            in_namespace = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
            if subprocess.run([*in_namespace, fill], cwd=tmp_path).returncode != 0:
                pytest.skip("this machine lets no user mount a small disk")
            command = [*in_namespace, f'{fill} && exec "$@"', "sh", *command]
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=300)

    return run


@pytest.mark.parametrize("variable", ["HOME", "XDG_CACHE_HOME"])
def test_a_cache_that_cannot_be_written_moves_to_a_private_folder(homeless, tmp_path, variable):
    done = homeless(**{variable: "/dev/null"})
    assert (done.returncode, done.stderr.count("clview:")) == (0, 0)
    assert (tmp_path / "out.ppm").read_bytes().endswith(b"\x09")
    (private,) = (tmp_path / "temporary").glob("clview-*")
    assert private.stat().st_mode & 0o777 == 0o700
    assert list((private / "clview").iterdir())


def test_a_temporary_folder_that_others_can_write_is_not_trusted(homeless, tmp_path):
    (planted := tmp_path / "temporary" / f"clview-{os.geteuid()}").mkdir()
    planted.chmod(0o777)
    done = homeless(HOME="/dev/null")
    assert (done.returncode, list(planted.iterdir())) == (1, [])
    assert "cache folder /dev/null/.cache/pocl/kcache cannot be written" in done.stderr


def test_a_full_disk_is_named(homeless, tmp_path):
    disk = str(tmp_path / "disk")
    done = homeless(full_disk=True, XDG_CACHE_HOME=disk)
    assert (done.returncode, "is full" in done.stderr) == (0, True)
    done = homeless(full_disk=True, XDG_CACHE_HOME=disk, TMPDIR=disk)
    assert (done.returncode, "is on a full disk" in done.stderr) == (1, True)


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
