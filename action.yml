name: ROCm Lens
description: Check ROCm configuration, and annotate each fault at its line.
branding:
  icon: search
  color: red
inputs:
  paths:
    description: Folders or files to check, one to a line.
    default: .
  machine:
    description: A profile, written by `rocm-lens machine`, of the machine that the files run on.
    default: ''
  sarif-file:
    description: Also write the findings to this file as SARIF, for code scanning.
    default: ''
runs:
  using: composite
  steps:
    - name: Build ROCm Lens
      shell: bash
      run: npm --prefix "$GITHUB_ACTION_PATH" run --silent build
    - name: Check
      shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_MACHINE: ${{ inputs.machine }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        args=()
        if [ -n "$INPUT_MACHINE" ]; then args+=(--machine "$INPUT_MACHINE"); fi
        args+=(--)
        while IFS= read -r path; do
          if [ -n "$path" ]; then args+=("$path"); fi
        done <<< "$INPUT_PATHS"
        check() { node "$GITHUB_ACTION_PATH/dist/cli.js" check --format "$1" "${args[@]}"; }
        if [ -n "$INPUT_SARIF_FILE" ]; then check sarif > "$INPUT_SARIF_FILE" || [ $? = 1 ]; fi
        check github
