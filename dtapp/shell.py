"""What surrounds every page: the navigation, the language, and the choice of table and method."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from html import escape

import streamlit as st

from dtapp import opening, options, session, sharing
from dtapp.board import WEB, board, tag
from dtapp.desk import Desk
from dtapp.widgets import OTHER_PAGES, bound, picker, plain, refuse
from dtcore.explain.html import CSS
from dtcore.messages import LANGUAGES, InputError
from dtcore.settings import METHODS

PAGES = {"walkthrough": "app.py"} | {name: f"pages/{name}.py" for name in OTHER_PAGES}
STYLE = "".join(path.read_text(encoding="utf-8") for path in (CSS, *sorted(WEB.glob("*.css"))))
QUICK = 20_000  # cells; a smaller table's tree is there before a spinner could be seen


@contextmanager
def page(name: str, uses_table: bool = True) -> Iterator[Desk]:
    """Set a page up. Bad input met inside it is shown as a message."""
    st.set_page_config("TreeTutor", layout="wide")
    keeper = session.keeper()
    desk = keeper.desk
    st.html(f"<style>{STYLE}</style>")
    # Each part has its place from the start: an element that moves is built anew in the browser.
    top, tools, notices, body, foot = (st.container(key=f"shell-{i}") for i in range(5))
    with top:
        navigation(desk, name)
    try:
        if keeper.greeted or not keeper.asked_for:
            if uses_table:
                with tools:
                    toolbar(desk)
            with notices:
                if desk.error:
                    refuse(desk, desk.error)
                    desk.error = desk.error if not keeper.greeted else None
                if uses_table:
                    opening.how_it_was_read(desk)
                    grow_with_progress(desk)
        else:
            with foot:
                greeter(desk)
            st.stop()
        with body:
            yield desk
    except InputError as error:
        with body:
            refuse(desk, error.message)
    with foot:
        greeter(desk)


def greeter(desk: Desk) -> None:
    """The board that hands over the browser's storage. It shows only that a table could not be kept."""
    warning = tag(
        "p",
        escape(desk.say("app.not_kept")) + tag("button", escape(desk.say("app.save_now")), data_act="save"),
        class_="unkept",
        role="alert",
    )
    board("greeter", warning, sharing.on_greeter_event, greeter=True)


def grow_with_progress(desk: Desk) -> None:
    if desk.table.size > QUICK:
        with st.spinner(desk.say("app.growing"), show_time=True), suppress(InputError):
            desk.fit_with(desk.settings)


def navigation(desk: Desk, here: str) -> None:
    def set_language(lang: str) -> None:
        desk.style = replace(desk.style, lang=lang)

    with st.container(horizontal=True, vertical_alignment="center", gap="xxsmall", key="navigation"):
        st.html("<b>TreeTutor</b>", width="content")
        for name, script in PAGES.items():
            with st.container(width="content", key=f"{'here' if name == here else 'to'}-{name}"):
                st.page_link(script, label=desk.say(f"app.page_{name}"))
        st.space("stretch")
        st.segmented_control(
            desk.say("app.language"),
            list(LANGUAGES),
            format_func=LANGUAGES.__getitem__,
            required=True,
            label_visibility="collapsed",
            **bound("language", desk.style.lang, set_language),
        )


def toolbar_state(desk: Desk) -> object:
    """What the toolbar shows. A fragment that changes it has to rerun the page."""
    return desk.key, desk.method, options.changed(desk)


def toolbar(desk: Desk) -> None:
    say, hidden = desk.say, {"label_visibility": "collapsed"}
    methods = {method: say(f"terms.method_{method}") for method in METHODS}
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        picker(say("app.table"), "table", desk.choices(), desk.key, desk.choose, width=310, **hidden)
        picker(say("app.method"), "method", methods, desk.method, desk.set_method, width=180, **hidden)
        for name, label, fill in (
            ("open", say("app.open"), opening.menu),
            ("settings", say("app.settings"), options.menu),
            ("share", say("app.share"), sharing.menu),
        ):
            # A new key closes the menu once it has opened a table.
            menu = st.popover(label, key=f"menu-{name}-{desk.slot}", on_change="rerun")
            if menu.open:
                with menu:
                    fill(desk)
        st.caption(plain(options.changed(desk)))
