"""Starts the server. The link is printed before anything slow is loaded."""

from __future__ import annotations

import hashlib
import json
import os
import secrets
import socket
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

from gistmark.errors import InputError
from gistmark.store.project import Project

LOOPBACK = "127.0.0.1"


class Address:
    """A project's port and owner's token, kept between runs so that waiting edits can be sent.

    They lie in the user's own folder, so a project that is mailed carries no secret.
    """

    def __init__(self, project: Path, renew: bool = False) -> None:
        name = hashlib.sha256(os.fsencode(project.resolve())).hexdigest()[:32]
        self._file = user_state_path("gistmark", appauthor=False) / f"{name}.json"
        saved = {}
        with suppress(OSError, ValueError):
            saved = json.loads(self._file.read_text())
        self.token: str = (not renew and saved.get("token")) or secrets.token_urlsafe(24)
        self.port: int = saved.get("port") or 8100 + int(name, 16) % 800
        self.public_url: str | None = saved.get("public_url")

    @property
    def url(self) -> str:
        return (self.public_url or f"http://{LOOPBACK}:{self.port}").rstrip("/")

    def save(self) -> None:
        state = {"token": self.token, "port": self.port, "public_url": self.public_url}
        with suppress(OSError):  # Then the link holds for this run only.
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._file.touch(0o600)
            self._file.write_text(json.dumps(state))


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
    if public_url and not public_url.startswith(("http://", "https://")):
        raise InputError("the public URL must start with https:// or http://")
    address = Address(project.path, new_link)
    with _listen(host, address.port if port is None else port, port is None) as listener:
        address.port, address.public_url = listener.getsockname()[1], public_url
        name = {"0.0.0.0": LOOPBACK, "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
        own_url = f"http://{name}:{address.port}"
        address.save()
        link = f"{public_url.rstrip('/') if public_url else own_url}/?token={address.token}"
        print(link, flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

        import uvicorn

        from gistmark.web.app import create_app

        app = create_app(project, annotator, address.token, public_url or own_url)
        # An access log would record the token, and a proxy's headers could be anyone's.
        settings = uvicorn.Config(
            app, log_level="warning", access_log=False, proxy_headers=False, server_header=False,
            ws="none", timeout_graceful_shutdown=5, timeout_keep_alive=60,
        )  # fmt: skip
        with suppress(KeyboardInterrupt):
            uvicorn.Server(settings).run([listener])
