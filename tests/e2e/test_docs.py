"""The manual says what the program does."""

import re
import subprocess

import pytest

from conftest import ROOT
from manual import PAGES, run_shown, shown_commands

# Other tests run those, and check their results.
COMMANDS = [shown for shown in shown_commands() if shown.heading != "Five classic jobs" and shown.page != "recipes.md"]
COMMANDS = list({shown.command: shown for shown in COMMANDS}.values())  # some stand on two pages


@pytest.mark.parametrize("shown", COMMANDS, ids=lambda shown: f"{shown.page}:{shown.command[:60]}")
def test_a_command_in_the_manual_works(shown, tmp_path, display):
    run_shown(shown, tmp_path, display)
    for output in re.findall(r"(?:-o|--stats|--screenshot|>) +(\w\S*)", shown.command):
        path = tmp_path / output
        assert any(path.iterdir()) if path.is_dir() else path.stat().st_size > 0


def test_the_video_recipe_keeps_its_colours_in_a_player(tmp_path, display):
    (shown,) = [shown for shown in COMMANDS if "out.mp4" in shown.command]
    as_hd = "scale=out_color_matrix=bt709,format=yuv420p"
    source = ["-f", "lavfi", "-i", "color=0x14A928:d=0.1:s=64x48,format=rgb24", "-vf", as_hd, "-colorspace", "bt709"]
    subprocess.run(["ffmpeg", "-v", "error", *source, tmp_path / "in.mp4"], check=True)
    run_shown(shown, tmp_path, display)
    player = ["-vf", "scale=in_color_matrix=bt709", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    pixels = subprocess.check_output(["ffmpeg", "-v", "error", "-i", tmp_path / "out.mp4", *player])
    assert list(pixels[:3]) == pytest.approx([0x14, 0xA9, 0x28], abs=5)
    assert b"bt709" in subprocess.run(["ffprobe", tmp_path / "out.mp4"], capture_output=True).stderr


def table_under(heading):
    section = (ROOT / "docs/filters.md").read_text().split(f"# {heading}\n")[1].split("\n#")[0]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in section.splitlines() if "|" in line][2:]


def test_the_filters_page_matches_the_filter_table(clview):
    *filters, presets = [part.splitlines() for part in clview("filters").stdout.split("\n\n")[1:]]
    borders = "clamp, mirror, reflect101, wrap, black, transparent, crop"
    listed = []
    for title, *lines in filters:
        for line in lines or [""]:
            key, _, default = line[:22].strip().partition("=")
            values = re.search(r"\(([\d.e-]+ to \d+)\)$|: (.*)$|$", line)
            listed.append([title.split()[0], key, default, (values[1] or values[2] or "").replace(" or", ",")])
    documented, name = [], ""
    for row in table_under("Parameters"):
        row = [cell.replace("`", "") for cell in row]
        name = row[0] or name
        documented.append([name, row[1], row[2], borders if row[3] == "any" else row[3]])
    assert documented == listed
    documented = [[cell.strip("`") for cell in row] for row in table_under("Presets")]
    assert documented == [line.split() for line in presets[1:]]


@pytest.mark.parametrize("command", [[], ["apply"], ["verify"], ["bench"], ["tune"], ["report"], ["devices"]], ids=str)
def test_every_option_is_in_the_manual_and_the_man_page(clview, command):
    options = set(re.findall(r"^ {2,8}(?:-., *)?(--[a-z-]+)", clview(*command, "--help").stdout, re.M)) - {"--version"}
    assert "--filter" in options
    for text in ["".join(page.read_text() for page in PAGES), (ROOT / "packaging/clview.1.in").read_text()]:
        assert options <= set(re.findall(r"--[a-z-]+", text.replace("\\-", "-")))


def test_links_between_pages_lead_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!http|#)([^)# ]+)[)#]", page.read_text())]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
