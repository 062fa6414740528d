"""One case: its form, and its path lit in the tree."""

from html import escape

from dtapp.board import Event, select, tag
from dtapp.desk import Desk
from dtapp.stage import drawing, stage
from dtapp.views import part_along
from dtcore.explain.html import to_html
from dtcore.explain.prediction import Route
from dtcore.messages import InputError
from dtcore.table import Column

MOST_FIELDS, MOST_OPTIONS = 24, 60
NEW_VALUE = "★"  # stands for any value that the table does not have


class CaseView:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.row = desk, 0
        self.entered: dict[tuple[str, str], str | None] = {}  # by the feature's name and kind

    @property
    def case(self) -> dict[str, str | None]:
        """A row of the table, with what the user has entered over it."""
        table = self.desk.table
        self.row = min(self.row, len(table) - 1)
        return {f.name: self.entered.get((f.name, f.kind), f.text(self.row)) for f in table.features}

    def handle(self, event: Event) -> None:
        table = self.desk.table
        if event.act == "row":
            if not (event.text.isdecimal() and 1 <= int(event.text[:9]) <= len(table)):
                raise InputError("predict.bad_row", rows=len(table))
            self.row, self.entered = int(event.text) - 1, {}
        for feature in table.features:
            if (event.act, event.value) == ("value", feature.name):
                try:
                    Route(self.desk.fit.tree, self.case | {feature.name: event.text})
                except InputError:
                    raise InputError(
                        "predict.not_a_number", feature=feature.name, text=event.text[:40]
                    ) from None
                self.entered[feature.name, feature.kind] = event.text or None

    def field(self, feature: Column, value: str | None) -> str:
        say = self.desk.say
        if feature.holds_numbers or len(feature.values) > MOST_OPTIONS:
            box = tag(
                "input",
                type="text",
                value=value or "",
                placeholder=say("predict.option_missing"),
                data_act="value",
                data_value=feature.name,
            )
        else:
            options = {name: name for name in (*feature.values, value or "") if name not in ("", NEW_VALUE)}
            options |= {
                "": say("predict.option_missing"),
                NEW_VALUE: say("predict.option_new", sign=NEW_VALUE),
            }
            box = select(feature.name, "value", options, value or "", feature.name)
        return tag("label", tag("span", escape(feature.name)) + box)

    def show(self) -> None:
        desk, say, tree, case = self.desk, self.desk.say, self.desk.fit.tree, self.case
        route = Route(tree, case)
        features = desk.table.features
        if len(features) > MOST_FIELDS:  # only those that bear on this case
            asked = {tree[node].feature for node in route.weights}
            features = tuple(feature for feature in features if feature.name in asked)
        row = tag("input", type="number", min=1, max=len(desk.table), value=self.row + 1, data_act="row")
        form = "".join(self.field(feature, case[feature.name]) for feature in features)
        form += tag("label", tag("span", escape(say("predict.from_row"))) + row, class_="aside")
        marks = dict.fromkeys(route.weights, "lit") | dict.fromkeys(route.ends, "lit current")
        part = part_along(tree, route.weights)
        focus = route.ends[0] if not part or route.ends[0] in part else 0
        picture = drawing(tree, desk.style, marks=marks, part=part, focus=focus)
        panel = to_html(route.blocks(desk.style), desk.style)
        stage(
            "case",
            "",
            tag("div", form, class_="case") + picture,
            tag("div", panel, role="status"),
            self.handle,
        )
