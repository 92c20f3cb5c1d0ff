# shellcheck shell=bash
# Sourced by the scripts that need the packages of examples/agents.
# shellcheck source=scripts/lib/tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/tools.sh"

export AGENT_VENV="$TOOLS/agents/venv"

has_python() { python3 -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; }

need_pydantic_ai() {
  local pinned=examples/agents/pydantic-ai/requirements.txt
  cmp -s "$pinned" "$AGENT_VENV/requirements.txt" && return
  has_python || from_conda python=3.13 || from_apt python3-venv || fail "Python 3.11 or later is needed"
  note "installing Pydantic AI"
  python3 -m venv --clear "$AGENT_VENV"
  "$AGENT_VENV/bin/pip" install --quiet --requirement "$pinned" >&2
  cp "$pinned" "$AGENT_VENV"
}

need_copilotkit() { need_node_modules examples/agents/copilotkit; }
