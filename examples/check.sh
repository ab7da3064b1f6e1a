#!/bin/sh
# Installs the examples into a throw-away environment, and runs them.
# Usage: examples/check.sh [PYTHON], where PYTHON has pvz-engine, pytest, pip and setuptools.
set -eu
python=${1:-python3}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_DATA_HOME="$scratch/data"

# A copy, since building leaves files beside the source.
cp -R "$(dirname "$0")" "$scratch/examples"
"$python" -m venv --without-pip "$scratch/env"
# The environment borrows PYTHON's packages, so nothing is downloaded and PYTHON's own stay untouched.
packages='import sysconfig; print(sysconfig.get_path("purelib"))'
echo "import site; site.addsitedir('$("$python" -c "$packages")')" \
    > "$("$scratch/env/bin/python" -c "$packages")/borrowed.pth"
cd "$scratch"
python=$scratch/env/bin/python

"$python" -m pip install --quiet --disable-pip-version-check --no-deps --no-build-isolation \
    $(dirname examples/*/pyproject.toml)
"$python" -m pvz plugins list --mods examples/long_summer | tee list.txt
if grep -q "left out" list.txt; then exit 1; fi
"$python" -m pytest --quiet --import-mode=importlib examples/*/tests
for example in boxer snoozer poison fusion raid overlays long_summer; do
    "$python" -m pvz plugins check "examples/$example"
done
for program in examples/*.py; do
    "$python" "$program" --headless
done
