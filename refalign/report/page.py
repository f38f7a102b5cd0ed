"""The frame of every HTML page: one file that holds its own style, script and data.

Users' text enters a page only as JSON, and the scripts in ``assets`` write it only as text nodes.
The page's security policy lets nothing else run and nothing be fetched.
"""

from __future__ import annotations

import base64
import hashlib
import json
import os
from collections.abc import Iterable, Iterator

from .. import __version__

ASSETS = os.path.join(os.path.dirname(__file__), "assets")


def page_lines(command: str, records: Iterable[tuple[str, object]]) -> Iterator[str]:
    """A page drawn by ``assets/COMMAND.js``, which finds each record under its kind.

    A record is written as soon as it comes, and the browser parses it only when it is shown.
    """
    style, script = _asset("page.css"), _asset("page.js") + _asset(f"{command}.js")
    policy = (
        f"default-src 'none'; img-src data:; style-src {_hash(style)}; script-src {_hash(script)}"
    )
    yield from [
        "<!DOCTYPE html>",
        '<html lang="en">',
        '<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>refalign {command}</title>",
        '<link rel="icon" href="data:,">',
        f"<style>{style}</style>",
        f"<header><b>refalign</b> {command} <small>version {__version__}</small></header>",
        "<main><noscript>This page needs JavaScript, but no network.</noscript></main>",
    ]
    for kind, record in records:
        text = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
        # Only a "<" can end a script element, or start a comment inside one.
        text = text.replace("<", "\\u003c")
        yield f'<script type="application/json" class="{kind}">{text}</script>'
    yield from [f"<script>{script}</script>", "</html>"]


def _asset(name: str) -> str:
    with open(os.path.join(ASSETS, name), encoding="utf-8") as file:
        return file.read()


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
