"""Get a file's bytes from a server. Nothing else in footy touches the network."""

import time
from importlib.metadata import version
from urllib.request import getproxies

import httpx

from footy.arrays import Progress
from footy.errors import FootyError

MAX_BYTES = 200_000_000
PAUSE = 0.5  # seconds between files; a retry waits twice as long each time
_TRIES = 3
_LONGEST_WAIT = 30
_TIMEOUTS_PER_FILE = 20  # a server that drips bytes must not hold a download for ever
_PASSING = {403, 408, 429, 500, 502, 503, 504}  # GitHub answers 403 when it throttles
_MISSING = {300, 404, 410}
_PROXY_ADVICE = "Check the HTTP_PROXY, HTTPS_PROXY and ALL_PROXY settings, or unset them"


class MissingError(FootyError):
    """The site has no such file."""


class UnreachableError(FootyError):
    """The site failed in a way that may pass. `wait` is how long it asked for, in seconds."""

    def __init__(self, cause: str, wait: float = 0) -> None:
        super().__init__(cause)
        self.wait = wait


class Connection:
    """Use it in a `with` block."""

    def __init__(self, timeout: float, progress: Progress | None) -> None:
        self.timeout, self.progress = timeout, progress
        self._has_asked = False
        agent = f"footy/{version('footy')} (an open-source football forecaster)"
        try:
            self._client = httpx.Client(
                timeout=timeout, follow_redirects=True, headers={"User-Agent": agent}
            )
        except (ValueError, ImportError, httpx.InvalidURL):
            # httpx would quote the setting, which may hold a password.
            raise FootyError(
                f"The proxy setting cannot be used: footy needs an http:// or https:// proxy. "
                f"{_PROXY_ADVICE}."
            ) from None

    def __enter__(self) -> "Connection":
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def get(self, url: str) -> bytes:
        """Tries again after a passing failure, and also without the host's `www.`."""
        addresses = dict.fromkeys([url, url.replace("://www.", "://", 1)])
        wait = PAUSE if self._has_asked else 0
        self._has_asked = True
        for attempt in range(1, _TRIES + 1):
            time.sleep(wait)
            for address in addresses:
                try:
                    return self._get_once(address)
                except UnreachableError as error:
                    failure = error
            wait = min(max(PAUSE * 2**attempt, failure.wait), _LONGEST_WAIT)
        raise failure

    def _get_once(self, url: str) -> bytes:
        try:
            with self._client.stream("GET", url) as response:
                _require_success(response)
                return self._read(response)
        except httpx.TimeoutException:
            raise UnreachableError("it took too long") from None
        except (httpx.NetworkError, httpx.RemoteProtocolError, httpx.ProxyError) as error:
            has_proxy = getproxies().keys() & {"http", "https", "all"}
            is_connecting = isinstance(error, httpx.ConnectError | httpx.ProxyError)
            advice = f". A proxy is set. {_PROXY_ADVICE}" if has_proxy and is_connecting else ""
            raise UnreachableError(f"{str(error).rstrip('.')}{advice}") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise FootyError(str(error)) from None

    def _read(self, response: httpx.Response) -> bytes:
        content, deadline = bytearray(), time.monotonic() + _TIMEOUTS_PER_FILE * self.timeout
        for block in response.iter_bytes():
            content += block
            if len(content) > MAX_BYTES or time.monotonic() > deadline:
                raise FootyError("it is past the limit of 200 MB, or took too long")
            if self.progress:
                whole = int(response.headers.get("content-length", 0))
                self.progress(response.num_bytes_downloaded, whole)
        return bytes(content)


def _require_success(response: httpx.Response) -> None:
    cause = f"the server answered {response.status_code} {response.reason_phrase}"
    if response.status_code in _MISSING:
        raise MissingError(cause)
    if response.status_code in _PASSING:
        asked = response.headers.get("retry-after", "")
        raise UnreachableError(cause, int(asked) if asked.isdecimal() else 0)
    if response.status_code != httpx.codes.OK:
        raise FootyError(cause)
