name: Report

on:
  schedule:
    - cron: "17 20 * * 0" # Monday, 05:17 in Korea
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: report

jobs:
  regenerate:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: make regenerate
      - run: make site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: output/site/
      - uses: actions/upload-artifact@v7
        with:
          name: report
          path: output/publish/
          if-no-files-found: error
      - name: Say when the schedule will stop
        run: |
          stop=$(date --date "$(git log -1 --format=%cs) + 60 days" +%F)
          echo "::notice::In a public repository, GitHub turns this schedule off after 60 idle days: about $stop. Any commit puts that off; the Actions tab turns it on again."

  # It runs only after a report without failure or drift, so the last good one stays up.
  publish:
    needs: regenerate
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
