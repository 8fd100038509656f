"""Starts the server. The link is printed before anything slow is loaded."""

from __future__ import annotations

import socket
import sys
import threading
import webbrowser
from contextlib import suppress

from gistmark.errors import InputError
from gistmark.store.address import LOOPBACK, Address, check_url, link_to
from gistmark.store.project import Project


def _listen(host: str, port: int, any_port: bool) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        if any_port and port:
            return _listen(host, 0, any_port)
        raise InputError(f"cannot listen on {host}, port {port}: {error}") from None


def serve(
    project: Project,
    annotator: str,
    *,
    host: str = LOOPBACK,
    port: int | None = None,
    public_url: str | None = None,
    browser: bool = True,
    new_link: bool = False,
) -> None:
    if public_url:
        check_url(public_url)
    address = Address(project.path, new_link)
    with _listen(host, address.port if port is None else port, port is None) as listener:
        # Otherwise each answer waits 40 ms between its head and its body.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address.port, address.owner = listener.getsockname()[1], annotator
        name = {"0.0.0.0": LOOPBACK, "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
        address.url = public_url or f"http://{name}:{address.port}"
        address.save()
        link = link_to(address.url, address.token)
        print(link, flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

        import uvicorn

        from gistmark.study.workbench.suggestions import warm_up
        from gistmark.web.app import create_app

        app = create_app(project, annotator, address.token, address.url)
        threading.Thread(target=warm_up, daemon=True).start()
        # An access log would record the token, and a proxy's headers could be anyone's.
        settings = uvicorn.Config(
            app, log_level="warning", access_log=False, proxy_headers=False, server_header=False,
            ws="none", timeout_graceful_shutdown=5, timeout_keep_alive=60,
        )  # fmt: skip
        # An edit gives up the interpreter at each query, and waits this long for a busy thread.
        sys.setswitchinterval(0.0001)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(settings).run([listener])
