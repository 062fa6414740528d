"""The Pruning page."""

import streamlit as st

from dtapp import session, shell
from dtapp.pruning import PruningPage


@st.fragment
def steps(page: PruningPage) -> None:
    page.show()


with shell.page("pruning") as desk:
    page = session.remembered("pruning-page", lambda: PruningPage(desk))
    page.tools()
    steps(page)
