# Save as .pre-commit-config.yaml. It runs the certify that is on your PATH.
repos:
  - repo: local
    hooks:
      - id: certify-check
        name: check certificates
        entry: certify check
        args: [proofs]
        language: system
        pass_filenames: false
        always_run: true
