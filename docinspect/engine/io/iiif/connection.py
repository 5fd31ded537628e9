"""Asking a library's servers politely: one request at a time, with pauses, and within limits."""

import ipaddress
import socket
import time
from collections.abc import Callable
from contextlib import closing, suppress
from email.utils import parsedate_to_datetime
from functools import lru_cache
from importlib import metadata

import httpx

from docinspect.engine.errors import DocinspectError
from docinspect.engine.i18n import tr
from docinspect.engine.workers import Job

RETRY_PAUSES = (1, 4, 15, 60)
"""Seconds before each further try. More would outlast longer faults, and keep the user waiting."""
QUICK_RETRIES = 2
"""How many further tries are made after a fault that waiting seldom mends."""

_LONGEST_PAUSE = 600  # seconds: asked to wait for longer, we stop and tell the user
_LONGEST_SILENCE = 60  # seconds: a server may need that long to convert a large master
_LONGEST_ANSWER = 900  # seconds
_MOST_REDIRECTS = 10
_BUSY = (408, 429, 500, 502, 503, 504)
_FORBIDDEN = (401, 403)


class FetchError(DocinspectError):
    """An address did not give what we asked for. `cause` starts in lower case."""

    def __init__(self, cause: str, *, retries: int = 0, wait: float = 0) -> None:
        super().__init__(cause)
        self.cause = cause
        self.retries = retries
        """How many further tries are worth making. With none, the fault is in this address."""
        self.wait = wait
        """The seconds that the server asked us to wait."""

    @property
    def is_wait_too_long(self) -> bool:
        return self.wait > _LONGEST_PAUSE


class Forbidden(FetchError):
    """The library does not let us have this."""


class Connection:
    """Requests on behalf of the one `address` that the user gave."""

    def __init__(self, address: str, job: Job) -> None:
        self._job = job
        self._own_host = httpx.URL(address).host
        self._not_before = 0.0
        self._client = httpx.Client(
            headers={
                "User-Agent": f"docinspect/{metadata.version('docinspect')}",
                "Accept-Encoding": "gzip",
            },
            timeout=httpx.Timeout(_LONGEST_SILENCE, connect=15),
            limits=httpx.Limits(max_connections=1),
        )

    def close(self) -> None:
        self._client.close()

    def pause(self, seconds: float) -> None:
        """Make no request for this long."""
        self._not_before = max(self._not_before, time.monotonic() + seconds)

    def get[T](
        self,
        address: str,
        read: Callable[[bytes], T],
        most_bytes: int,
        most_retries: int = len(RETRY_PAUSES),
    ) -> T:
        """Download something and `read` it. Try again after a passing fault in either step."""
        failures = 0
        while True:
            self._wait()
            try:
                return read(self._download(address, most_bytes))
            except FetchError as error:
                if error.is_wait_too_long:
                    raise
                self.pause(error.wait)
                if failures >= min(error.retries, most_retries):
                    raise
                self.pause(RETRY_PAUSES[failures])
                failures += 1

    def _wait(self) -> None:
        self._job.check()
        while (left := self._not_before - time.monotonic()) > 0:
            time.sleep(min(left, 0.1))
            self._job.check()

    def _download(self, address: str, most_bytes: int) -> bytes:
        """Redirects are followed here, so that each of their addresses is checked."""
        try:
            request = self._client.build_request("GET", address)
            for _ in range(_MOST_REDIRECTS):
                self._check_address(request.url)
                with closing(self._client.send(request, stream=True)) as response:
                    if response.next_request is None:
                        _check_status(response)
                        return self._body(response, most_bytes)
                    request = response.next_request
        except httpx.InvalidURL, ValueError:
            raise FetchError(tr("the address is not an http or https address")) from None
        except httpx.ConnectError as error:
            cause = tr("the server cannot be reached ({reason})", reason=error)
            raise FetchError(cause, retries=QUICK_RETRIES) from error
        except httpx.RequestError as error:
            cause = tr("the server stopped answering")
            raise FetchError(cause, retries=len(RETRY_PAUSES)) from error
        raise FetchError(tr("the server redirects us without end"))

    def _check_address(self, url: httpx.URL) -> None:
        if url.scheme not in ("http", "https") or not url.host:
            raise httpx.InvalidURL(str(url))
        if url.host != self._own_host and is_private(url.host) and not is_private(self._own_host):
            raise FetchError(tr("the library names an address on your own network"))

    def _body(self, response: httpx.Response, most_bytes: int) -> bytes:
        too_large = FetchError(tr("the answer is over {n} MB", n=most_bytes // 10**6))
        is_packed_twice = "," in response.headers.get("Content-Encoding", "")
        if is_packed_twice or int(response.headers.get("Content-Length", 0)) > most_bytes:
            raise too_large
        content, deadline = bytearray(), time.monotonic() + _LONGEST_ANSWER
        for piece in response.iter_bytes():
            self._job.check()
            content += piece
            if len(content) > most_bytes:
                raise too_large
            if time.monotonic() > deadline:
                raise httpx.ReadTimeout("the answer has no end")
        return bytes(content)


@lru_cache(maxsize=64)
def is_private(host: str) -> bool:
    """Whether a host is this computer, or on its local network."""
    try:
        addresses = [each[4][0] for each in socket.getaddrinfo(host, None)]
    except OSError:  # a proxy may yet know the name
        return False
    return not all(ipaddress.ip_address(each).is_global for each in addresses)


def _check_status(response: httpx.Response) -> None:
    status = response.status_code
    if status in _BUSY:
        cause = tr("the server is busy or out of order (error {status})", status=status)
        raise FetchError(cause, retries=len(RETRY_PAUSES), wait=_retry_after(response))
    if status in _FORBIDDEN:
        raise Forbidden(tr("the library refuses this download (error {status})", status=status))
    if not response.is_success:
        raise FetchError(tr("the server has nothing there (error {status})", status=status))


def _retry_after(response: httpx.Response) -> float:
    """The header gives either seconds or a date."""
    asked = response.headers.get("Retry-After", "")
    if asked.isdecimal():
        return float(asked)
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(asked).timestamp() - time.time()
    return 0
