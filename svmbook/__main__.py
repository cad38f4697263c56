"""`python -m svmbook` is the `svmbook` command."""

from svmbook.book.cli import main

raise SystemExit(main())
