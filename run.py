"""Run TreeTutor from a fresh clone, with nothing installed but Python 3.11 or later.

    python run.py [ARGUMENTS]    the `treetutor` command; with no arguments it starts the app
    python run.py test           the tests

What they need is installed into .venv the first time, and again when the requirements change.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    wanted = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    receipt = VENV / f"installed{extras}"
    if not (PYTHON.exists() and receipt.exists() and receipt.read_bytes() == wanted):
        print(f"Installing into {VENV}. This takes a minute or two, once.", file=sys.stderr)
        if not PYTHON.exists():
            venv.create(VENV, with_pip=True, symlinks=os.name == "posix")
        subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "-e", f".{extras}"], cwd=ROOT, check=True)
        receipt.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        install("[test]")
        return subprocess.call([PYTHON, "-m", "pytest", "-n", "2", *arguments[1:]], cwd=ROOT)
    install("")
    if os.name == "posix":  # so that stopping this process stops the app
        os.execv(PYTHON, [str(PYTHON), "-m", "dtapp", *arguments])
    return subprocess.call([PYTHON, "-m", "dtapp", *arguments])


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("TreeTutor needs Python 3.11 or later.")
    try:
        sys.exit(main(sys.argv[1:]))
    except subprocess.CalledProcessError:
        sys.exit("The installation failed; pip's message is above.")
    except KeyboardInterrupt:
        sys.exit(130)
