# Sourced by the scripts beside it. `install EXTRAS` makes .venv, and fills it again when pyproject.toml changes.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv

install() {
    local stamp=$venv/installed${1:+-$1}
    cmp -s "$root/pyproject.toml" "$stamp" && return
    echo "Installing into $venv. This happens once." >&2
    "${PYTHON:-python3}" -m venv "$venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --editable "$root${1:+[$1]}" >&2
    cp "$root/pyproject.toml" "$stamp"
}
