"""A stand-in for the data library, so that no test ever asks the real address."""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

from lingam_core.timeseries import downloads


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        if self.server.hang_up:
            return
        self.send_response(200 if self.path in self.server.files else 404)
        self.end_headers()
        self.wfile.write(self.server.files.get(self.path, b""))

    def log_message(self, *args):
        pass


@contextmanager
def library_server(monkeypatch, folder):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests, server.hang_up = {}, [], False
        monkeypatch.setenv(downloads.ADDRESS_VARIABLE, f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv(downloads.FOLDER_VARIABLE, str(folder))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
