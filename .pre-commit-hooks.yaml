- id: certify-check
  name: check certificates
  description: Check that the certificates prove the claims of claims.toml. `args` names the folders.
  entry: certify check
  args: [proofs]
  language: python
  # A changed class file or a deleted certificate can break a claim too, so check the whole folder.
  pass_filenames: false
  always_run: true
