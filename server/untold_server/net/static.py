"""The web client, read into memory once. No request ever names a path on disk."""

import gzip
from contextlib import suppress
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path

from websockets.http11 import Request

from untold_server.net.http import FOR_EVER, Page, header_of, plain

WEB_FOLDER = Path(__file__).parent.parent / "web"

# Windows takes `mimetypes` from its registry, where scripts are often listed as plain text.
CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".ico": "image/x-icon",
    ".woff2": "font/woff2",
    ".webmanifest": "application/manifest+json",
}
ENCODINGS = {"br": ".br", "gzip": ".gz"}


class WebClient:
    def __init__(self, folder: Path = WEB_FOLDER) -> None:
        self._files: dict[str, bytes] = {}
        for path in folder.rglob("*"):
            # A build may be under way, which renames its drafts and clears out old assets.
            with suppress(FileNotFoundError):
                if path.is_file():
                    self._files[path.relative_to(folder).as_posix()] = path.read_bytes()
        for name, body in list(self._files.items()):
            if Path(name).suffix in (".html", ".js", ".css") and f"{name}.gz" not in self._files:
                self._files[f"{name}.gz"] = gzip.compress(body)
        self._tags = {
            name: f'"{sha256(body).hexdigest()[:16]}"' for name, body in self._files.items()
        }
        self.build = self._files.get("build.txt", b"").decode().strip()

    def page(self, request: Request, path: str) -> Page | None:
        name = path.removeprefix("/") or "index.html"
        content_type = CONTENT_TYPES.get(Path(name).suffix)
        if content_type is None or name not in self._files:
            if name == "index.html":
                return plain(
                    HTTPStatus.NOT_FOUND, "This copy was installed without its web client."
                )
            return None
        caching = FOR_EVER if name.startswith("assets/") else "no-cache"
        headers = {"Vary": "Accept-Encoding"}
        accepted = [part.strip() for part in header_of(request, "Accept-Encoding").split(",")]
        for encoding, suffix in ENCODINGS.items():
            if encoding in accepted and name + suffix in self._files:
                name += suffix
                headers["Content-Encoding"] = encoding
                break
        headers["ETag"] = self._tags[name]
        unchanged = header_of(request, "If-None-Match") == headers["ETag"]
        status = HTTPStatus.NOT_MODIFIED if unchanged else HTTPStatus.OK
        return Page(self._files[name], content_type, caching, status, headers)
