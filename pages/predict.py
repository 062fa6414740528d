"""The Predict page."""

import streamlit as st

from dtapp import session, shell
from dtapp.predict import PredictPage


@st.fragment
def views(page: PredictPage) -> None:
    page.show()


with shell.page("predict") as desk:
    page = session.remembered("predict-page", lambda: PredictPage(desk))
    page.tools()
    views(page)
