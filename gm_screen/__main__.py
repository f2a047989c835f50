import sys

from gm_screen.cli import main

sys.exit(main())
