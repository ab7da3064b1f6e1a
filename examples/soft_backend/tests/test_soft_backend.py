import subprocess
import sys


def test_it_conforms():
    result = subprocess.run([sys.executable, "-m", "pvz", "conform", "soft"], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
