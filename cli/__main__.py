"""`python -m weakspot.cli`, for an install whose scripts can't be found."""

from weakspot.cli.main import main

main()
