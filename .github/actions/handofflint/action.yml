name: handofflint
description: Check task handoffs, annotate the pull request and write SARIF.
inputs:
  paths:
    description: Files or folders to check, one on each line.
    default: .
  args:
    description: More flags of "handofflint check", separated by spaces or lines. Quotes have no meaning here.
    default: ""
  sarif-file:
    description: Where to write the SARIF report.
    default: handofflint.sarif
outputs:
  sarif-file:
    description: The SARIF report. It is written whether or not the check passes.
    value: ${{ steps.check.outputs.sarif-file }}
  exit-code:
    description: 0 passed, 1 findings, 2 bad usage or configuration.
    value: ${{ steps.check.outputs.exit-code }}
runs:
  using: composite
  steps:
    - name: Look for Go
      id: go
      shell: bash
      run: |
        if ! command -v go >/dev/null; then echo "missing=true" >>"$GITHUB_OUTPUT"; fi
    # setup-go changes PATH and GOTOOLCHAIN for the rest of the job, so it runs only where there is no Go to displace.
    - if: steps.go.outputs.missing == 'true'
      uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/../../../go.mod
        cache: false
    - name: Build handofflint
      shell: bash
      run: |
        # The job's Go settings have no say in this build. An older Go fetches the toolchain that go.mod asks for.
        unset GOOS GOARCH GOFLAGS GOEXPERIMENT GO111MODULE
        export CGO_ENABLED=0 GOWORK=off GOTOOLCHAIN=auto
        go -C "$GITHUB_ACTION_PATH/../../.." build -o "$RUNNER_TEMP/handofflint-bin/" ./cmd/handofflint
    - name: Check the handoffs
      id: check
      shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        tool=$RUNNER_TEMP/handofflint-bin/handofflint
        check=("$tool" check --format github --format "sarif=$INPUT_SARIF_FILE")
        fetch=("$tool" config --fetch)
        set -o noglob
        previous=
        for flag in $INPUT_ARGS; do
          check+=("$flag")
          if [[ $previous == --config || $flag =~ ^--(no-)?config(=|$) ]]; then fetch+=("$flag"); fi
          previous=$flag
        done
        paths=(--)
        while IFS= read -r path; do
          if [[ -n $path ]]; then paths+=("$path"); fi
        done <<<"$INPUT_PATHS"
        mkdir -p -- "$(dirname -- "$INPUT_SARIF_FILE")"
        # A policy that could not be fetched makes the check exit 2, if the check needs it.
        "${fetch[@]}" "${paths[@]}" || true
        code=0
        "${check[@]}" "${paths[@]}" || code=$?
        echo "exit-code=$code" >>"$GITHUB_OUTPUT"
        if ((code < 2)); then echo "sarif-file=$INPUT_SARIF_FILE" >>"$GITHUB_OUTPUT"; fi
        exit "$code"
