#!/usr/bin/env bash
# Every formatter, linter and type checker. Run it as `./run lint [--fix]`.
set -euo pipefail

# on PATTERN... -- COMMAND...: runs the command on the project's files that match.
on() {
  local patterns=() file files=()
  while [[ $1 != -- ]]; do patterns+=("$1") && shift; done
  shift
  while IFS= read -r file; do
    [[ ! -f $file ]] || files+=("$file")
  done < <(git ls-files --cached --others --exclude-standard -- "${patterns[@]}")
  [[ ${#files[@]} -eq 0 ]] || "$@" "${files[@]}"
}

if [[ ${1:-} == --fix ]]; then
  on '*.cpp' '*.hpp' -- clang-format -i
  on '*.ts' '*.js' -- prettier --log-level warn --write
  on '*.py' -- ruff check --quiet --select I --fix
  on '*.py' -- ruff format --quiet
fi

on '*.cpp' '*.hpp' -- clang-format --dry-run --Werror
on '*.ts' '*.js' -- prettier --log-level warn --check
on '*.ts' '*.js' -- eslint
tsc
on '*.py' -- ruff format --quiet --check
on '*.py' -- ruff check --quiet
on 'native/*.py' 'tools/*.py' -- mypy --no-error-summary
on run .ci/run '*.sh' -- shellcheck --external-sources
on '.github/workflows/*' -- actionlint
on 'core/*.cpp' 'core/*.hpp' -- python tools/check_layers.py
cmake --preset native -DMESOSCOPE_PORTABLE=ON --log-level=ERROR >/dev/null
on '*.cpp' -- python tools/tidy.py
echo "lint: clean"
