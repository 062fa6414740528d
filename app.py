"""The walkthrough page, and the app's entry point: `streamlit run app.py`."""

import streamlit as st

from dtapp import session, shell
from dtapp.walkthrough import Walkthrough


@st.fragment
def steps(walkthrough: Walkthrough, toolbar: object) -> None:
    """A step or an edit reruns only this, unless it leaves the toolbar out of date."""
    walkthrough.show()
    if toolbar != shell.toolbar_state(walkthrough.desk):
        st.rerun()


with shell.page("walkthrough") as desk:
    steps(session.remembered("walk", lambda: Walkthrough(desk)), shell.toolbar_state(desk))
