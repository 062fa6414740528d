"""Opening a file, a lesson or pasted text, and showing how it was read so that the user can correct it."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from dtapp import session
from dtapp.board import sentence
from dtapp.desk import Desk
from dtapp.widgets import action, picker, plain, refuse
from dtcore.editing import blank_table
from dtcore.lesson import from_json
from dtcore.messages import InputError, Message
from dtcore.reading import SEPARATORS, Reading, read
from dtcore.reading.text import ENCODINGS


@dataclass
class Upload:
    """A file as it came, kept so that it can be read again with other options."""

    name: str
    data: bytes
    options: dict[str, Any] = field(default_factory=dict)
    reading: Reading | None = None
    failure: Message | None = None
    slot: str | None = None  # of the table that it became
    due: bool = True  # still to be read, which the page does under a spinner


def receive(name: str, data: bytes) -> None:
    st.session_state["upload"] = Upload(name, data)


def menu(desk: Desk) -> None:
    say = desk.say
    file_key, paste_key = f"file-{desk.slot}", f"paste-{desk.slot}"

    def uploaded() -> None:
        if file := st.session_state[file_key]:
            receive(file.name, file.getvalue())

    def pasted() -> None:
        receive(say("app.pasted"), st.session_state[paste_key].encode(errors="replace"))

    st.file_uploader(say("app.upload"), key=file_key, on_change=uploaded, width=440)
    with st.form("paste", border=False):
        st.text_area(say("app.paste"), key=paste_key, height=100)
        st.form_submit_button(say("app.use_pasted"), on_click=pasted)
    with st.container(horizontal=True):
        action(
            desk, say("app.blank"), lambda: desk.open_table(say("app.my_table"), blank_table(desk.style.lang))
        )
        if not desk.dataset:
            action(desk, say("app.remove"), session.keeper().remove, help=say("app.remove_help"))


def open_upload(desk: Desk, upload: Upload) -> None:
    if upload.name.lower().endswith(".json"):
        desk.open(from_json(upload.data))
        del st.session_state["upload"]
        return
    upload.reading = read(upload.data, upload.name, **upload.options)
    if upload.slot == desk.slot:  # read again: an edit like any other, which can be undone
        desk.edit(upload.reading.table)
        desk.history = replace(desk.history, original=upload.reading.table)
    else:
        desk.open_table(upload.name, upload.reading.table)
    upload.slot = desk.slot


def how_it_was_read(desk: Desk) -> None:
    upload: Upload | None = st.session_state.get("upload")
    if upload is None:
        return
    if upload.due:
        with st.spinner(desk.say("app.reading"), show_time=True):
            try:
                upload.failure = None
                open_upload(desk, upload)
            except InputError as error:
                upload.failure = error.message
            upload.due = False
        st.rerun()
    if upload.failure is None and upload.slot != desk.slot:
        return
    say, reading = desk.say, upload.reading
    with st.container(border=True, horizontal=True, vertical_alignment="center", key="reading"):
        with st.container(gap="xxsmall"):
            if upload.failure:
                refuse(desk, Message("app.not_opened", {"name": upload.name, "why": upload.failure}))
            elif reading:
                summary(desk, reading)
        if not upload.name.lower().endswith(".json"):
            with st.popover(say("app.correct")):
                corrections(desk, upload)
        action(desk, say("app.dismiss"), partial(st.session_state.pop, "upload"))


def summary(desk: Desk, reading: Reading) -> None:
    say, table = desk.say, desk.table
    shape = say(
        "app.was_read",
        name=reading.name,
        rows=len(table),
        columns=len(table.columns),
        target=table.target_name,
    )
    notes = [sentence(say, note) for note in reading.notes]
    if table is reading.table:
        for doubt in reading.doubts[:3]:
            st.warning(plain(sentence(say, doubt)))
    st.text(" ".join([shape, *notes[:3]]))
    if notes[3:]:
        st.expander(say("app.more_notes", n=len(notes[3:]))).text("\n".join(notes[3:]))


def corrections(desk: Desk, upload: Upload) -> None:
    say, reading = desk.say, upload.reading

    def correct(name: str, value: object) -> None:
        upload.options[name], upload.due = (None if value == "" else value), True

    def offer(name: str, choices: dict[Any, str], guess: object = None) -> None:
        auto = (
            say("app.guessed", guess=choices.get(guess, guess)) if guess is not None else say("app.automatic")
        )
        given = upload.options.get(name)
        options = {"": say("app.automatic") if given is not None else auto, **choices}
        picker(
            say(f"app.read_{name}"),
            f"read-{name}",
            options,
            "" if given is None else given,
            partial(correct, name),
            width=300,
        )

    offer("header", {True: say("app.header_yes"), False: say("app.header_no")}, reading and reading.header)
    if reading and reading.sheets:
        offer("sheet", {sheet: sheet for sheet in reading.sheets}, reading.sheet)
    else:
        offer(
            "separator",
            {key: say(f"reading.separator_{key}") for key in SEPARATORS},
            reading and reading.separator,
        )
        offer("encoding", {name: name for name in ENCODINGS}, reading and reading.encoding)
    offer("decimal", {".": "1,234.5", ",": "1.234,5"})
    st.caption(say("app.kinds_in_editor"))
