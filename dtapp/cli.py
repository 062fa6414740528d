"""The `treetutor` command."""

import argparse
import io
import json
import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

from dtapp.typed import setting_value
from dtcore.datasets import datasets, load
from dtcore.explain.exports import ENDINGS, export
from dtcore.explain.style import MOST_DECIMALS, NOTATIONS, Style
from dtcore.fitting import Fit, solve
from dtcore.lesson import Lesson, built_in, from_json
from dtcore.messages import LANGUAGES, InputError, Words
from dtcore.reading import read, sources
from dtcore.settings import METHODS, OPTIONS, checked


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write NAME=VALUE, not {text!r}")
    return name.strip(), value.strip()


def parser() -> Parser:
    shared = Parser(add_help=False)
    add = shared.add_argument
    add("--method", type=str.lower, choices=METHODS, help="default: id3, or a saved lesson's own")
    add("--set", type=pair, action="append", default=[], metavar="KEY=VALUE", help="change one setting")
    add("--lang", type=str.lower, choices=LANGUAGES, default="en")
    add("--decimals", type=int, choices=range(1, MOST_DECIMALS + 1), default=3, metavar="N")
    add("--notation", choices=NOTATIONS, default="standard", help="whose symbols to write")
    add = shared.add_argument_group("reading the table").add_argument
    add("--target", metavar="COLUMN", help="default: the last column")
    add(
        "--kind",
        action="append",
        default=[],
        metavar="COLUMN=KIND",
        help="nominal, numeric, ignored or count",
    )
    add("--header", choices=("yes", "no"), help="whether the first row holds names")
    for option in ("separator", "sheet", "encoding", "decimal"):
        add(f"--{option}")

    main = Parser(prog="treetutor", description="Watch a decision tree grow. With no command, start the app.")
    main.add_argument("--host", help="the address to listen on; default: this machine only")
    main.add_argument("--port", type=int)
    commands = main.add_subparsers(dest="command")
    solving = commands.add_parser("solve", parents=[shared], help="write the worked solution or the tree")
    predicting = commands.add_parser("predict", parents=[shared], help="predict each row of a file")
    predicting.add_argument("--cases", required=True, metavar="FILE")
    for command, formats in ((solving, list(ENDINGS)), (predicting, ["text", "csv", "json"])):
        command.add_argument("table", metavar="TABLE", help="a file, a saved lesson or a built-in data set")
        command.add_argument("--validation", metavar="FILE", help="rows to prune against")
        command.add_argument("--format", type=str.lower, choices=formats, help="default: by -o's extension")
        command.add_argument("-o", "--output", type=Path, metavar="FILE")
    sheets = commands.add_parser("worksheet", parents=[shared], help="write question sheets and answer keys")
    sheets.add_argument("table", metavar="TABLE", nargs="?", help="default: a new table for each sheet")
    sheets.add_argument("--count", type=int, default=1, metavar="N")
    sheets.add_argument("--seed", type=int, default=0, metavar="S")
    sheets.add_argument("--out", type=Path, required=True, metavar="FOLDER")
    commands.add_parser("datasets", parents=[shared], help="list the built-in data sets")
    return main


def changes_in(args: argparse.Namespace) -> dict[str, Any]:
    # An option stays a word: for `prune`, "none" is not None.
    typed = {name: text.lower() if name in OPTIONS else setting_value(text) for name, text in args.set}
    return {name: value if name == "task" else checked(name, value) for name, value in typed.items()}


def lesson_in(args: argparse.Namespace) -> Lesson:
    """The table that the arguments name. What the reader guessed goes to standard error."""
    if args.table.lower().endswith(".json"):
        lesson = from_json(sources.bytes_of(Path(args.table)))
    elif sources.built_in(args.table):
        own_rows = getattr(args, "validation", None)  # they stand in for any that the data set has
        lesson = Lesson(
            args.table, load(args.table) if own_rows else built_in(args.table).table, origin=args.table
        )
    else:
        lesson = None
    kinds = {column: kind.lower() for column, _, kind in (text.rpartition("=") for text in args.kind)}
    if lesson and not (args.target or kinds):
        return lesson
    how = {name: getattr(args, name) for name in ("separator", "sheet", "encoding", "decimal")}
    header = args.header and args.header == "yes"
    reading = read(lesson.table if lesson else args.table, "", args.target, kinds, header=header, **how)
    for doubt in reading.doubts:
        raise InputError(doubt.key, **doubt.blanks)
    args.notes = reading.notes
    return replace(lesson, table=reading.table) if lesson else Lesson(Path(args.table).name, reading.table)


def fitted(lesson: Lesson, args: argparse.Namespace) -> Fit:
    changes = {**lesson.changes, **changes_in(args)}
    return solve(lesson.table, args.method or lesson.method, validation=args.validation, **changes)


def write(data: bytes, path: Path | None) -> None:
    if path is None:
        sys.stdout.buffer.write(data.removeprefix(b"\xef\xbb\xbf"))  # the mark is for Excel, not for a pipe
        sys.stdout.buffer.flush()
    else:
        path.write_bytes(data)


def run_solve(args: argparse.Namespace, style: Style) -> None:
    formats = {ending: format for format, ending in ENDINGS.items()} | {".htm": "html", ".gv": "dot"}
    format = args.format or (formats.get(args.output.suffix.lower()) if args.output else "text")
    if format is None:
        raise InputError("cli.unknown_ending", file=args.output.name, endings=list(ENDINGS.values()))
    if format in ("png", "pdf", "slides") and not args.output and sys.stdout.isatty():
        raise InputError("cli.needs_file", format=format)
    lesson = lesson_in(args)
    write(export(fitted(lesson, args), format, style, lesson.title(style.say), lesson.dataset), args.output)


def run_predict(args: argparse.Namespace, style: Style) -> None:
    from dtcore.explain.prediction import predictions_csv

    tree = fitted(lesson_in(args), args).tree
    if args.format == "json" or (not args.format and args.output and args.output.suffix.lower() == ".json"):
        write(
            (json.dumps(tree.predict(args.cases).tolist(), ensure_ascii=False) + "\n").encode(), args.output
        )
    else:
        write(predictions_csv(tree, args.cases), args.output)


def run_worksheet(args: argparse.Namespace, style: Style) -> None:
    from dtcore.teaching.worksheets import worksheet_files

    lesson = lesson_in(args) if args.table else None
    method = args.method or (lesson.method if lesson else "id3")
    changes = {**(lesson.changes if lesson else {}), **changes_in(args)}
    files = worksheet_files(lesson.table if lesson else None, method, args.count, args.seed, style, changes)
    args.out.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        write(data, args.out / name)
    print(style.say("cli.written", n=len(files), folder=args.out))


def run_datasets(args: argparse.Namespace, style: Style) -> None:
    for name, dataset in datasets().items():
        print(f"{name:32}{dataset.method:7}{dataset.title[style.lang]}")


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    args = parser().parse_args(argv, argparse.Namespace(notes=(), lang="en"))
    say = Words(args.lang)
    try:
        if args.command is None:
            from dtapp.server import serve

            return serve(args.host, args.port)
        commands = {
            "solve": run_solve,
            "predict": run_predict,
            "worksheet": run_worksheet,
            "datasets": run_datasets,
        }
        commands[args.command](args, Style(args.lang, args.decimals, args.notation))
    except InputError as error:
        print(f"treetutor: {say(error.message)}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(
            f"treetutor: {say('cli.cannot_write', path=error.filename, reason=error.strerror)}",
            file=sys.stderr,
        )
        return 2
    except KeyboardInterrupt:
        return 130
    for note in args.notes:
        print(say(note), file=sys.stderr)
    return 0
