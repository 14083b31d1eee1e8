"""Serves a folder on loopback, and prints its address. PORT chooses the port."""

import contextlib
import functools
import os
import sys
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

# A browser keeps history and settings by port, so the usual port is a fixed one.
USUAL_PORT = 8642


class Handler(SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, *_: object, **__: object) -> None:
        """Keeps the address in view."""


def main() -> None:
    Handler.extensions_map.update({".js": "text/javascript", ".wasm": "application/wasm"})
    handler = functools.partial(Handler, directory=sys.argv[1])
    port = int(os.environ.get("PORT") or USUAL_PORT)
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), handler)
    except OSError as error:
        print(
            f"Port {port}: {error.strerror}. Another port has its own history and settings.", file=sys.stderr
        )
        server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    print(f"Sourcebound is at http://127.0.0.1:{server.server_port}/", flush=True)
    with server, contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main()
