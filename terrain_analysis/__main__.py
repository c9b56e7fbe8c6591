"""``python -m terrain_analysis`` is ``terrain-analysis``."""

from terrain_analysis.cli import main

raise SystemExit(main())
