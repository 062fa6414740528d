"""`python -m dtapp` is the `treetutor` command."""

from dtapp.cli import main

raise SystemExit(main())
