"""`python -m tempter`."""

import sys

from tempter._command import main

if __name__ == "__main__":
    sys.exit(main())
