"""`python -m exactdt`."""

from exactdt.cli.main import main

main()
