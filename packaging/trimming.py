"""Trim the Linux bundle of libraries that its wheels load and never use, and of debugging symbols.

A wheel does not load if a library that it was linked to is absent. So each such library gives way
to a stand-in of a few kilobytes, with the same file name and the same function names.
"""

import subprocess
import tempfile
from pathlib import Path

_OPENCV, _HEIF = "opencv_python_headless.libs", "pillow_heif.libs"

_CALLERS = ("cv2/cv2*.so", f"{_OPENCV}/libavif-*", f"{_HEIF}/libheif-*", "pillow.libs/libxcb-*")
# OpenCV reads no video and no AVIF for us, we write no HEIC, and Pillow takes no screenshot.
_NEVER_USED = (
    *(f"{_OPENCV}/lib{name}-*" for name in ("avcodec", "avformat", "avutil", "swscale")),
    f"{_OPENCV}/libaom-*",
    f"{_HEIF}/libx265-*",
    "pillow.libs/libXau-*",
)
# OpenCV and SciPy each bring OpenBLAS. In SciPy's, every function's name has a prefix.
_SPARE_BLAS, _KEPT_BLAS = f"{_OPENCV}/libopenblas*", "scipy.libs/libscipy_openblas-*"
# Only the libraries that are replaced needed these.
_LEFT_OVER = (
    *(f"{_OPENCV}/lib{name}-*" for name in ("dav1d", "swresample", "vpx")),
    *(f"{_OPENCV}/lib{name}-*" for name in ("gfortran", "quadmath")),
)

_RETURN_NOTHING = "void *{0}(void) {{ return 0; }}"
_PASS_TO_SCIPY = """
extern void scipy_{0}(void);
static void *find_{0}(void) {{ return scipy_{0}; }}
void {0}(void) __attribute__((ifunc("find_{0}")));
"""


def trim(folder: Path) -> None:
    """`folder` holds the wheels' files."""

    def only(pattern: str) -> Path:
        (path,) = folder.glob(pattern)
        return path

    called = {name for each in _CALLERS for name in _symbols(only(each), "--undefined-only")}
    for pattern in _NEVER_USED:
        _replace(only(pattern), called, _RETURN_NOTHING)
    blas = only(_KEPT_BLAS)
    link = (f"-L{blas.parent}", f"-l:{blas.name}", f"-Wl,-rpath,$ORIGIN/../{blas.parent.name}")
    _replace(only(_SPARE_BLAS), called, _PASS_TO_SCIPY, *link)
    for path in [path for pattern in _LEFT_OVER for path in folder.glob(pattern)]:
        path.unlink()
    for path in list(folder.rglob("*.so*")):
        if not path.exists():  # a link to one of those
            path.unlink()
        elif not path.is_symlink():
            _strip(path)


def _symbols(library: Path, which: str) -> dict[str, str]:
    """Each symbol's name, with its version if it has one."""
    listed = subprocess.check_output(
        ["nm", "-D", "--format=just-symbols", which, library], text=True
    )
    return {line.partition("@")[0]: line.partition("@@")[2] for line in listed.split()}


def _replace(library: Path, called: set[str], template: str, *options: str) -> None:
    """Write in its place one that has `template` for each of its functions that is `called`."""
    versions = _symbols(library, "--defined-only")
    names = sorted(name for name in called & versions.keys() if not name.startswith("_"))
    (version,) = {versions[name] for name in names}
    with tempfile.NamedTemporaryFile("w") as script:
        script.write(f"{version} {{ global: *; }};")
        script.flush()
        linking = f"-Wl,--no-undefined,-soname,{library.name},--version-script,{script.name}"
        subprocess.run(
            ["cc", "-shared", "-fPIC", "-o", library, "-x", "c", "-", linking, *options],
            input="\n".join(map(template.format, names)),
            text=True,
            check=True,
        )


def _strip(library: Path) -> None:
    """`strip` breaks some libraries that were patched for their wheels. Those stay as they are."""
    stripped = library.with_name("stripped")
    for command in (["strip", "--strip-unneeded", "-o", stripped, library], ["ldd", stripped]):
        run = subprocess.run(command, capture_output=True)
        if run.returncode or run.stderr:
            stripped.unlink(missing_ok=True)
            return
    stripped.replace(library)
