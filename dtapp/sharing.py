"""The menu that saves the lesson, the table or the worked solution, and gives a link."""

from functools import partial

import streamlit as st

from dtapp import session
from dtapp.board import Event, download
from dtapp.desk import Desk
from dtapp.widgets import file_name, link_box, save_button
from dtcore.explain.exports import ENDINGS, export
from dtcore.messages import InputError
from dtcore.writing import to_csv, to_xlsx


def menu(desk: Desk) -> None:
    say, lesson = desk.say, desk.lesson
    with st.container(width=460, gap="xsmall"):
        st.caption(say("app.link"))
        link_box(desk)
        st.caption(say("app.save_lesson_and_table"))
        with st.container(horizontal=True, gap="xsmall"):
            save_button(say("app.lesson_file"), file_name(desk, ".lesson.json"), lesson.to_json)
            save_button("CSV", file_name(desk, ".csv"), partial(to_csv, lesson.table))
            save_button("Excel", file_name(desk, ".xlsx"), partial(to_xlsx, lesson.table))
        try:
            fit = desk.fit
        except InputError:
            return
        st.caption(say("app.solution"))
        with st.container(horizontal=True, gap="xsmall"):
            for format, label in {
                "html": "HTML",
                "md": "Markdown",
                "tex": "LaTeX",
                "slides": say("app.slides"),
            }.items():
                make = partial(export, fit, format, desk.style, desk.title, desk.dataset)
                save_button(label, file_name(desk, ENDINGS[format]), make)


def on_greeter_event(event: Event) -> None:
    keeper = session.keeper()
    if event.act == "hello" and not keeper.greeted:
        keeper.hello(event.text)
    elif event.act == "save":
        download("greeter", file_name(keeper.desk, ".lesson.json"), keeper.desk.lesson.to_json())
