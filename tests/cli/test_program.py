import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from docinspect import desktop
from docinspect.cli import expand_wildcards


def test_help_imports_neither_qt_nor_the_numerical_libraries():
    ran = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "docinspect", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"PySide6", "numpy", "cv2", "h5py"}


def test_with_no_display_the_window_says_so_and_the_demo_still_does_both_jobs(
    run, monkeypatch, tmp_path
):
    monkeypatch.setattr(desktop, "sys", SimpleNamespace(platform="linux"))
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    refused = run(tmp_path)
    assert (refused.status, "no display" in refused.err) == (1, True)
    demo = run("demo")
    assert demo.status == 0
    assert all(word in demo.out for word in ("same block", "zipf", "accept", "retake", "no-text"))


def test_wildcards_are_expanded_and_brackets_are_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.jpg", "a.jpg", "[a].png", "a.png"):
        (tmp_path / name).touch()
    expanded = expand_wildcards(["*.jpg", "[a].png", "*.tif", "--json"])
    assert expanded == ["a.jpg", "b.jpg", "[a].png", "*.tif", "--json"]


def assess_printing_to(output, photos):
    report = photos.parent / "r.csv"
    command = [sys.executable, "-m", "docinspect", "assess", photos, "--report", report]
    ran = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True, check=False)
    assert "sharp.jpg" in report.read_text("utf-8")
    assert "Traceback" not in ran.stderr
    return ran


def test_a_reader_that_leaves_early_costs_no_report(photos):
    reader, writer = os.pipe()
    os.close(reader)
    assert assess_printing_to(writer, photos).returncode == 0
    os.close(writer)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has a device that is always full")
def test_a_full_disk_under_the_output_is_named_and_costs_no_report(photos):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        ran = assess_printing_to(full, photos)
    assert (ran.returncode, "the disk is full" in ran.stderr) == (1, True)


def test_a_closed_output_is_no_fault(run, store, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert run("relink", store.parent, "--store", store).status == 0
    sys.stdout.close()


def test_the_command_line_speaks_the_systems_language():
    command = [sys.executable, "-X", "utf8", "-m", "docinspect", "--help"]
    printed = subprocess.check_output(command, env=os.environ | {"LANGUAGE": "fr_CA:en"})
    assert "Ouvrir la fenêtre" in printed.decode()
