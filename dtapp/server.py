"""Starting Streamlit from any folder, with the settings of `.streamlit/config.toml`."""

import socket
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dtcore.messages import InputError

_INSTALLED = Path(__file__).with_name("site")
SITE = _INSTALLED if _INSTALLED.is_dir() else Path(__file__).parents[1]  # holds app.py and pages/


def flags(section: dict[str, Any], prefix: str = "--") -> Iterator[str]:
    """
    >>> list(flags({"server": {"headless": True}, "theme": {"dark": {"font": "serif"}}}))
    ['--server.headless=true', '--theme.dark.font=serif']
    """
    for name, value in section.items():
        if isinstance(value, dict):
            yield from flags(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}={str(value).lower() if isinstance(value, bool) else value}"


def serve(host: str | None, port: int | None) -> int:
    from streamlit.web import cli

    config = tomllib.loads((SITE / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    server = config["server"]
    server |= {name: given for name, given in (("address", host), ("port", port)) if given is not None}
    # Named, or Streamlit asks a service on the internet for this machine's address, to print it.
    config["browser"]["serverAddress"] = (
        socket.gethostname() if host in ("0.0.0.0", "::") else server["address"]
    )
    try:
        family = socket.AF_INET6 if ":" in server["address"] else socket.AF_INET
        socket.create_server((server["address"], port or 0), family=family).close()
    except (OSError, OverflowError) as error:
        raise InputError(
            "cli.cannot_listen", host=server["address"], port=port or 8501, reason=error
        ) from None
    cli.main(["run", str(SITE / "app.py"), *flags(config)], standalone_mode=False)
    return 0
