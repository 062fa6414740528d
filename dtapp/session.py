"""The state of one browser tab on the server."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from dtapp.desk import Desk
from dtapp.keeper import Keeper
from dtcore.messages import InputError

T = TypeVar("T")


def remembered(name: str, make: Callable[[], T]) -> T:
    """An object that lasts through reruns and changes of page."""
    if name not in st.session_state:
        st.session_state[name] = make()
    return st.session_state[name]


def keeper() -> Keeper:
    return remembered("keeper", lambda: Keeper(st.query_params.to_dict(), st.context.locale or "en"))


def attempt(desk: Desk, action: Callable[..., object], *args: Any) -> None:
    """Do what the user asked for. If it is refused, nothing changes and the desk holds the reason."""
    try:
        action(*args)
    except InputError as error:
        desk.error = error.message
