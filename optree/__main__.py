import sys

from optree.cli import main

sys.exit(main())
