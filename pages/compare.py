"""The Compare page."""

from dtapp import session, shell
from dtapp.compare import ComparePage

with shell.page("compare") as desk:
    session.remembered("compare-page", lambda: ComparePage(desk)).show()
