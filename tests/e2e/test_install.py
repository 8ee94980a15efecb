"""What cmake --install leaves."""

import os
import subprocess

import pytest


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=True, **options)
    assert done.stderr == ""
    return done.stdout


def test_the_installed_program_runs_an_installed_example(prefix, tmp_path):
    examples = prefix / "share/clview"
    chain = examples / "chains/engraving.chain"
    output_of(prefix / "bin/clview", "apply", examples / "mars.png", "-o", "out.pgm", "--chain", chain, cwd=tmp_path)
    assert (tmp_path / "out.pgm").read_bytes().startswith(b"P5")


def test_the_man_page_and_desktop_entry_are_well_formed(prefix):
    assert "SYNOPSIS" in output_of("groff", "-man", "-ww", "-Tascii", "-P-cbou", prefix / "share/man/man1/clview.1")
    assert output_of("desktop-file-validate", prefix / "share/applications/clview.desktop") == ""


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ver", "verify"),
        ("apply --ov", "--overwrite"),
        ("--no", "--no-vsync"),
        ("-f di", "diamond disc dilate"),
        ("bench --method a", "auto all"),
        ("-f convolve:sob", "sobel-x sobel-y"),
    ],
)
def test_completion(prefix, tmp_path, typed, offered):
    script = """source "$0"; COMP_LINE="clview $1"; COMP_POINT=${#COMP_LINE}
        read -ra COMP_WORDS <<<"${COMP_LINE//:/ : }"; COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _clview clview "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"
    """
    env = {**os.environ, "PATH": f"{prefix}/bin:{os.environ['PATH']}"}
    completions = prefix / "share/bash-completion/completions/clview"
    assert output_of("bash", "-c", script, completions, typed, env=env, cwd=tmp_path).strip() == offered
