- id: rocm-lens
  name: ROCm Lens
  description: Check ROCm configuration.
  entry: rocm-lens check
  language: node
  # A change to one file can cause a fault in another that sources it, so the whole repository is checked.
  pass_filenames: false
  types: [text]
