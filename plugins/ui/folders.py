"""Where the screens' pictures are."""

from pathlib import Path

ART = Path(__file__).parent / "art"
