# shellcheck shell=bash
# Sourced by the scripts that need Python packages.
# shellcheck source=scripts/lib/tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/tools.sh"

export VENVS="$TOOLS/venvs"

has_python() { python3 -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; }

# It installs the larger sets of packages many times faster than pip.
need_uv() {
  has_python || from_conda python=3.13 || from_apt python3-venv || fail "Python 3.11 or later is needed"
  [[ -x $VENVS/uv/bin/uv ]] || { python3 -m venv --clear "$VENVS/uv" && "$VENVS/uv/bin/pip" install --quiet uv; } >&2
}

# Installs the requirements.txt of the folder $1 into the environment in $VENVS that has the folder's name.
need_packages() {
  local venv="$VENVS/${1##*/}"
  cmp -s "$1/requirements.txt" "$venv/requirements.txt" && return
  need_uv
  note "installing the packages of $1"
  python3 -m venv --clear --without-pip "$venv"
  "$VENVS/uv/bin/uv" pip install --quiet --system-certs --python "$venv" --requirement "$1/requirements.txt" >&2
  cp "$1/requirements.txt" "$venv"
}
