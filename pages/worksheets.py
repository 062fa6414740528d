"""Worksheets: a question sheet and an answer key for each student, as one zip."""

import streamlit as st

from dtapp import session, shell
from dtapp.widgets import refuse
from dtapp.worksheets import Printer
from dtcore.messages import InputError

with shell.page("worksheets") as desk:
    printer = session.remembered("printer", lambda: Printer(desk))
    left, right = st.columns([1, 2], gap="medium")
    with left:
        printer.choices()
        try:  # caught here, so that the refusal stands beside the choices that led to it
            first = next(printer.sheets(1))
            with right:
                printer.preview(first)
            printer.zip_button()
        except InputError as error:
            refuse(desk, error.message)
