"""Prints the licence of every library that the named crates bring into the browser."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

TARGET = "wasm32-unknown-unknown"
LICENSE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
RULE = "=" * 80


def cargo(*arguments: str) -> str:
    return subprocess.run(["cargo", *arguments], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def linked_libraries(crates: list[str]) -> set[str]:
    """Each as `name vVERSION`."""
    packages = [f"--package={crate}" for crate in crates]
    tree = cargo("tree", *packages, f"--target={TARGET}", "--edges=normal,no-proc-macro", "--prefix=none")
    return {" ".join(line.split()[:2]) for line in tree.splitlines()}


def main() -> None:
    linked = linked_libraries(sys.argv[1:])
    metadata = json.loads(cargo("metadata", "--format-version=1", f"--filter-platform={TARGET}"))
    users_of_text: dict[str, list[str]] = defaultdict(list)

    print("Sourcebound includes these libraries. Their licence texts follow the list.\n")
    for package in metadata["packages"]:
        name = f"{package['name']} v{package['version']}"
        if name not in linked or package["source"] is None:
            continue
        print(f"{name}: {package['license'] or 'see below'}  {package['repository'] or ''}".rstrip())
        folder = Path(package["manifest_path"]).parent
        # Fonts and character maps that a library embeds have licences of their own.
        for path in sorted([*folder.iterdir(), *folder.glob("assets/*")]):
            if path.is_file() and LICENSE_FILE.match(path.name):
                users_of_text[path.read_text(encoding="utf-8", errors="replace").strip()].append(name)

    for text, names in users_of_text.items():
        print(f"\n{RULE}\n{', '.join(names)}\n{RULE}\n\n{text}")


if __name__ == "__main__":
    main()
