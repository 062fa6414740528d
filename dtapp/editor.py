"""The table editor: a page of cells, a strip for one column, and undo."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from html import escape

import numpy as np

from dtapp.board import Event, button, select, tag
from dtapp.desk import Desk
from dtcore import editing
from dtcore.messages import InputError
from dtcore.reading.kinds import KINDS
from dtcore.table import Column, Table

ROWS, COLUMNS, MOST_OFFERS = 30, 16, 8  # shown at once


@dataclass
class Editor:
    desk: Desk
    first_row: int = 0
    first_column: int = 0
    column: str | None = None  # the one whose strip is open

    def handle(self, event: Event) -> None:
        desk, (act, value, text) = self.desk, event
        match act:
            case "undo" | "redo" | "reset":
                getattr(desk, act)()
            case "column":
                self.column = None if value == self.column else value
            case "from_row":
                self.first_row = int(value) if value else int(text) - 1 if text.isdecimal() else 0
            case "from_column":
                self.first_column = int(value)
            case _:
                desk.edit(self.edited(desk.table, event))

    def edited(self, table: Table, event: Event) -> Table:
        """The table after an event, which is the same table if the event is no edit."""
        act, value, text = event
        say = self.desk.say
        match act:
            case "cell":
                row, place = map(int, value.split(":"))
                if place >= len(table.columns):
                    raise InputError("editor.column_gone")
                return editing.set_cell(table, row, table.columns[place].name, text)
            case "switch_row":
                return editing.switch_row(table, int(value), on=text == "true")
            case "delete_row":
                return editing.delete_row(table, int(value))
            case "add_row":
                self.first_row = max(0, len(table) + 1 - ROWS)
                return editing.add_row(table)
            case "add_column":
                self.column = unused_name(table, say("editing.feature", n=len(table.columns)))
                self.first_column = max(0, table.columns.index(table.target) + 2 - COLUMNS)
                return editing.add_column(table, self.column)
            case "number_rows":
                self.first_column = 0
                return editing.add_row_numbers(table, unused_name(table, say("editor.row_number")))
            case "rename":
                renamed = editing.rename_column(table, value, text)
                self.column = renamed.columns[table.columns.index(table[value])].name
                return renamed
            case "kind":
                return editing.retype(table, value, text)
            case "use":
                return editing.retype(table, value, "nominal")
            case "target":
                return editing.set_target(table, value)
            case "bins":
                return editing.cut_into_bins(table, value, bins(text))
            case "delete_column":
                return editing.delete_column(table, value)
        return table

    def html(self, lit: Collection[int]) -> str:
        """`lit` are the rows that reach the current node."""
        table = self.desk.table
        self.first_row = max(0, min(self.first_row, len(table) - 1)) if len(table) > ROWS else 0
        self.first_column = max(0, min(self.first_column, len(table.columns) - COLUMNS))
        rows = range(len(table))[self.first_row : self.first_row + ROWS]
        columns = dict(list(enumerate(table.columns))[self.first_column : self.first_column + COLUMNS])
        head = "".join(["<th></th>", *map(self.heading, columns.values()), "<th></th>"])
        body = "".join(self.line(row, columns, row in lit) for row in rows)
        cells = tag(
            "div", f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>", class_="cells"
        )
        offers = "".join(map(self.offers, columns, columns.values()))
        parts = (self.bar(), self.strip(), cells, tag("div", offers))
        return tag("div", "".join(parts), class_="editor", data_testid="editor")

    def bar(self) -> str:
        desk, say, table = self.desk, self.desk.say, self.desk.table
        history = desk.history
        parts = [
            button(say("editor.undo"), "undo", data_keys="Control+z", disabled=not history.done),
            button(say("editor.redo"), "redo", data_keys="Control+y", disabled=not history.undone),
            button(say("editor.reset"), "reset", disabled=table is history.original),
            *(
                button(say(f"editor.{act}"), act, data_reshapes=True)
                for act in ("add_row", "add_column", "number_rows")
            ),
        ]
        if len(table) > ROWS:
            first = self.first_row
            parts.append(
                tag(
                    "span",
                    button(
                        "▲",
                        "from_row",
                        max(0, first - ROWS),
                        hint=say("editor.earlier_rows"),
                        disabled=not first,
                    )
                    + tag(
                        "input",
                        type="number",
                        value=first + 1,
                        min=1,
                        data_act="from_row",
                        aria_label=say("editor.from_row"),
                    )
                    + f"/ {len(table):,}"
                    + button(
                        "▼",
                        "from_row",
                        first + ROWS,
                        hint=say("editor.later_rows"),
                        disabled=first + ROWS >= len(table),
                    ),
                    class_="group",
                )
            )
        if len(table.columns) > COLUMNS:
            for sign, move, name in (("◀", -COLUMNS, "earlier_columns"), ("▶", COLUMNS, "later_columns")):
                parts.append(
                    button(sign, "from_column", self.first_column + move, hint=say(f"editor.{name}"))
                )
        return tag("div", "".join(parts), class_="bar")

    def strip(self) -> str:
        """What can be done to the chosen column."""
        table, say = self.desk.table, self.desk.say
        column = next((column for column in table.columns if column.name == self.column), None)
        if column is None:
            return "<div hidden></div>"
        name, is_target = column.name, column is table.target
        kinds: dict[str, str] = {
            kind: say(f"editor.{kind}") for kind in KINDS if not is_target or kind in ("nominal", "numeric")
        }
        parts = [
            tag(
                "input",
                type="text",
                value=name,
                data_act="rename",
                data_value=name,
                aria_label=say("editor.name"),
            ),
            select(say("editor.kind"), "kind", kinds, column.kind, name),
            button(say("editor.make_target"), "target", name, disabled=is_target),
            button(
                say("editor.delete_column"), "delete_column", name, disabled=is_target, data_reshapes=True
            ),
        ]
        if column.kind == "numeric":
            label = say("editor.bins")
            parts.append(
                tag(
                    "input",
                    type="text",
                    value="",
                    placeholder=label,
                    aria_label=label,
                    title=say("editor.bins_help"),
                    data_act="bins",
                    data_value=name,
                    style="width:13rem",
                )
            )
        return tag("div", "".join(parts), class_="bar")

    def heading(self, column: Column) -> str:
        say = self.desk.say
        facts = [say("editor.target")] * (column is self.desk.table.target) + [say(f"editor.{column.kind}")]
        if missing := int(np.isnan(column.cells).sum()):
            facts.append(say("editor.missing", n=missing))
        use = " · " + button(say("editor.use"), "use", column.name) if column.kind == "ignored" else ""
        name = button(
            f"{column.name} ▾", "column", column.name, aria_expanded=str(column.name == self.column).lower()
        )
        return tag("th", name + tag("small", escape(" · ".join(facts)) + use))

    def line(self, row: int, columns: dict[int, Column], lit: bool) -> str:
        table, say = self.desk.table, self.desk.say
        switch = tag(
            "input",
            type="checkbox",
            checked=row not in table.off,
            data_act="switch_row",
            data_value=row,
            aria_label=say("editor.switch_row", row=row + 1),
        )
        held = f" <small>{escape(say('editor.held'))}</small>" if row in table.held else ""
        cells = [f"<td><label>{switch} {row + 1}{held}</label></td>"]
        for place, column in columns.items():
            field = tag(
                "input",
                type="text",
                value=column.text(row) or "",
                placeholder="?",
                size=1,
                data_act="cell",
                data_value=f"{row}:{place}",
                aria_label=f"{column.name} {row + 1}",
            )
            cells.append(tag("td", field, class_="target" if column is table.target else column.kind))
        cells.append(
            tag(
                "td",
                button(
                    "✕", "delete_row", row, hint=say("editor.delete_row", row=row + 1), data_reshapes=True
                ),
            )
        )
        return tag("tr", "".join(cells), class_="off" if row in table.off else "here" if lit else None)

    def offers(self, place: int, column: Column) -> str:
        """A column's values as buttons, which the browser shows while one of its cells has the focus."""
        values = column.values if len(column.values) <= MOST_OFFERS else ()
        buttons = "".join(tag("button", escape(value), data_offer=value, tabindex=-1) for value in values)
        return tag("div", buttons, class_="values", style=f"display:var(--values-{place},none)")


def unused_name(table: Table, name: str) -> str:
    taken = {column.name for column in table.columns}
    while name in taken:
        name += "′"
    return name


def bins(text: str) -> int | list[float]:
    """A whole number alone is a number of bins. Anything else lists the numbers to cut at.

    >>> bins("3"), bins("70, 80"), bins("75,"), bins("0.5")
    (3, [70.0, 80.0], [75.0], [0.5])
    """
    try:
        return (
            int(text)
            if text.strip().isdecimal()
            else [float(x) for x in re.split(r"[\s,;，；、]+", text) if x]
        )
    except ValueError:
        raise InputError("editing.bins", limit=editing.MAX_BINS) from None
