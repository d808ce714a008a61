"""`python -m knights_tour`: the command line."""

from knights_tour.cli import main

raise SystemExit(main())
