"""Concepts: entropy, gain and the rest, each as something to move."""

import streamlit as st

from dtapp import session, shell
from dtapp.concepts import Playground

with shell.page("concepts", uses_table=False) as desk:
    st.fragment(session.remembered("playground", lambda: Playground(desk)).show)()
