"""Turns a built site into one release that cannot be mixed with another.

All code moves to a folder named for its contents, and the service worker gets the list of files to keep.
A site that was sealed before can be sealed again.
"""

import argparse
import base64
import hashlib
import html
import json
import re
from pathlib import Path
from urllib.parse import quote, urlsplit

SERVICE_WORKER = "service-worker.js"
SERVICE_WORKER_SOURCE = Path(__file__).parent.parent / "web" / SERVICE_WORKER
# The engine caches the models itself, so that they outlive a release.
NOT_KEPT = {"models", "licenses", SERVICE_WORKER}


def integrities(folder: Path) -> dict[str, str]:
    """The Subresource Integrity value of each file, by its relative address."""
    result = {}
    for path in sorted(folder.rglob("*")):
        relative = path.relative_to(folder)
        if path.is_file() and relative.parts[0] not in NOT_KEPT and not path.name.startswith("."):
            digest = hashlib.sha256(path.read_bytes()).digest()
            result[quote(relative.as_posix())] = f"sha256-{base64.b64encode(digest).decode()}"
    return result


def fingerprint(files: dict[str, str]) -> str:
    return hashlib.sha256(json.dumps(files).encode()).hexdigest()[:12]


def folder_address(text: str) -> str:
    address = urlsplit(text)
    if address.scheme not in {"", "http", "https"} or address.query or address.fragment:
        raise argparse.ArgumentTypeError("give an http(s) address or a relative path, with no ? or #")
    return text.rstrip("/") + "/"


def seal(site: Path, model_host: str) -> None:
    [app] = (path for path in site.glob("app*") if path.is_dir())
    sealed_app = app.rename(site / f"app-{fingerprint(integrities(app))}")

    index = site / "index.html"
    page = index.read_text(encoding="utf-8").replace(f'"{app.name}/', f'"{sealed_app.name}/')
    host_tag = f'<meta name="model-host" content="{html.escape(model_host)}"'
    page = re.sub(r'<meta name="model-host" content="[^"]*"', lambda _: host_tag, page)
    index.write_text(page, encoding="utf-8")

    files = integrities(site)
    release = json.dumps({"id": fingerprint(files), "files": files}, indent=2)
    source = SERVICE_WORKER_SOURCE.read_text(encoding="utf-8")
    (site / SERVICE_WORKER).write_text(f"const RELEASE = {release};\n\n{source}", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("--model-host", type=folder_address, default="models/")
    arguments = parser.parse_args()
    seal(arguments.site, arguments.model_host)


if __name__ == "__main__":
    main()
