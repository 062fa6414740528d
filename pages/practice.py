"""Practice: the student builds the tree, and each answer is marked."""

import streamlit as st

from dtapp import session, shell
from dtapp.practice import Practice
from dtapp.widgets import link_box


@st.fragment
def exercise(practice: Practice) -> None:
    practice.show()
    if practice.linking:
        with st.container(key="class-link"):
            link_box(practice.desk, "practice")


with shell.page("practice") as desk:
    practice = session.remembered("practising", lambda: Practice(desk, session.keeper().moves))
    practice.begin()  # here, because the shell can't catch a refusal inside a fragment
    exercise(practice)
