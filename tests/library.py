"""A small IIIF library on the loopback address, which misbehaves when it is told to."""

import json
import threading
from collections import defaultdict
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np

from docinspect.engine.io import images


class Library:
    """Serves `/manifest`, and `/images/N` as a version 3 image service of level 1."""

    def __init__(self, root, pages):
        self.root = root
        self.address = f"{root}/manifest"
        self.pages = dict(enumerate(pages, 1))
        self.order = list(self.pages)
        self.limits = {}
        self.faults = defaultdict(list)
        """By path, the answers to give first: (status, headers, body), or a function to call."""
        self.asked = []
        self.clients = set()

    def image_path(self, page):
        return f"/images/{page}/full/max/0/default.jpg"

    def manifest(self):
        return {
            "type": "Manifest",
            "label": {"none": ["Herbarius"]},
            "metadata": [{"label": {"en": ["Date"]}, "value": {"none": ["1521"]}}],
            "rights": "https://creativecommons.org/publicdomain/mark/1.0/",
            "items": [self._canvas(page) for page in self.order],
        }

    def _canvas(self, page):
        service = {"id": f"{self.root}/images/{page}", "type": "ImageService3", "profile": "level1"}
        return {
            "id": f"{self.root}/canvas/{page}",
            "label": {"none": [f"f. {page}r"]},
            "width": 30,
            "height": 40,
            "items": [{"items": [{"body": {"type": "Image", "service": [service]}}]}],
        }

    def answer(self, path):
        self.asked.append(path)
        if self.faults[path]:
            fault = self.faults[path].pop(0)
            return fault() if callable(fault) else fault
        if path == "/manifest":
            return 200, {}, json.dumps(self.manifest()).encode()
        _, _, page, *request = path.split("/")
        pixels = self.pages[int(page)]
        height, width = pixels.shape[:2]
        if request == ["info.json"]:
            return 200, {}, json.dumps({"width": width, "height": height, **self.limits}).encode()
        region, size = request[:2]
        if region != "full":
            x, y, width, height = map(int, region.split(","))
            pixels = pixels[y : y + height, x : x + width]
        wanted = width if size == "max" else int(size.removesuffix(","))
        if wanted > self.limits.get("maxWidth", width):
            return 400, {}, b""
        pixels = images.shrink(pixels, round(max(width, height) * wanted / width))
        return 200, {}, images.encode(pixels, quality=92)


def plain_pages(count):
    return [np.full((400, 300), 10 * page, np.uint8) for page in range(1, count + 1)]


@contextmanager
def serving(pages):
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self):
            library.clients.add(self.client_address)
            status, headers, body = library.answer(self.path)
            with suppress(OSError):  # the client may have been killed
                self.send_response(status)
                for name, value in {"Content-Length": len(body), **headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

        def handle(self):
            with suppress(OSError):
                super().handle()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        library = Library(f"http://127.0.0.1:{server.server_port}", pages)
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        try:
            yield library
        finally:
            server.shutdown()
            thread.join()


def without_waiting(monkeypatch):
    """Drop the polite pauses, and any proxy that the machine is set to use."""
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr("docinspect.engine.io.iiif.libraries.PAUSE", 0)
    monkeypatch.setattr("docinspect.engine.io.iiif.connection.RETRY_PAUSES", (0, 0, 0, 0))
