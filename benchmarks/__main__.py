"""Every benchmark, each in a process of its own. Usage: python -m benchmarks DATA (see docs/speed.md)"""

import subprocess
import sys

NAMES = ("similarity", "attribution", "breaches", "speed", "scale", "breadth", "reading", "pages")

if len(sys.argv) != 2:
    sys.exit(__doc__)
for name in NAMES:
    print(f"\n# {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", sys.argv[1]], check=True)
