"""A small HTTP proxy on loopback. Whatever it is asked for, it connects to the one site that it was given."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from http.client import parse_headers

from webmorph.events.urls import authority_of


class _Handler(socketserver.StreamRequestHandler):
    def handle(self):
        proxy = self.server
        line = self.rfile.readline()
        method, target, _ = line.decode().split()
        headers = parse_headers(self.rfile)
        proxy.asked.append(f"{method} {target}")
        if headers["Proxy-Authorization"] != proxy.credentials:
            self.wfile.write(b"HTTP/1.0 407 Proxy Authentication Required\r\n\r\n")
            return
        with socket.create_connection(proxy.site) as site, suppress(OSError):
            if method == "CONNECT":
                self.wfile.write(b"HTTP/1.0 200 Connected\r\n\r\n")
            else:
                site.sendall(line + headers.as_bytes())
            _relay({site: self.connection, self.connection: site})


def _relay(ends):
    while True:
        for source in select.select(list(ends), [], [])[0]:
            if not (data := source.recv(1 << 16)):
                return
            ends[source].sendall(data)


@contextmanager
def proxying(site, credentials=None):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Handler) as proxy:
        proxy.daemon_threads = True
        proxy.site, proxy.credentials, proxy.asked = authority_of(site.origin), credentials, []
        proxy.address = f"127.0.0.1:{proxy.server_address[1]}"
        threading.Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
