handofflint:
  stage: .post # every pipeline has this stage; if this is your only job, write test
  needs: [] # start at once, whatever the other jobs do
  image: golang:1
  variables:
    GIT_DEPTH: "0" # verifying needs the commits that handoffs cite
    HANDOFFLINT_SOURCE: "https://git.example/your-org/handofflint.git"
    HANDOFFLINT_REVISION: "HEAD"
  before_script:
    - clone=$(mktemp -d)
    - git clone --quiet -- "$HANDOFFLINT_SOURCE" "$clone"
    - git -C "$clone" checkout --quiet "$HANDOFFLINT_REVISION"
    - go -C "$clone" install ./cmd/handofflint
  script:
    - handofflint config --fetch
    - handofflint check --verify --format gitlab=gl-code-quality-report.json
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
