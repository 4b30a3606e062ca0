# Copy this into the repository that holds your specs. Each problem shows up on its line in the pull request.
# Set the repository variable SLUICE_ARCHIVE_URL to where you keep Sluice's release archive.
name: Validate specs
on: pull_request
permissions:
  contents: read
jobs:
  validate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 17}
      - name: Unpack Sluice
        env:
          ARCHIVE: ${{ vars.SLUICE_ARCHIVE_URL }}
        run: |
          mkdir "$RUNNER_TEMP/sluice"
          curl -fsSL "$ARCHIVE" | tar -xz --strip-components=1 -C "$RUNNER_TEMP/sluice"
          echo "$RUNNER_TEMP/sluice/bin" >>"$GITHUB_PATH"
      # With --project, a sluice.yaml added to a subfolder cannot take the platform team's place.
      - run: sluice validate --format github --project sluice.yaml .
