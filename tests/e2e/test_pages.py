"""TIFFs of several pages."""

import numpy as np
import pytest
from PIL import Image, ImageSequence


def save_pages(path, **options):
    random = np.random.default_rng(3)
    pages = [random.integers(0, 256, shape, dtype=np.uint8) for shape in ((48, 64, 3), (21, 33), (48, 64, 3))]
    first, *rest = map(Image.fromarray, pages)
    first.save(path, save_all=True, append_images=rest, dpi=(300, 300), **options)
    return pages


@pytest.mark.parametrize("output", ["out.tif", "in.tif"])
def test_apply_filters_every_page_into_a_tiff(clview, tmp_path, output):
    pages = save_pages(tmp_path / "in.tif", compression="tiff_lzw")
    assert clview("apply", "in.tif", "-o", output, "--overwrite", "-f", "flip").stderr == ""
    written = [(np.array(page), page.info["dpi"]) for page in ImageSequence.Iterator(Image.open(tmp_path / output))]
    assert len(written) == 3
    for (pixels, dpi), page in zip(written, pages):
        assert np.array_equal(pixels, page[:, ::-1]) and dpi == (300, 300)


def test_another_format_gets_the_first_page_and_a_notice(clview, tmp_path):
    pages = save_pages(tmp_path / "in.tif")
    assert "only the first of 3 pages" in clview("apply", "in.tif", "-o", "out.png").stderr
    assert np.array_equal(Image.open(tmp_path / "out.png"), pages[0])


def test_a_page_that_fails_leaves_no_file(clview, tmp_path):
    save_pages(tmp_path / "in.tif")
    assert "33x21 image" in clview("apply", "in.tif", "-o", "out.tif", "-f", "crop:40x40", status=1).stderr
    assert not (tmp_path / "out.tif").exists()
