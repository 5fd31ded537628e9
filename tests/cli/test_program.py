import subprocess
import sys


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
    monkeypatch.setattr(sys, "platform", "linux")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    refused = run(tmp_path)
    assert (refused.status, "no display" in refused.err) == (1, True)
    demo = run("demo")
    assert demo.status == 0
    assert all(word in demo.out for word in ("same block", "zipf", "accept", "retake", "no-text"))
