import os
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from footy.storage import network


@pytest.fixture
def server(monkeypatch):
    """Serves `pages` on loopback: for each path, a body, a body and the length to claim, a
    status, or a list of those to give in turn.
    """

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            site.requests.append((self.path, self.headers["User-Agent"]))
            page = site.pages.get(self.path, 404)
            if isinstance(page, list):
                page = page.pop(0)
            if isinstance(page, int):
                return self.send_error(page)
            body, length = page if isinstance(page, tuple) else (page, len(page))
            self.send_response(200)
            self.send_header("Content-Length", str(length))
            self.end_headers()
            self.wfile.write(body)
            return time.sleep(0 if body else 1)

        def log_message(self, *_):
            pass

    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(network, "PAUSE", 0.01)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as site:
        site.pages, site.url = {}, f"http://127.0.0.1:{site.server_port}"
        site.requests = []
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        yield site
        site.shutdown()
